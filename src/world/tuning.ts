// The trackers' tunable constants. What differs between servers and robots is in a TrackingModel instead.

/** Of the ball's multiple-hypothesis filter. */
export const BALL_TUNING = {
  /**
   * What a robot can do to the ball: how often per second while one is at it, and the sigma of the change of velocity
   * in m/s. `stops` is the share of the squared speed that adds to that variance. `climb` is the mean upward speed.
   */
  touches: [
    // A nudge is so light that its moment makes too little difference to try several.
    { name: "nudge", isTimed: false, rate: 1, sigma: 0.25, stops: 0, climb: 0, climbSigma: 0.125 },
    { name: "push", isTimed: true, rate: 0.5, sigma: 1, stops: 0.5, climb: 0, climbSigma: 0.5 },
    { name: "kick", isTimed: true, rate: 0.25, sigma: 4, stops: 0, climb: 0, climbSigma: 2 },
    { name: "chip", isTimed: true, rate: 0.1, sigma: 4, stops: 0, climb: 2, climbSigma: 2 },
  ],
  /** How much rarer a touch is with no robot known to be near. */
  unattended: 0.01,
  /** The moments within a gap between observations at which a touch is tried. */
  mostTouchTimes: 3,
  /** How fast unseen touches make the velocity uncertain, in m²/s² per second, and the most that they add. */
  touchDiffusion: 0.5,
  mostTouchVariance: 1,
  /** The density of the ball turning up anywhere, per m³ and second: once a minute, somewhere over 600 m². */
  teleportDensity: 1 / 60 / 600,
  /** The prior probabilities of a ball that turns up, and its speed in m/s per axis if it moves. */
  newBall: { resting: 0.4, rolling: 0.4, flying: 0.2, speedSigma: 3 },
  /** After a longer gap, in cycles, the ball is taken as found anew. */
  longestBridgedCycles: 50,
  /** Pruning: how many hypotheses are kept, and down to what share of the best one's weight. */
  mostHypotheses: 8,
  leastWeight: 1e-4,
  /** Past this sigma of a sighting, in metres, a nudge takes more views to show than pruning would leave it. */
  coarseSigma: 0.1,
  /** Process noise per step, in m/s: what the free motion's model misses. */
  modelSigma: 0.001,
  /** The spin is never seen, so this share of the speed that friction is expected to take is a sigma. */
  frictionSigma: 0.3,
  /** A rebound depends on millimetres, so this share of the change of velocity at a goal is a sigma. */
  reboundSigma: 0.15,
  /** What a bounce on the ground adds to the vertical speed's sigma, in m/s. */
  bounceSigma: 0.1,
  /** A ball on the ground sinks in by a millimetre or two, depending on how it got there. Metres. */
  groundHeightSigma: 0.002,
  /** A view must show the ball if it is inside by this many metres, and three sigmas. */
  viewMargin: 0.05,
  /** Below this many m/s the ball counts as resting. It then rolls less than 5 cm more. */
  restingSpeed: 0.05,
} as const;

/** Of the doubts that widen the ball's stated covariance. */
export const DOUBT_TUNING = {
  /** While a camera that can overlook it has missed the ball or shown another, it may be gone. So many metres are then its sigma. */
  missedSigma: 5,
  /** A restart that was taken out of view sends the ball off at this many m/s on each axis, for about so long. */
  kickSpeedSigma: 2,
  kickSeconds: 3,
  /** How fast a robot that is at the ball makes its velocity uncertain, in m²/s² per second. It follows from `touches`. */
  kickDiffusion: 6,
  /** A ball that is at most so many cycles old is still in view. */
  watchedCycles: 5,
  /**
   * A trainer's move has this sigma in metres. It shows as `leastMetres` more than a kick could do between two sightings
   * at most `longestGap` seconds apart. Its rate is learnt, and starts from none in `priorSeconds`.
   */
  jump: { sigma: 12, leastMetres: 1, longestGap: 0.6, priorSeconds: 2, rememberedSeconds: 60 },
} as const;

/** Of the gate that keeps false balls from the filter. */
export const GATE_TUNING = {
  /** The squared Mahalanobis distance, in three dimensions, that chance exceeds once in 6,000 times. */
  gate: 20,
  /** m/s. */
  fastestBall: 15,
  /** For so many cycles after a sighting, the next may be anywhere that a kick could have taken the ball. */
  freshCycles: 6,
  /** An older track vouches for a sighting only while its variance is within this multiple of the sighting's. */
  worstVarianceRatio: 4,
  /** The views that must show a ball which no track explains. */
  confirmations: { elsewhere: 2, atDecoy: 4 },
  /** A landmark's sighting is tried as the ball within so many metres of the track. */
  misnamedWithin: 2,
  mostTentatives: 16,
} as const;

/** Of the players' filters. */
export const PLAYER_TUNING = {
  /** What is left of a velocity after a cycle. A robot holds its course for a second or two. */
  velocityDecay: 0.99,
  /** A head sways with each step. Unseen, it keeps its last velocity for `swaySeconds`, then its mean over `stepCycles`. */
  stepCycles: 12,
  swaySeconds: 0.1,
  /** How much a head's height changes in a cycle, in metres, and how much when a view says that it is falling. */
  heightSigma: { usual: 0.004, falling: 0.05 },
  /** Squared Mahalanobis distances past which a measurement shows a change of height, a jolt and a teleport. */
  gate: { height: 9, jolt: 12, teleport: 200 },
  /** After a jolt, the covariance is inflated until the squared Mahalanobis distance is about this. */
  distanceAfterJolt: 4,
  /** Within this many cycles and metres a jump is a jolt, however large it is in sigmas. */
  jolt: { cycles: 10, metres: 0.3 },
  /** After this many cycles a track says nothing about the next view, and after the second it is dropped. */
  longestCoastCycles: 250,
  rememberedCycles: 1000,
  /** A robot turns about this far in a cycle, in radians. Successive cycles turn alike, hence more than a random walk's. */
  turnSigma: 0.05,
  /** With a larger sigma, in radians, a heading is not stated. */
  worstHeadingSigma: 1,
  /** A squared Mahalanobis distance past which a pair of limbs has jumped, as after a beam. */
  limbJumpGate: 20,
  /** How much more a pair of limbs moves against each other than their midpoint does against the head. */
  limbSwing: 4,
} as const;

/** Of observations from outside. */
export const OBSERVATION_TUNING = {
  /** One that is older, in cycles, is not used. */
  oldestCycles: 250,
  /** One whose variance is over this multiple of the track's is used only if it contradicts the track. */
  worstVarianceRatio: 2,
  /** The squared Mahalanobis distance of a contradiction. Chance exceeds it once in 400 times. */
  gate: 12,
  /** Added to the track's speed, in m/s, for how far it may have gone since an out-of-sequence observation. */
  speedMargin: 1,
} as const;
