// The constants of a Booster robot's measurements, beside those of the pose filter itself. docs/estimation.md explains them.
// A sigma is a standard deviation per axis. Lengths are in metres and angles in radians.
import type { PoseSigmas } from "../../../world/localization/pose-filter.js";

/** Readings past these are junk: deg/s and m/s². */
export const LARGEST_READING = { rate: 1e4, acceleration: 1e4 };

// The sensors are exact, but sample four physics steps once. So their errors grow with how rough the motion is.

/** Of a cycle's turn: at least, and as shares of the rate's second difference and of the joints' jitter. */
export const TURN_SIGMA = { least: 0.00005, ofBend: 0.04, ofJitter: 0.02, withoutRecoil: 2.5 };
/** Of the acceleration, in m/s²: at least, as a share of its second difference, and per radian of jitter. */
export const ACCELERATION_SIGMA = { least: 0.1, ofBend: 0.15, perJitter: 250, unfelt: 10 };
/** The mean over two cycles lies this share of the second difference from the reading between them. */
export const ACCELERATION_SMOOTHING = 0.125;
/** Every link's radius of gyration about its own centre of mass, roughly. */
export const GYRATION_RADIUS = 0.07;

/** How deep a sole sinks into the ground, and how far it creeps in a cycle per m/s² that it gives the robot. */
export const SOFT_SOLE = { sink: 0.0093, creep: 0.0004 };
export const HARD_SOLE = { sink: 0.001, creep: 0 };
export const FOOTHOLD = {
  /** A sole's corner bears weight within this height of the lowest one. */
  band: 0.005,
  /** A foot is on the ground within this, plus three sigmas of the height. */
  clearance: 0.012,
  /** Of its slip in a cycle: at least, as a share of how far the corners disagree, per radian of jitter, and the factor for a robot that is down. */
  sigma: 0.0005,
  ofSpread: 0.7,
  perJitter: 0.08,
  whenDown: 8,
  /** Of its height, which is used while the filter knows its own less well than half of that. */
  heightSigma: 0.003,
};
/** A torso that lies below this height rolls on the ground: its speed is at most its rate times `radius`, plus `sigma` m/s. */
export const LYING = { height: 0.2, radius: 0.3, sigma: 0.004, calm: 1 };
/** No robot keeps up more m/s than this. It bounds the drift while nothing else does. */
export const ANY_SPEED_SIGMA = 3;

/** After a beam or a penalty, which set the robot upright and at rest one cycle before. In m/s, and that per deg/s. */
export const LANDING = { sigmas: [0.003, 0.003, 0.01, 0.005] as PoseSigmas, speedSigma: 0.15, speedPerRate: 0.002 };
/** Of a tilt that is taken from one reading of the accelerometer. */
export const FELT_TILT_SIGMA = { moving: 0.2, resting: 0.02 };
/** A sent pose that is farther from the predicted one was teleported. So is one after a longer gap, in cycles. */
export const SENT_JUMP = { metres: 0.06, cycles: 5, speedSigma: 0.5 };
/** How far the speeds by which a pose is traced back may be off, in m/s and rad/s. */
export const TRACING_SIGMA = { speed: 1, rate: 1 };
/** The most m/s that a robot gets away from where it was. */
export const WALKING_SPEED = 1.5;
/** A teleport sets every joint to 0. It is sensed `seconds` later. In mean degrees: how far from that, and the jump. */
export const JOINT_RESET = { seconds: 0.015, most: 3.5, leastJump: 1 };
/** A beam shows from one cycle after its answer, on a sequential server, to this many if the answer was late. */
export const LATEST_BEAM_CYCLES = 17;

export const VIEW = {
  /** Added to the predicted pose's sigmas when marks are matched. */
  slack: { metres: 0.03, radians: 0.004 },
  /** Past this sigma of the orientation, the fit is repeated from its own result. Past those, the pose is searched for. */
  linear: 0.004,
  trackable: { metres: 0.3, radians: 0.05 },
  /** What a slip or a knock may have done that a view shows, with the speed in m/s. */
  slip: { metres: 0.06, radians: 0.02, speed: 0.2 },
  /** So many nameless marks that do not fit show the pose wrong. So many in a view that no pose fits show the map wrong. */
  leastToContradict: 3,
  leastToMisfit: 6,
  /** What is assumed around a pose that a search found, and the least doubt of the tilt that it starts from. */
  found: { metres: 1, radians: 0.1 },
  leastTiltSigma: 0.02,
  /** Of the landmarks of a pitch whose sizes were measured. */
  roughMapSigma: 0.04,
  /** The most squared sigmas that a view may leave per landmark against a sent pose. Cutting alone leaves 3 on average. */
  worstMisfit: 12,
  /** The lead in landmarks, summed over views, on which a found pose is believed. */
  leastLead: 4,
  /** A found pose is the old one within this, plus four of the old one's sigmas. */
  near: { metres: 0.6, degrees: 15 },
  /** With a sent pose, a view that does not fit shows the map wrong: it costs so many views, up to a most. */
  distrust: { perMisfit: 25, tolerated: 25, most: 500 },
};
