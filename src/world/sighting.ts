import { RADIANS_PER_DEGREE } from "../core/geometry/angles.js";
import { writeRotationMatrix } from "../core/geometry/matrix.js";
import type { Pose } from "../core/geometry/pose.js";
import { signOf } from "../core/geometry/rounding.js";
import type { Vector3D } from "../core/geometry/vector.js";
import type { Measurement } from "./planar-filter.js";
import { UNSET } from "./unset.js";

/** A camera's view and noise. */
export interface CameraModel {
  /** Degrees within which both angles of a seen point lie, and metres to the nearest one. */
  readonly halfAngle: number;
  readonly nearDistance: number;
  /** Standard deviations: of a distance as a share of it, and of the horizontal angle and the elevation in degrees. */
  readonly distanceSigma: number;
  readonly phiSigma: number;
  readonly thetaSigma: number;
  /** The step of distances (metres) and angles (degrees) on the wire. */
  readonly resolution: number;
  /** Whether numbers are cut toward zero, not rounded. */
  readonly isTruncated?: boolean;
}

/** Metres. No camera sees as near, and no field is as large. */
const NEAREST = 0.05;
export const FARTHEST = 2000;

/** Whether a point is at a distance that a camera can report. Junk past that would overflow the filters. */
export function isInRange(seen: Vector3D | undefined): seen is Vector3D {
  return seen !== undefined && seen.r >= NEAREST && seen.r <= FARTHEST;
}

/**
 * Places seen points in the team frame, with the camera's noise. It is a reused scratch object: {@link place} overwrites
 * its fields. Lengths are in metres.
 */
export class Sighting {
  /** Where the last point is. */
  x = UNSET;
  y = UNSET;
  z = UNSET;
  /** The three axes of its noise, which are independent: along the ray, across it, and up in the image. Row by row. */
  readonly axes = new Float64Array(9);
  /** The variance along each axis. */
  readonly variances = new Float64Array(3);
  /** The point that distances and angles are measured from. */
  readonly origin = new Float64Array(3);
  readonly #rotation = new Float64Array(9);
  #positionVariance = UNSET;
  #angleVariance = UNSET;
  /** The camera's own: of a distance per m² of it, of its rounding in m², and of the angles in rad². */
  #distanceVariance = UNSET;
  #roundingVariance = UNSET;
  #phiVariance = UNSET;
  #thetaVariance = UNSET;
  /** The mean of what truncation takes from a number. */
  readonly #cutOff: number;
  readonly #cosOfView: number;
  readonly #sinOfView: number;

  constructor(readonly model: CameraModel) {
    this.#cutOff = model.isTruncated ? model.resolution / 2 : 0;
    this.#cosOfView = Math.cos(model.halfAngle * RADIANS_PER_DEGREE);
    this.#sinOfView = Math.sin(model.halfAngle * RADIANS_PER_DEGREE);
  }

