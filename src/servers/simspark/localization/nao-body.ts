// What the pose filter knows of the Nao beyond its RobotModel.
import { RADIANS_PER_DEGREE } from "../../../core/geometry/angles.js";
import { CYCLE_SECONDS } from "../../../core/soccer/physics.js";

/** The neck's joints, from the torso outwards. */
export const NECK_JOINTS = ["hj1", "hj2"] as const;
/** How far the neck may move in a cycle whose angles are missing, in radians: half its top speed. */
export const UNSENSED_NECK_SIGMA = 175 * RADIANS_PER_DEGREE * CYCLE_SECONDS;

/** Each force sensor, and the body part in whose frame it reads. */
export const FORCE_SENSORS = [
  { sensor: "lf", part: "lfoot" },
  { sensor: "rf", part: "rfoot" },
  { sensor: "lf1", part: "ltoe" },
  { sensor: "rf1", part: "rtoe" },
] as const;
/** A foot stands while it bears this many newtons: a third of the robot's weight. */
export const STANDING_FORCE = 15;

/** The parts of its own body that a robot can see. */
export const VISIBLE_LIMBS = ["rlowerarm", "llowerarm", "rfoot", "lfoot"] as const;

/** Readings past these are junk: deg/s, m/s², newtons and degrees. */
export const LARGEST_READING = { rate: 1e4, acceleration: 1e4, force: 1e5, angle: 360 };

/** How far an upright robot's arms and feet reach from its torso along the ground, in metres. */
export const BODY_RADIUS = 0.25;
/** A torso is this many metres up only while the referee holds the robot in the air for a foul. */
export const HELD_HEIGHT = 0.9;
