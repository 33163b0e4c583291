import { clamp } from "../../core/geometry/angles.js";
import { CYCLE_SECONDS } from "../../core/soccer/physics.js";
import type { RobotLink, RobotModel } from "../../core/soccer/robot.js";
import { approach } from "../math.js";
import type { Physique } from "./physique.js";

/** The places of hip pitch, knee and ankle pitch among a Nao leg's joints. All three turn about the same axis. */
const [HIP, KNEE, ANKLE] = [2, 3, 4];
/** How much of their lag the ankle makes up for. With all of it the standard Nao falls at top speed. */
const ANKLE_SHARE = 0.6;

/** Keeps the feet nearly level while hip or knee cannot keep up. A lagging hip drops the toes, which then catch. */
export class SpeedLimits {
  readonly #links: RobotLink[];
  readonly #legStarts: number[];

  constructor(robot: RobotModel, { joints, legs }: Physique) {
    this.#links = joints.map((joint) => robot.joints.get(joint)!);
    this.#legStarts = legs.map((leg) => joints.indexOf(leg.joints[0]!));
  }

  /** Changes the angles `to` so that hips and knees can reach them from `from` within a cycle. Both are in degrees. */
  apply(from: Float64Array, to: Float64Array): void {
    for (const start of this.#legStarts) {
      for (let k = start + HIP; k <= start + KNEE; k++) {
        const { minAngle, maxAngle, maxSpeed } = this.#links[k]!;
        const reached = approach(from[k]!, clamp(to[k]!, minAngle, maxAngle), maxSpeed * CYCLE_SECONDS);
        to[start + ANKLE]! += ANKLE_SHARE * (to[k]! - reached);
        to[k] = reached;
      }
    }
  }
}
