import { conjugate, type Quaternion, rotate } from "../../../core/geometry/quaternion.js";
import { UP, Vector3D, ZERO } from "../../../core/geometry/vector.js";
import type { RobotModel } from "../../../core/soccer/robot.js";
import type { PoseFilter } from "../../../world/localization/pose-filter.js";
import { CYCLE_SECONDS } from "../../../core/soccer/physics.js";
import type { SentLimbs } from "./sent-limbs.js";
import { FOOTHOLD, HARD_SOLE, SOFT_SOLE } from "./tuning.js";

/** The torso is upright while its z axis has this share of the vertical. */
const UPRIGHT = 0.7;

/** Leg odometry with no foot sensors: the lowest corners of the soles stand on the ground. */
export class Footholds {
  readonly #sole: typeof SOFT_SOLE;
  /** In a foot's frame. */
  readonly #corners: readonly Vector3D<"part">[];
  /** Of the cycle before, in its torso frame: both soles' corners, the centre of mass, and that one's last step. */
  #before: { corners: Vector3D<"torso">[]; centre: Vector3D<"torso">; step?: Vector3D<"torso"> } | undefined;

  constructor({ type, sole: { centre, length, width } }: RobotModel) {
    this.#sole = type === "T1" ? SOFT_SOLE : HARD_SOLE;
    this.#corners = [-0.5, 0.5].flatMap((x) =>
      [-0.5, 0.5].map((y) => centre.plus(Vector3D.cartesian(x * length, y * width, 0))),
    );
  }

  /** The next cycle does not follow on the last. */
  interrupt(): void {
    this.#before = undefined;
  }

  /** The torso's height in metres if a foot stands, given which way is up. */
  heightOf(limbs: SentLimbs, up: Vector3D<"torso">): number {
    return -Math.min(...this.#cornersOf(limbs).map((corner) => corner.dot(up))) - this.#sole.sink;
  }

  /** Gives the filter what the feet say of the step in which the torso made this turn, and the joints this jitter. Returns whether one stands. */
  measure(filter: PoseFilter, limbs: SentLimbs, turn: Quaternion, jitter: number): boolean {
    const before = this.#before;
    const back = conjugate(turn);
    const corners = this.#cornersOf(limbs);
    const centre = limbs.centreOfMass;
    const step = before && centre.minus(rotate(back, before.centre));
    this.#before = { corners, centre, step };
    if (!before || !step) return false;

    const { torso, heightVariance } = filter;
    const up = torso.directionToLocal(UP);
    const strides = corners.map((corner, k) => corner.minus(rotate(back, before.corners[k]!)));
    // A corner must have been down at both ends of the step.
    const climb = filter.velocity.z * CYCLE_SECONDS;
    const heights = corners.map((corner, k) => corner.dot(up) + Math.max(0, -strides[k]!.dot(up) - climb));
    const lowest = Math.min(...heights);
    const clearance = torso.position.z + lowest + this.#sole.sink;
    if (clearance > FOOTHOLD.clearance + 3 * Math.sqrt(heightVariance)) return false;

    const weights = heights.map((height) => Math.max(0, FOOTHOLD.band + lowest - height) ** 2);
    const total = weights.reduce((sum, weight) => sum + weight);
    const stride = strides.reduce<Vector3D<"torso">>((sum, each, k) => sum.plus(each.times(weights[k]! / total)), ZERO);
    const spread = strides.reduce((sum, each, k) => sum + (each.distanceTo(stride) ** 2 * weights[k]!) / total, 0);
    const factor = up.z > UPRIGHT ? 1 : FOOTHOLD.whenDown;
    const { creep, sink } = this.#sole;
    // The feet accelerate the centre of mass, which is the torso's acceleration plus this.
    const sway = before.step ? step.minus(rotate(back, before.step)).times(creep / CYCLE_SECONDS ** 2) : ZERO;
    filter.measureFoothold(
      stride.plus(sway),
      creep,
      factor * Math.sqrt(FOOTHOLD.sigma ** 2 + FOOTHOLD.ofSpread ** 2 * spread + (FOOTHOLD.perJitter * jitter) ** 2),
    );
    const sigma = factor * FOOTHOLD.heightSigma;
    if (heightVariance > (sigma / 2) ** 2)
      filter.measureHeight(corners[heights.indexOf(lowest)]!, { mean: -sink, sigma });
    return true;
  }

  #cornersOf(limbs: SentLimbs): Vector3D<"torso">[] {
    const corners: Vector3D<"torso">[] = [];
    for (const foot of [limbs.poseOf("lfoot"), limbs.poseOf("rfoot")])
      for (const corner of this.#corners) corners.push(foot.toParent(corner));
    return corners;
  }
}
