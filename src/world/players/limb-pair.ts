import type { Vector3D } from "../../core/geometry/vector.js";
import type { Measurement } from "../planar-filter.js";
import type { Sighting } from "../sighting.js";
import type { LimbBuild } from "../tracking-model.js";
import { PLAYER_TUNING } from "../tuning.js";
import { UNSET } from "../unset.js";

const { turnSigma, limbJumpGate, limbSwing } = PLAYER_TUNING;

/** Another robot's two arms or two feet: where they point its left side, and where they put its head. Team frame. */
export class LimbPair {
  /** From the right one to the left one, smoothed, in metres. */
  leftX = UNSET;
  leftY = UNSET;
  #leftVariance = Infinity;
  /** From their midpoint to the head, smoothed, in metres. */
  #offsetX = UNSET;
  #offsetY = UNSET;
  #offsetZ = UNSET;
  /** Of that offset on each axis, in m². */
  offsetVariance = UNSET;

  constructor(private readonly build: LimbBuild) {
    this.leftX = this.leftY = this.#offsetX = this.#offsetY = 0;
    this.#offsetZ = build.headAbove;
    this.offsetVariance = build.offsetSigma ** 2;
  }

  /** In rad². */
  get headingVariance(): number {
    return this.#leftVariance / (this.leftX * this.leftX + this.leftY * this.leftY);
  }

  /** The weight of (`leftX`, `leftY`) in a sum with another pair's. */
  get weight(): number {
    return this.build.width / this.#leftVariance;
  }

  /** Lets the cycles between two views pass. */
  advance(cycles: number): void {
    this.#leftVariance += cycles * (turnSigma * this.build.width) ** 2;
    this.offsetVariance = Math.min(this.offsetVariance + cycles * this.build.sway ** 2, this.build.offsetSigma ** 2);
  }

  /**
   * Takes the limbs that a view shows, and returns where they put the head by what was known before this view.
   * `noise` has the covariance of one point of this robot, and `head` is its head if that is in view.
   */
  see(
    left: Vector3D | undefined,
    right: Vector3D | undefined,
    camera: Sighting,
    noise: Measurement,
    head: Measurement | undefined,
  ): Measurement | undefined {
    if (!left && !right) return undefined;
    camera.locate((left ?? right)!);
    let { x, y, z } = camera;
    const pointVariance = (noise.xx + noise.yy) / 2;
    if (left && right) {
      camera.locate(right);
      this.#measureLeft(x - camera.x, y - camera.y, 2 * pointVariance + (limbSwing * this.build.sway) ** 2);
      x = (x + camera.x) / 2;
      y = (y + camera.y) / 2;
      z = (z + camera.z) / 2;
    }
    const share = left && right ? 0.5 : 1;
    const offsetVariance = this.offsetVariance + (left && right ? 0 : (this.build.width / 2) ** 2);
    const implied = {
      x: x + this.#offsetX,
      y: y + this.#offsetY,
      z: z + this.#offsetZ,
      xx: share * noise.xx + offsetVariance,
      xy: share * noise.xy,
      yy: share * noise.yy + offsetVariance,
      zz: share * noise.zz + offsetVariance,
    };
    if (head && left && right) {
      // The offset is measured by the head less the mean of two limbs.
      const gain = this.offsetVariance / (this.offsetVariance + 1.5 * pointVariance);
      this.#offsetX += gain * (head.x - implied.x);
      this.#offsetY += gain * (head.y - implied.y);
      this.#offsetZ += gain * (head.z - implied.z);
      this.offsetVariance *= 1 - gain;
    }
    return implied;
  }

  #measureLeft(x: number, y: number, variance: number): void {
    // A jump, as after a beam, restarts the average.
    const hasJumped = (x - this.leftX) ** 2 + (y - this.leftY) ** 2 > limbJumpGate * (this.#leftVariance + variance);
    const gain = hasJumped ? 1 : 1 / (1 + variance / this.#leftVariance);
    this.leftX += gain * (x - this.leftX);
    this.leftY += gain * (y - this.leftY);
    this.#leftVariance = gain * variance;
  }
}
