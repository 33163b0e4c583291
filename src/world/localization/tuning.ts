// The pose filter's tunable constants. docs/estimation.md has the equations that they enter.
// A sigma is a standard deviation per axis. Lengths are in metres and angles in radians.
import { RADIANS_PER_DEGREE } from "../../core/geometry/angles.js";
import { CYCLE_SECONDS } from "../../core/soccer/physics.js";

/** How far a camera pose may be off. */
export interface PoseTolerance {
  readonly metres: number;
  readonly radians: number;
}

// Process noise

/** What rounding to two decimals does to a reading, in the reading's unit. */
export const ROUNDING_SIGMA = 0.01 / Math.sqrt(12);
/** Of gyro (deg/s) and accelerometer (m/s²), which are exact but for rounding. Doubled, as that error can repeat. */
export const INERTIAL_SIGMA = 2 * ROUNDING_SIGMA;
/** How far the turn in a cycle with no gyro reading may differ from the last known one: 150 deg/s. */
export const UNSENSED_TURN_SIGMA = 150 * (RADIANS_PER_DEGREE * CYCLE_SECONDS);
/** Errors in missed cycles are taken as fully correlated for up to this many cycles. */
export const CORRELATED_CYCLES = 5;
/** Per cycle. The server holds positions in float32, which at 15 m has steps of a micrometre. */
export const POSITION_NOISE_SIGMA = 1e-5;

// Priors

/** What a fresh start assumes: around the pose from vision, and in m/s and m/s² around rest. */
export const START_SIGMA = { position: 10, angle: 0.5, velocity: 1, acceleration: 10 };

// Measurement noise

/** What stays of the errors in body part positions however long they are averaged. */
export const KINEMATICS_SIGMA = 0.0001;

// Estimating the noise

/** The camera's noise, as a multiple of the default. The weights are in degrees of freedom; a view has about 30. */
export const CAMERA_NOISE = { largestScale: 3.5, priorFreedom: 5, rememberedFreedom: 2000 };
/** The inertial sensors' noise. Each view multiplies a sigma by exp(rate · (score - bias)); a right one scores 0 ± 1. */
export const INERTIAL_NOISE = {
  /** The weight of the newest correction in the running mean that the next is compared with. */
  trendBlend: 0.15,
  rate: 0.06,
  /** Keeps the sigmas at their least on a server with no noise. */
  bias: 0.1,
  largestScore: 15,
  /** A score above `alarmScore` raises the sigma at once to this share of the largest. */
  alarmScore: 3.5,
  alarmShare: 0.06,
  /** The bias up to that level. */
  alarmBias: 0.5,
  /** The weight of the newest cycle in a reading's mean squared change, and the margin on the sigma that this allows. */
  changeBlend: 0.05,
  changeMargin: 1.5,
  /** deg/s and m/s². */
  largestGyroSigma: 3,
  largestAccelerometerSigma: 1,
  /** A noisy accelerometer counts as at rest within this many of its sigmas. */
  restSigmas: 4,
};

// Gates

/** On a view's squared Mahalanobis distance. With six degrees of freedom, one good view in 25,000 exceeds it. */
export const VIEW_GATE = 30;
/** On the accelerometer's squared innovation, in variances of the guess. Past it, the guess was wrong. */
export const ACCELERATION_GATE = 9;
/** On the squared Mahalanobis distance of a zero velocity or a foot's height. */
export const GROUND_GATE = 16;
/** On a standing foot's squared slip, in its variances. Past it, the foot slides. */
export const SLIP_GATE = 2;
/** On the squared distance from a sent pose, in its variances. Cutting the digits causes no more. */
export const SENT_GATE = 12;
/** On a fit's chi-square: this many of its sigmas, plus room for its long tail at few degrees of freedom. */
export const RESIDUAL_GATE = { sigmas: 6, tail: 20 };
/** How far a seen point may be from its match: five sigmas of the angle noise and of the rounding of a distance. */
export const MATCH_GATE = { perMetre: 0.016, metres: 0.02 };
/** A view may hold one item that is not on the map for this many that are. */
export const MATCHES_PER_OUTLIER = 8;

// Losing and finding the pose

/** Past these sigmas the pose is not worth stating. */
export const STATABLE: PoseTolerance = { metres: 0.5, radians: 0.25 };
/** A pose found from lines alone is the old one only within this, plus `sigmas` of the old one's. */
export const NEAR_OLD_POSE = { metres: 0.5, degrees: 15, sigmas: 3 };
/** After more missed cycles than this, the old pose is not even a hint. */
export const LONGEST_GAP_CYCLES = 100;
/** Counts of views for `field-mismatch`. */
export const MISMATCH = {
  misfitsToStart: 3,
  /** In a row: 0.36 s of images. */
  fitsToEnd: 7,
  /** If it comes back within this many views that fit, ending it takes `relapseFactor` times as many, up to a most. */
  relapseFits: 50,
  relapseFactor: 4,
  mostFitsToEnd: 1000,
};
/** How far off a relocalization's first guess may be, its pose after one round of fitting, and a finished one. */
export const GUESSED: PoseTolerance = { metres: 0.4, radians: 0.1 };
export const ROUGH: PoseTolerance = { metres: 0.1, radians: 0.02 };
export const FITTED: PoseTolerance = { metres: 0.02, radians: 0.003 };

// Landmarks that may have no names

/** On a mark's squared distance from a landmark, in variances of its worst axis, and what a wrong label adds to that. */
export const LANDMARK_MATCH = { gate: 20, wrongLabel: 9 };
/** Finding the pose from nothing. */
export const SEARCH = {
  /** Two nameless marks fit many places. More than the map has are junk, and would only make the search slow. */
  leastMarks: 3,
  mostMarks: 64,
  /** How far a mark may be off along the ground, and how many radians a pair of them may swing the rest. */
  error: { metres: 0.2, perMetre: 0.03 },
  mostSwing: 0.06,
  /** The pairs of marks that are tried, and the guesses that are refined. */
  pairs: 3,
  mostRefined: 12,
  /** How far the pose may be off before each step. */
  sigmas: [
    { metres: 0.3, radians: 0.02 },
    { metres: 0.15, radians: 0.008 },
    { metres: 0.05, radians: 0.003 },
    { metres: 0.05, radians: 0.003 },
  ] satisfies PoseTolerance[],
  /** Of a camera, with room for the fit's error. */
  height: { least: -0.4, most: 3 },
  /** A landmark that is this far inside the view and not seen costs so much of a match. Legs can hide it. */
  viewMargin: 0.5,
  unseenCost: 0.5,
  /** Poses closer than this are the same answer. */
  same: { metres: 1, degrees: 10 },
};
/** Choosing between a pose and its mirror image. */
export const MIRROR = {
  /** The lead in votes that decides, and the most that is kept, so that a wrong choice can be undone. */
  decisive: 3,
  most: 8,
  /** A track is a witness while it is this sure. It agrees with a sighting within so much, plus three sigmas. */
  witness: { sigma: 0.7, metres: 0.7, perMetre: 0.04 },
};
