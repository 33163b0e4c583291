import type { Pose } from "../../core/geometry/pose.js";
import type { Vector3D } from "../../core/geometry/vector.js";
import { CYCLE_SECONDS, GRAVITY } from "../../core/soccer/physics.js";
import type { RobotModel } from "../../core/soccer/robot.js";
import { approach, type Point } from "../math.js";

/** The velocity is taken over so many cycles, and a command shows after so many. */
const CYCLES = { smoothing: 3, delay: 2 };
/** The share of the sole over which the pressure can move. */
const USABLE_SOLE = 0.6;

/** Predicts how a robot on one foot falls, as a linear inverted pendulum, so that the other foot can catch it. */
export class CatchStep {
  /** The newest last. */
  readonly #centres: { readonly cycle: number; readonly place: Vector3D<"team"> }[] = [];

  constructor(
    private readonly robot: RobotModel,
    private readonly ankleOnFoot: Vector3D<"part">,
  ) {}

  /** Takes this cycle's centre of mass. */
  update(cycle: number, place: Vector3D<"team">): void {
    if (this.#centres.push({ cycle, place }) > CYCLES.smoothing + 1) this.#centres.shift();
  }

  /** Of the centre of mass, in m/s along the axes of that frame. */
  velocityAlong(frame: Pose<"team", never>): Point {
    const [first, last] = [this.#centres[0]!, this.#centres.at(-1)!];
    const span = Math.max(1, last.cycle - first.cycle) * CYCLE_SECONDS;
    return frame.directionToLocal(last.place.minus(first.place)).times(1 / span);
  }

  /** The centre of mass and the capture point when a command for `seconds` from now shows, from the supporting ankle. */
  predict(support: Pose<"team", never>, seconds: number): { centre: Point; capture: Point } {
    const last = this.#centres.at(-1)!;
    const place = support.toLocal(last.place);
    const velocity = this.velocityAlong(support);
    const omega = Math.sqrt(GRAVITY / Math.max(last.place.z, this.robot.standingHeight / 2));
    const angle = omega * (seconds + CYCLES.delay * CYCLE_SECONDS);
    const along = (axis: "x" | "y", size: number, middle: number): [centre: number, capture: number] => {
      const [offset, lead] = [place[axis], velocity[axis] / omega];
      const pressure = approach(middle, offset + lead, (USABLE_SOLE * size) / 2);
      const centre = pressure + (offset - pressure) * Math.cosh(angle) + lead * Math.sinh(angle);
      return [centre, pressure + (offset + lead - pressure) * Math.exp(angle)];
    };
    const { sole } = this.robot;
    const [[x, captureX], [y, captureY]] = [
      along("x", sole.length, sole.centre.x - this.ankleOnFoot.x),
      along("y", sole.width, 0),
    ];
    return { centre: { x, y }, capture: { x: captureX, y: captureY } };
  }
}
