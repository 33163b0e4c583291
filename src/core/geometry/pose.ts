import { PitchsightError } from "../errors/pitchsight-error.js";
import { clamp, DEGREES_PER_RADIAN, RADIANS_PER_DEGREE } from "./angles.js";
import type { Frame } from "./frame.js";
import {
  conjugate,
  fromAxisAngle,
  multiply,
  normalize,
  type Quaternion,
  radiansBetween,
  rotate,
} from "./quaternion.js";
import { type PointInput, type Triple, Vector3D } from "./vector.js";

/**
 * Where a body is and how it is turned: the frame `Local` as seen from the frame `Parent`. Immutable.
 *
 * @example
 * ```ts
 * const head = Pose.fromHeading<"team", "camera">([1, 0, 0.5], 90);
 * head.toParent(Vector3D.cartesian(2, 0, 0)); // 2 m ahead of the camera is (1, 2, 0.5) in the team frame
 * ```
 * @category Geometry
 */
export class Pose<Parent extends Frame = Frame, Local extends Frame = Frame> {
  /** Carries the local frame for the type checker. It has no value at run time. */
  declare readonly localFrameTag?: Local;

  /** Trusts its values. {@link Pose.from} checks and normalizes them. */
  constructor(
    /** The body's origin in the parent frame, in metres. */
    readonly position: Vector3D<Parent>,
    /** Turns the body's axes (x forward, y left, z up) into the parent's. */
    readonly orientation: Quaternion,
  ) {}

  /** From a position in metres and a quaternion `[w, x, y, z]` of any length but 0. */
  static from<Parent extends Frame = never, Local extends Frame = never>(values: {
    position: PointInput<Parent>;
    orientation: Quaternion;
  }): Pose<Parent, Local> {
    const position = Vector3D.from(values.position);
    const orientation = normalize(values.orientation);
    if (!position.isFinite()) {
      throw new PitchsightError("INVALID_DATA", "Invalid pose. position: expected three finite numbers");
    }
    if (!orientation.every(Number.isFinite)) {
      throw new PitchsightError("INVALID_DATA", "Invalid pose. orientation: expected four finite numbers, not all 0");
    }
    return new Pose(position, orientation);
  }

  /** An upright pose, from a position in metres and a heading in degrees, counter-clockwise from +x. */
  static fromHeading<Parent extends Frame = never, Local extends Frame = never>(
    position: PointInput<Parent>,
    heading: number,
  ): Pose<Parent, Local> {
    return Pose.from({ position, orientation: fromAxisAngle([0, 0, 1], heading * RADIANS_PER_DEGREE) });
  }

  /** Where the body's forward axis points: degrees counter-clockwise from the parent's +x, -180 to 180. */
  get heading(): number {
    const [w, x, y, z] = this.orientation;
    return Math.atan2(2 * (x * y + w * z), 1 - 2 * (y * y + z * z)) * DEGREES_PER_RADIAN;
  }

  /** The turn about the body's left axis after the heading, in degrees, -90 to 90. Positive leans forward, nose down. */
  get pitch(): number {
    const [w, x, y, z] = this.orientation;
    return Math.asin(clamp(2 * (w * y - x * z), -1, 1)) * DEGREES_PER_RADIAN;
  }

  /** The turn about the body's forward axis after heading and pitch, in degrees, -180 to 180. Positive leans right. */
  get roll(): number {
    const [w, x, y, z] = this.orientation;
    return Math.atan2(2 * (y * z + w * x), 1 - 2 * (x * x + y * y)) * DEGREES_PER_RADIAN;
  }

  /** A point of the body's frame, in the parent frame. */
  toParent(point: PointInput<PoseInput<Local>>): Vector3D<Parent> {
    return this.position.plus(rotate(this.orientation, Vector3D.from(point)));
  }

  /** A point of the parent frame, in the body's frame. */
  toLocal(point: PointInput<PoseInput<Parent>>): Vector3D<Local> {
    return rotate(this.orientation, (Vector3D.from(point) as Vector3D).minus(this.position), -1);
  }

  /** A direction or velocity of the body's frame, in the parent frame: turned but not moved. */
  directionToParent(direction: Vector3D<PoseInput<Local>>): Vector3D<Parent> {
    return rotate(this.orientation, direction);
  }

  /** A direction or velocity of the parent frame, in the body's frame: turned but not moved. */
  directionToLocal(direction: Vector3D<PoseInput<Parent>>): Vector3D<Local> {
    return rotate(this.orientation, direction, -1);
  }

  /** A pose given in the body's frame, in the parent frame. */
  compose<Child extends Frame>(child: Pose<PoseInput<Local>, Child>): Pose<Parent, Child> {
    return new Pose(this.toParent(child.position), multiply(this.orientation, child.orientation));
  }

  /** The parent frame as seen from the body. */
  inverse(): Pose<Local, Parent> {
    const orientation = conjugate(this.orientation);
    return new Pose(rotate(orientation, this.position).times(-1), orientation);
  }

  /** The angle of the 3D rotation between this orientation and another's, in degrees, 0 to 180. */
  angleTo(other: Pose<PoseInput<Parent>>): number {
    return radiansBetween(this.orientation, other.orientation) * DEGREES_PER_RADIAN;
  }

  /** The form that {@link Pose.from} takes. */
  toJSON(): { position: Triple; orientation: Quaternion } {
    return { position: this.position.toArray(), orientation: this.orientation };
  }
}

/**
 * The frame that a pose accepts where it expects `F`: `F` itself, or any if the pose was built without naming one.
 *
 * @category Geometry
 */
export type PoseInput<F extends Frame> = [F] extends [never] ? Frame : F;
