import type { Matrix3 } from "../core/geometry/matrix.js";
import type { Pose } from "../core/geometry/pose.js";
import type { Vector3D } from "../core/geometry/vector.js";
import type { JointAngles } from "../core/soccer/robot.js";
import type { BodyPoses } from "./kinematics.js";

/**
 * Why the pose is unknown.
 *
 * | Reason | Meaning |
 * | --- | --- |
 * | `side-unknown` | No percept has named the team's side, and no `side` option was given |
 * | `too-little-in-view` | No `See` so far has held enough to fix a pose |
 * | `ambiguous` | The view fits several poses: lines without a landmark, or nameless landmarks while nothing tells the two ends apart |
 * | `moved` | The view contradicts the last pose, as after a beam, and does not yet fix a new one |
 * | `drifted` | Vision or messages have been missing for too long |
 * | `field-mismatch` | Views fit the field from no pose, so the `field` option is probably wrong |
 *
 * @category World model
 */
export type LostReason = "side-unknown" | "too-little-in-view" | "ambiguous" | "moved" | "drifted" | "field-mismatch";

/**
 * `upright` while the torso is within 60° of vertical, and otherwise the side that it lies on.
 *
 * @category World model
 */
export type Posture = "upright" | "fallenFront" | "fallenBack" | "fallenLeft" | "fallenRight";

/**
 * The robot's body in one cycle, in metres in the frame `F`.
 *
 * @category World model
 */
export interface BodyEstimate<F extends "torso" | "team"> {
  /** The pose of every body part. */
  readonly parts: BodyPoses<F>;
  /** Of the whole robot. */
  readonly centreOfMass: Vector3D<F>;
  /** Every joint's angle in degrees: the last that was reported, or 0. */
  readonly jointAngles: JointAngles;
  /** Every joint's speed in deg/s. SimSpark sends none, so there it is the change of angle since the percept before. */
  readonly jointSpeeds: JointAngles;
  /** Of the torso, in deg/s about each axis of `F`. */
  readonly angularVelocity: Vector3D<F>;
  /** Which way is up: a unit vector, always in the torso frame. `undefined` while {@link posture} is. */
  readonly up: Vector3D<"torso"> | undefined;
  /** Whether each foot, or its toe, touches anything. */
  readonly footContact: { readonly left: boolean; readonly right: boolean };
  /** `undefined` until the accelerometer or vision has shown which way is up. */
  readonly posture: Posture | undefined;
}

/**
 * The robot on the pitch in one cycle, in the team frame.
 *
 * @category World model
 */
export interface SelfEstimate extends BodyEstimate<"team"> {
  /** The head's centre, with the camera's axes. A T1's or K1's camera is 4 to 6 cm from it: see {@link camera}. */
  readonly head: Pose<"team", "camera">;
  /**
   * The pose that seen points are measured from, as in `camera.toParent(data.ball)`. On a Nao it is {@link head}. With
   * the MuJoCo server's noisy vision it is a cycle old, as the image is.
   */
  readonly camera: Pose<"team", "camera">;
  /** The torso's centre. */
  readonly torso: Pose<"team", "torso">;
  /** Of the torso, in m/s. */
  readonly velocity: Vector3D<"team">;
  /** The standard deviation of the head's position on each axis, in metres. */
  readonly positionSigma: Vector3D<"team">;
  /** Of the head's and the torso's position, in m². */
  readonly covariance: Matrix3;
  /** Of the head's orientation, as small turns about the team frame's axes, in deg². */
  readonly orientationCovariance: Matrix3;
  /** Of the velocity, in m²/s². */
  readonly velocityCovariance: Matrix3;
  /** With a pose it is always known. */
  readonly up: Vector3D<"torso">;
  /** With a pose it is always known. */
  readonly posture: Posture;
  /** Seconds since vision last confirmed the pose. */
  readonly age: number;
}

const COS_OF_FALLEN_TILT = 0.5;

/** The posture, from which way is up in the torso frame. */
export function postureOf(up: Vector3D<"torso">): Posture {
  if (up.z > COS_OF_FALLEN_TILT * up.r) return "upright";
  if (Math.abs(up.x) >= Math.abs(up.y)) return up.x < 0 ? "fallenFront" : "fallenBack";
  return up.y < 0 ? "fallenLeft" : "fallenRight";
}
