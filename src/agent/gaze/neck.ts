import { neckAnglesToward } from "../commands/gaze.js";
import { clamp, DEGREES_PER_RADIAN, RADIANS_PER_DEGREE, sinDegrees } from "../../core/geometry/angles.js";
import type { Vector3D } from "../../core/geometry/vector.js";
import { VIEW_HALF_ANGLE } from "../../core/soccer/camera.js";
import type { RobotModel } from "../../core/soccer/robot.js";

/** A direction from the neck, in degrees in the torso frame: `pan` to the left and `tilt` downward. */
export interface Gaze {
  readonly pan: number;
  readonly tilt: number;
}

/** A joint target moves a servo no faster, in deg/s. */
const FASTEST = 360;

/** The tilt that shows the most players to the side, as fitted, in degrees per metre of the torso's height. */
const WIDEST_TILT = 22;
/** The camera is about this many times as high as the torso. */
const EYE_HEIGHT = 1.6;

/** One robot's neck, in degrees and seconds. */
export class Neck {
  /** How far it pans to either side. */
  readonly reach: number;
  readonly speed: number;
  /** How long it trails its target: kd / kp for a servo. */
  readonly lag: number;
  /** The sign of `hj2` that lowers the gaze. */
  readonly down: number;
  /** The tilt for looking at players, and the degrees that it sees past the horizon's edge on the ground 1 m away. */
  readonly widestTilt: number;
  readonly groundBonus: number;

  constructor(private readonly robot: RobotModel) {
    const pan = robot.joints.get("hj1")!;
    this.reach = Math.min(pan.maxAngle, -pan.minAngle);
    this.speed = Math.min(pan.maxSpeed, FASTEST);
    this.lag = robot.motor.kind === "servo" ? robot.motor.kd / robot.motor.kp : 0;
    this.down = robot.joints.get("hj2")!.axis[1];
    this.widestTilt = WIDEST_TILT * robot.standingHeight;
    // The first-order term of panRange in the depression.
    this.groundBonus = sinDegrees(VIEW_HALF_ANGLE) * this.widestTilt * EYE_HEIGHT * robot.standingHeight;
  }

  /** The gaze that centres a point. It may lie past the stops. */
  toward(point: Vector3D<"torso">): Gaze {
    const { hj1, hj2 } = neckAnglesToward(this.robot, point);
    return { pan: hj1, tilt: this.down * hj2 };
  }

  /** The pan `seconds` after it set out from `from` for `to`. */
  panAfter(from: number, to: number, seconds: number): number {
    return clamp(to, from - this.speed * seconds, from + this.speed * seconds);
  }
}

/**
 * How far the head may pan away from a point that lies `depression` degrees below the horizon, until the point is
 * `halfAngle` degrees off the image's centre line. A head that is tilted down loses the horizon sooner, and its feet later.
 */
export function panRange(depression: number, tilt: number, halfAngle: number): number {
  // With the pan offset δ, the edge is where  sin δ = tan(halfAngle) · (cos δ · cos tilt + tan depression · sin tilt).
  const slope = Math.tan(halfAngle * RADIANS_PER_DEGREE);
  const level = slope * Math.cos(tilt * RADIANS_PER_DEGREE);
  const steep = slope * Math.tan(Math.min(depression, 89) * RADIANS_PER_DEGREE) * Math.sin(tilt * RADIANS_PER_DEGREE);
  const range = Math.atan(level) + Math.asin(clamp(steep / Math.sqrt(1 + level * level), -1, 1));
  // Any farther, and the point would leave by the bottom edge.
  return Math.min(range * DEGREES_PER_RADIAN, 90);
}
