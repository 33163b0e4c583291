import { Vector3D } from "../../../core/geometry/vector.js";
import { CAMERA } from "../camera.js";
import type { Field } from "../../field.js";
import { VISIBLE_PARTS } from "../../../core/soccer/robot.js";
import type { Camera } from "../../../simulation/vision/camera.js";
import { clipLine, isInView } from "./clipping.js";
import type { SeededRandom } from "../../../simulation/vision/seeded-random.js";
import { twoDecimals } from "./two-decimals.js";
import { type Optics, type Surroundings, type TrueView, viewOf } from "../../../simulation/vision/view.js";

/** One Nao's camera. It keeps its calibration offset for life, while the noise moves on. */
export class SimsparkCamera implements Camera {
  readonly cyclesLate = 0;
  readonly #optics: Optics;

  /** Without `random` there is neither offset nor noise. */
  constructor(
    private readonly field: Field,
    private readonly random: SeededRandom | undefined,
  ) {
    const error = (): number => random?.within(CAMERA.calibrationError) ?? 0;
    const offset = Vector3D.cartesian<"camera">(error(), error(), error());
    this.#optics = { offset, parts: VISIBLE_PARTS, sees: isInView, clip: clipLine };
  }

  look(surroundings: Surroundings): TrueView {
    return viewOf(surroundings, this.field, this.#optics);
  }

  report({ ball, fixedObjects, players, lines }: TrueView): string {
    let items = "";
    for (const [name, landmark] of fixedObjects) items += ` (${name} ${this.#polar(landmark)})`;
    if (ball) items += ` (B ${this.#polar(ball)})`;
    for (const { team, unum, bodyParts } of players) {
      items += ` (P (team ${team}) (id ${unum})`;
      for (const name of VISIBLE_PARTS) {
        const part = bodyParts[name];
        if (part) items += ` (${name} ${this.#polar(part)})`;
      }
      items += ")";
    }
    for (const { position1, position2 } of lines) items += ` (L ${this.#polar(position1)} ${this.#polar(position2)})`;
    return `(See${items || " "})`;
  }

  #polar(point: Vector3D<"camera">): string {
    let { r, phi, theta } = point.plus(this.#optics.offset);
    if (this.random) {
      r += this.random.gaussian(r * CAMERA.distanceSigma);
      phi += this.random.gaussian(CAMERA.phiSigma);
      theta += this.random.gaussian(CAMERA.thetaSigma);
    }
    return `(pol ${twoDecimals(r)} ${twoDecimals(phi)} ${twoDecimals(theta)})`;
  }
}