  /**
   * Sets the camera. The variances, per axis in m² and rad², are those of its pose and add to every point's.
   * `noiseScale` multiplies the model's three sigmas.
   */
  lookFrom({ position, orientation }: Pose, positionVariance = 0, angleVariance = 0, noiseScale = 1): void {
    const { distanceSigma, phiSigma, thetaSigma, resolution } = this.model;
    // An error that is uniform over a step has a twelfth of its square as variance.
    const rounding = (this.#roundingVariance = resolution ** 2 / 12);
    this.#distanceVariance = (noiseScale * distanceSigma) ** 2;
    this.#phiVariance = ((noiseScale * phiSigma) ** 2 + rounding) * RADIANS_PER_DEGREE ** 2;
    this.#thetaVariance = ((noiseScale * thetaSigma) ** 2 + rounding) * RADIANS_PER_DEGREE ** 2;
    writeRotationMatrix(orientation, this.#rotation);
    this.origin[0] = position.x;
    this.origin[1] = position.y;
    this.origin[2] = position.z;
    this.#positionVariance = positionVariance;
    this.#angleVariance = angleVariance;
  }

  /** Sets `x`, `y` and `z` only. */
  locate(seen: Vector3D): void {
    const r = this.#rotation;
    let { x, y, z } = seen;
    const half = this.#cutOff;
    if (half > 0) {
      // To first order, the point whose distance and angles are each half a step farther from zero.
      const level = Math.sqrt(x * x + y * y) + 1e-12;
      const longer = 1 + half / (seen.r + 1e-12);
      const left = half * RADIANS_PER_DEGREE * signOf(seen.phi);
      const up = half * RADIANS_PER_DEGREE * signOf(seen.theta);
      const outward = longer - (up * z) / level;
      x = outward * seen.x - left * seen.y;
      y = outward * seen.y + left * seen.x;
      z = longer * z + up * level;
    }
    this.x = this.origin[0]! + r[0]! * x + r[1]! * y + r[2]! * z;
    this.y = this.origin[1]! + r[3]! * x + r[4]! * y + r[5]! * z;
    this.z = this.origin[2]! + r[6]! * x + r[7]! * y + r[8]! * z;
  }

  /** Sets the position and its noise. */
  place(seen: Vector3D): void {
    this.locate(seen);
    this.aim(seen);
  }

  /** Sets only the noise that a point there would have. */
  aim(seen: Vector3D): void {
    const { axes, variances } = this;
    const r = this.#rotation;
    // The tiny term keeps a point on the camera's vertical axis from dividing by 0.
    const levelSquared = seen.x * seen.x + seen.y * seen.y + 1e-12;
    const distanceSquared = levelSquared + seen.z * seen.z;
    const level = Math.sqrt(levelSquared);
    const perDistance = 1 / Math.sqrt(distanceSquared);
    const cosPhi = seen.x / level;
    const sinPhi = seen.y / level;
    const cosTheta = level * perDistance;
    const sinTheta = seen.z * perDistance;
    for (let k = 0; k < 3; k++) {
      const outward = r[3 * k]! * cosPhi + r[3 * k + 1]! * sinPhi;
      axes[k] = outward * cosTheta + r[3 * k + 2]! * sinTheta;
      axes[3 + k] = r[3 * k + 1]! * cosPhi - r[3 * k]! * sinPhi;
      axes[6 + k] = r[3 * k + 2]! * cosTheta - outward * sinTheta;
    }
    const sideways = this.#positionVariance + this.#angleVariance * distanceSquared;
    variances[0] = this.#distanceVariance * distanceSquared + this.#roundingVariance + this.#positionVariance;
    variances[1] = this.#phiVariance * levelSquared + sideways;
    variances[2] = this.#thetaVariance * distanceSquared + sideways;
  }

  /** One element of the last point's covariance; 0, 1, 2 are x, y, z. */
  covariance(i: number, j: number): number {
    const { axes, variances } = this;
    return (
      variances[0]! * axes[i]! * axes[j]! +
      variances[1]! * axes[3 + i]! * axes[3 + j]! +
      variances[2]! * axes[6 + i]! * axes[6 + j]!
    );
  }

  /** The last point with its covariance. The noise across and up is independent enough to treat the height apart. */
  toMeasurement(): Measurement {
    const { x, y, z } = this;
    return {
      x,
      y,
      z,
      xx: this.covariance(0, 0),
      xy: this.covariance(0, 1),
      yy: this.covariance(1, 1),
      zz: this.covariance(2, 2),
    };
  }

  /** Whether every point within `radius` metres of this one is in view, from any pose within three sigmas. */
  mustSee(x: number, y: number, z: number, radius: number): boolean {
    const r = this.#rotation;
    const dx = x - this.origin[0]!;
    const dy = y - this.origin[1]!;
    const dz = z - this.origin[2]!;
    const forward = r[0]! * dx + r[3]! * dy + r[6]! * dz;
    const left = r[1]! * dx + r[4]! * dy + r[7]! * dz;
    const up = r[2]! * dx + r[5]! * dy + r[8]! * dz;
    const level = Math.sqrt(forward * forward + left * left);
    const margin = radius + 3 * Math.sqrt(this.#positionVariance + this.#angleVariance * (level * level + up * up));
    return (
      forward > this.model.nearDistance + margin &&
      forward * this.#sinOfView - Math.abs(left) * this.#cosOfView > margin &&
      level * this.#sinOfView - Math.abs(up) * this.#cosOfView > margin
    );
  }
}
