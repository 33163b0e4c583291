import type { PointInput } from "../core/geometry/vector.js";
import type { Footwork } from "./footwork.js";
import type { MotionStatus, Skill } from "./skill.js";

/**
 * A walking velocity in the robot's own frame. What is left out is 0.
 *
 * @category Motion
 */
export interface WalkVelocity {
  /** m/s. Negative is backward. */
  readonly forward?: number;
  /** m/s. Negative is to the right. */
  readonly left?: number;
  /** deg/s, counter-clockwise. */
  readonly turn?: number;
}

/**
 * The most that a walk may be asked for. Each is above 0.
 *
 * @category Motion
 */
export interface WalkLimits {
  /** m/s. Default 1. */
  readonly forward?: number;
  /** m/s. Default 0.5. */
  readonly backward?: number;
  /** m/s. Default 0.3. */
  readonly sideways?: number;
  /** deg/s. Default 60. */
  readonly turn?: number;
}

/**
 * A skill that walks at a velocity. It is handed all three speeds, within its limits, and zeros to halt.
 *
 * @category Motion
 */
export interface Walk extends Omit<Skill<Required<WalkVelocity>>, "haltGoal"> {
  /** How fast it may be asked to go. */
  readonly limits?: WalkLimits;
}

/**
 * A circle on the ground that the robot's centre stays out of, in metres in the team frame.
 *
 * @category Motion
 */
export interface Obstacle {
  /** Of the centre. */
  readonly x: number;
  /** Of the centre. */
  readonly y: number;
  /** Leave room in it for the robot's own width. */
  readonly radius: number;
}

/**
 * How {@link Walker.walkTo} gets there.
 *
 * @category Motion
 */
export interface WalkToOptions {
  /** How near the point the robot must stand, in metres. Default 0.05. Below 0.015 it may never settle. */
  readonly tolerance?: number;
  /** How near the heading, in degrees. Default 5. */
  readonly headingTolerance?: number;
  /** What to walk around besides other players, such as the ball. */
  readonly avoid?: readonly Obstacle[];
}

/**
 * Standing and walking, for skills that build on them. Call one method per cycle. Each returns `"failed"` while the
 * robot is down.
 *
 * @category Motion
 */
export interface Walker {
  /** @internal */
  readonly footwork?: Footwork;
  /** Comes to a halt and keeps its balance. It is `"done"` while the robot stands on both feet. */
  stand(): MotionStatus;
  /** Walks at a velocity, or as near to it as the gait can. With none it steps on the spot. It is never `"done"`. */
  walk(velocity: WalkVelocity): MotionStatus;
  /**
   * Walks around players and goals until the midpoint of the ankles is at `point`, in metres in the team frame, and the
   * robot faces `heading` degrees, if that is given. It is `"done"` while the robot stands there. It is `"failed"` without a
   * pose, beside a point that is too near a net, and once for every 6 s in which it gets no nearer.
   */
  walkTo(point: PointInput<"team">, heading?: number, options?: WalkToOptions): MotionStatus;
}
