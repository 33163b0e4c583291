// The constants of the Nao's measurements, beside those of the pose filter itself. docs/estimation.md has the equations.
// A sigma is a standard deviation per axis. Lengths are in metres and angles in radians.
import { RADIANS_PER_DEGREE } from "../../../core/geometry/angles.js";
import { type PoseTolerance, ROUNDING_SIGMA } from "../../../world/localization/tuning.js";

/**
 * A sensor is steady while its readings change by less than `change`. It then repeats its rounding error for about half
 * a second, which adds up like white noise of `sigma`. Both are in the sensor's unit.
 */
export const STEADY = { change: 0.02, sigma: 7 * ROUNDING_SIGMA };
/** The newest step's acceleration, in m/s². */
export const ACCELERATION_GUESS = {
  /** A robot's acceleration in play, for when nothing better is known. */
  usualSigma: 5,
  /** What rounded joint angles alone do to a guess. */
  leastSigma: 0.15,
  /** A larger error counts as this, so that one collision is soon forgotten. */
  largestError: 30,
  /** The weight of the newest cycle in each running error. Contacts come and go within a few cycles. */
  blend: 0.3,
};
/** What an unforeseen collision can do in one step: m/s² to the torso, and radians to the neck. */
export const COLLISION = { acceleration: 30, bend: 0.3 * RADIANS_PER_DEGREE };
/** Neck angles are rounded to 0.01°, and the model of its bend misses about a tenth of it. */
export const NECK_SIGMA = { rounding: 0.004 * RADIANS_PER_DEGREE, shareOfBend: 0.1 };
/** The bend of a joint whose last cycles were missed. */
export const UNKNOWN_BEND = 0.2 * RADIANS_PER_DEGREE;
/** What a beam assumes beyond the server's stated noise. The ground pushes long legs back out, hence the height. */
export const BEAM_SIGMA = {
  height: 0.015,
  tilt: 0.002,
  /** The noisy heading blurs this share of the old velocity in the accelerometer. */
  shareOfSpeed: 0.1,
};
/** The least uncertainty of a tilt that is carried over a lost pose. */
export const LEAST_TILT_SIGMA = 0.003;
/** The calibration from the agent's own limbs. */
export const LIMB_CALIBRATION = {
  /** What the joint model misses of a limb's position. Taken large, as it lasts for several views. */
  sigma: 0.001,
  /** How far the camera's noise may move a limb. */
  largestNoise: 0.003,
  /** With more unknown bend than this, the limbs' positions are not good enough. */
  mostUnknownBend: 0.0005,
  /** The offset never changes, and after this many readings the joint model's own error is all that is left. */
  enoughReadings: 2000,
  /** A limb gains 1 for each plausible reading, up to `most`, and loses `penalty` for each other. */
  credit: { most: 50, penalty: 5 },
};
/** The share of the accelerometer in each cycle's estimate of gravity without a pose. The gyro carries the rest. */
export const GRAVITY_BLEND = 0.05;
/** A robot is at rest while its accelerometer stays this close to gravity and to its last reading, in m/s². */
export const REST_TOLERANCE = 0.05;
/**
 * The zero-velocity update. A standing robot whose torso moves over its foot at less than `largestSpeed` has a velocity
 * of 0, to that speed plus `sigma`, in m/s. It is used once views have failed to hold the position to `fromPositionSigma`.
 */
export const STANDSTILL = { largestSpeed: 0.05, sigma: 0.01, cycles: 5, fromPositionSigma: 0.02 };
/** Of a standing foot's centre, flat or on an edge. It is used while the filter knows its own height less well. */
export const FOOT_HEIGHT = { mean: 0.03, sigma: 0.03 };
/** That gate widens by this many sigmas of the predicted pose, and of a collision's push. */
export const MATCH_SIGMAS = { pose: 4, collision: 3 };
/** Past these sigmas lines could be mistaken and the fit is no longer linear, so the view is solved from scratch. */
export const TRACKABLE: PoseTolerance = { metres: 0.1, radians: 0.02 };
/** A contradicted pose may still be right if one view was damaged, so it stays a hint for this many cycles. */
export const HINT_CYCLES = 15;
/** How far and how long a standing foot may seem off the ground. It can step on a ball or a robot. */
export const GROUND = { metres: 0.15, sigmas: 3, cycles: 10 };
/** Teleports that the agent did not ask for. */
export const TELEPORT = {
  /** A turn rate that no jump or stumble stays under, in deg/s. */
  calmRate: 5,
  /** The accelerometer reads less than this in free fall, in m/s². */
  freeFall: 1.5,
  /** The sigma of a move too small for a poor view to show, such as the referee makes to keep robots apart. */
  nudge: 0.1,
  /** After a sign of one, the old pose is stated for up to this many cycles without an image, with these sigmas. */
  patienceCycles: 2,
  sigma: { ground: 10, height: 0.5, tilt: Math.PI / 4, heading: Math.PI / Math.sqrt(3) },
};
/** A sent beam's own landing can look like a teleport for `settleCycles`. A late answer can delay it by `lateCycles`. */
export const SENT_BEAM = { settleCycles: 3, lateCycles: 15 };
/** A beam can land so near the last that a view misses it, so unannounced beams count as over only after a few views. */
export const BEAMING_CYCLES = 10;
/** Around a full yield, at the start. */
export const JOINT_YIELD_SIGMA = 0.5;
