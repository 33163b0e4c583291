import { RADIANS_PER_DEGREE } from "../../../core/geometry/angles.js";
import { solveWhitened, whitenNormalEquations } from "../../../core/geometry/matrix.js";
import type { Pose } from "../../../core/geometry/pose.js";
import { fromRotationVector, type Quaternion } from "../../../core/geometry/quaternion.js";
import type { ParsedData } from "../../../perception/parsed-data.js";
import type { Field, FixedObject } from "../../field.js";
import type { Vector3D } from "../../../core/geometry/vector.js";
import { Sighting } from "../../../world/sighting.js";
import { SENT_VARIANCE } from "./truncation.js";
import { EXACT_VISION } from "./vision.js";

const { resolution } = EXACT_VISION.camera;
/** Of a seen direction, in rad². */
const BEARING_VARIANCE = (resolution * RADIANS_PER_DEGREE) ** 2 / 12;
/** Cutting cannot cause more: of a distance in metres, with the camera's own error, and of a turn in radians. */
const WORST = { distance: 0.008, turn: 0.003 };
/** The most squared sigmas that a fit may leave per landmark. Cutting alone leaves 2 on average. */
const WORST_MISFIT = 12;
/** A view that does not fit adds so much to a penalty, one that fits takes 1 away, and the fit is used while it is low. */
const PENALTY = { perMisfit: 25, tolerated: 25, most: 500 };

/** A correction of the sent orientation. */
export interface Correction {
  /** In the global frame. */
  readonly turn: Quaternion;
  /** What is left, about each global axis, in rad². */
  readonly variances: readonly number[];
}

/**
 * Finds the small turn that brings the seen landmarks onto the map: weighted least squares, with the sent orientation as
 * the prior. A map that does not fit to the last digit is not used.
 */
export class LandmarkFit {
  readonly #landmarks: ReadonlyMap<FixedObject, Vector3D<"global">>;
  readonly #sighting = new Sighting(EXACT_VISION.camera);
  /** The normal equations: three rows of the information matrix, each with its right-hand side. */
  readonly #system = new Float64Array(12);
  #penalty = 0;

  constructor(field: Field) {
    this.#landmarks = new Map(field.landmarkNames.map((name) => [name, field.landmarks[name]]));
  }

  /** `undefined` if the landmarks do not fit the map from about this pose. */
  fit(camera: Pose<"global", "camera">, seen: ParsedData["fixedObjects"]): Correction | undefined {
    const correction = this.#solve(camera, seen);
    this.#penalty = correction
      ? Math.max(0, this.#penalty - 1)
      : Math.min(PENALTY.most, this.#penalty + PENALTY.perMisfit);
    return this.#penalty <= PENALTY.tolerated ? correction : undefined;
  }

  #solve(camera: Pose<"global", "camera">, seen: ParsedData["fixedObjects"]): Correction | undefined {
    const sighting = this.#sighting;
    const system = this.#system.fill(0);
    const { x, y, z } = camera.position;
    let misfit = 0;
    let worstDistance = 0;
    system[0] = system[5] = system[10] = 1 / SENT_VARIANCE.angle;
    sighting.lookFrom(camera);
    seen.forEach((point, name) => {
      const landmark = this.#landmarks.get(name);
      if (!landmark) return;
      sighting.locate(point);
      // From the camera to the landmark on the map (d), and from where it was seen to there (e).
      const dx = landmark.x - x;
      const dy = landmark.y - y;
      const dz = landmark.z - z;
      const ex = landmark.x - sighting.x;
      const ey = landmark.y - sighting.y;
      const ez = landmark.z - sighting.z;
      const squared = dx * dx + dy * dy + dz * dz;
      const outward = (dx * ex + dy * ey + dz * ez) ** 2 / squared;
      const weight = 1 / (BEARING_VARIANCE * squared + SENT_VARIANCE.position);
      worstDistance = Math.max(worstDistance, outward);
      misfit += weight * (ex * ex + ey * ey + ez * ez - outward);
      system[0]! += weight * (squared - dx * dx);
      system[1]! -= weight * dx * dy;
      system[2]! -= weight * dx * dz;
      system[3]! += weight * (dy * ez - dz * ey);
      system[5]! += weight * (squared - dy * dy);
      system[6]! -= weight * dy * dz;
      system[7]! += weight * (dz * ex - dx * ez);
      system[10]! += weight * (squared - dz * dz);
      system[11]! += weight * (dx * ey - dy * ex);
    });
    whitenNormalEquations(system, 3);
    misfit -= system[3]! ** 2 + system[7]! ** 2 + system[11]! ** 2;
    const [aboutX, aboutY, aboutZ] = solveWhitened(system, 3) as [number, number, number];
    const isSmall = aboutX * aboutX + aboutY * aboutY + aboutZ * aboutZ < WORST.turn ** 2;
    if (!(isSmall && worstDistance < WORST.distance ** 2 && misfit < WORST_MISFIT * (seen.size + 1))) return undefined;
    return { turn: fromRotationVector(aboutX, aboutY, aboutZ), variances: variancesOf(system) };
  }
}

/** The diagonal of (UᵀU)⁻¹, for the upper triangle U that whitening leaves: the squared rows of U⁻¹. */
function variancesOf(u: Float64Array): number[] {
  const zz = 1 / u[10]!;
  const yy = 1 / u[5]!;
  const xx = 1 / u[0]!;
  const yz = -u[6]! * zz * yy;
  const xy = -u[1]! * yy * xx;
  const xz = -(u[1]! * yz + u[2]! * zz) * xx;
  return [xx * xx + xy * xy + xz * xz, yy * yy + yz * yz, zz * zz];
}
