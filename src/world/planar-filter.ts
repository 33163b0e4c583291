import { UNSET } from "./unset.js";

/** A measured point or velocity in the team frame: the covariance along the ground, and the vertical variance apart. */
export interface Measurement {
  readonly x: number;
  readonly y: number;
  readonly z: number;
  readonly xx: number;
  readonly xy: number;
  readonly yy: number;
  readonly zz: number;
}

/**
 * A Kalman filter in the ground plane, with the state (x, y, u, v) in metres and m/s. A field named by two of those
 * letters is an element of the covariance P. It measures the position, so H = [I 0]. The matrix algebra is written out
 * in scalars, because dozens of these run in every cycle; docs/estimation.md has the equations.
 */
export class PlanarFilter {
  x = UNSET;
  y = UNSET;
  u = UNSET;
  v = UNSET;
  xx = UNSET;
  xy = UNSET;
  yy = UNSET;
  xu = UNSET;
  xv = UNSET;
  yu = UNSET;
  yv = UNSET;
  uu = UNSET;
  uv = UNSET;
  vv = UNSET;

  /** Starts at a measured position, with a measured velocity. */
  start(position: Measurement, velocity: Measurement): void {
    this.x = position.x;
    this.y = position.y;
    this.xx = position.xx;
    this.xy = position.xy;
    this.yy = position.yy;
    this.u = velocity.x;
    this.v = velocity.y;
    this.uu = velocity.xx;
    this.uv = velocity.xy;
    this.vv = velocity.yy;
    this.xu = this.xv = this.yu = this.yv = 0;
  }

  /** Takes another filter's state and covariance. */
  copyPlane(other: PlanarFilter): void {
    this.x = other.x;
    this.y = other.y;
    this.u = other.u;
    this.v = other.v;
    this.xx = other.xx;
    this.xy = other.xy;
    this.yy = other.yy;
    this.xu = other.xu;
    this.xv = other.xv;
    this.yu = other.yu;
    this.yv = other.yv;
    this.uu = other.uu;
    this.uv = other.uv;
    this.vv = other.vv;
  }

  /** Becomes the Gaussian with the mean and covariance of a mixture in which `other` has this share. */
  merge(other: PlanarFilter, share: number): void {
    const dx = other.x - this.x;
    const dy = other.y - this.y;
    const du = other.u - this.u;
    const dv = other.v - this.v;
    const kept = 1 - share;
    this.x += share * dx;
    this.y += share * dy;
    this.u += share * du;
    this.v += share * dv;
    this.xx = kept * (this.xx + share * dx * dx) + share * other.xx;
    this.xy = kept * (this.xy + share * dx * dy) + share * other.xy;
    this.yy = kept * (this.yy + share * dy * dy) + share * other.yy;
    this.xu = kept * (this.xu + share * dx * du) + share * other.xu;
    this.xv = kept * (this.xv + share * dx * dv) + share * other.xv;
    this.yu = kept * (this.yu + share * dy * du) + share * other.yu;
    this.yv = kept * (this.yv + share * dy * dv) + share * other.yv;
    this.uu = kept * (this.uu + share * du * du) + share * other.uu;
    this.uv = kept * (this.uv + share * du * dv) + share * other.uv;
    this.vv = kept * (this.vv + share * dv * dv) + share * other.vv;
  }

  /** x ← F x and P ← F P Fᵀ, with F = [I, travel·I; 0, decay·I]. `travel` is in seconds. */
  predict(decay: number, travel: number): void {
    this.x += travel * this.u;
    this.y += travel * this.v;
    this.u *= decay;
    this.v *= decay;
    this.predictCovariance(decay, travel);
  }

  /** P ← F P Fᵀ alone, for a state that a nonlinear model moves. */
  predictCovariance(decay: number, travel: number): void {
    const { uu, uv, vv } = this;
    this.xx += travel * (2 * this.xu + travel * uu);
    this.xy += travel * (this.xv + this.yu + travel * uv);
    this.yy += travel * (2 * this.yv + travel * vv);
    this.xu = decay * (this.xu + travel * uu);
    this.xv = decay * (this.xv + travel * uv);
    this.yu = decay * (this.yu + travel * uv);
    this.yv = decay * (this.yv + travel * vv);
    this.uu = decay * decay * uu;
    this.uv = decay * decay * uv;
    this.vv = decay * decay * vv;
  }

  /** P ← P + Q, with the process noise Q = [position·I, cross·I; cross·I, velocity·I]. */
  addProcessNoise(position: number, cross: number, velocity: number): void {
    this.xx += position;
    this.yy += position;
    this.xu += cross;
    this.yv += cross;
    this.uu += velocity;
    this.vv += velocity;
  }

  /** Adds what the position's covariance lacks to be as large as a measurement's, by their traces. */
  raiseTo(floor: Measurement): void {
    const share = 1 - (this.xx + this.yy) / (floor.xx + floor.yy);
    if (!(share > 0)) return;
    this.xx += share * floor.xx;
    this.xy += share * floor.xy;
    this.yy += share * floor.yy;
  }

  /** P ← factor · P. */
  inflate(factor: number): void {
    for (const element of ["xx", "xy", "yy", "xu", "xv", "yu", "yv", "uu", "uv", "vv"] as const)
      this[element] *= factor;
  }

  /** The squared Mahalanobis distance νᵀ S⁻¹ ν, with the innovation ν = z − H x and its covariance S = H P Hᵀ + R. */
  squaredMahalanobis(z: Measurement): number {
    return squaredMahalanobis(z.x - this.x, z.y - this.y, this.xx + z.xx, this.xy + z.xy, this.yy + z.yy);
  }

  /** The probability density of a measurement, per m². */
  likelihood(z: Measurement): number {
    const determinant = (this.xx + z.xx) * (this.yy + z.yy) - (this.xy + z.xy) ** 2;
    return Math.exp(-this.squaredMahalanobis(z) / 2) / (2 * Math.PI * Math.sqrt(determinant));
  }

  /** x ← x + K ν and P ← P − K H P, with the Kalman gain K = P Hᵀ S⁻¹. */
  update(z: Measurement): void {
    const { xx, xy, yy, xu, xv, yu, yv } = this;
    // S⁻¹ = [a b; b c].
    const perDeterminant = 1 / ((xx + z.xx) * (yy + z.yy) - (xy + z.xy) * (xy + z.xy));
    const a = (yy + z.yy) * perDeterminant;
    const b = -(xy + z.xy) * perDeterminant;
    const c = (xx + z.xx) * perDeterminant;
    const dx = z.x - this.x;
    const dy = z.y - this.y;
    // K, row by row.
    const x1 = xx * a + xy * b;
    const x2 = xx * b + xy * c;
    const y1 = xy * a + yy * b;
    const y2 = xy * b + yy * c;
    const u1 = xu * a + yu * b;
    const u2 = xu * b + yu * c;
    const v1 = xv * a + yv * b;
    const v2 = xv * b + yv * c;
    this.x += x1 * dx + x2 * dy;
    this.y += y1 * dx + y2 * dy;
    this.u += u1 * dx + u2 * dy;
    this.v += v1 * dx + v2 * dy;
    this.xx -= x1 * xx + x2 * xy;
    this.xy -= x1 * xy + x2 * yy;
    this.yy -= y1 * xy + y2 * yy;
    this.xu -= x1 * xu + x2 * yu;
    this.xv -= x1 * xv + x2 * yv;
    this.yu -= y1 * xu + y2 * yu;
    this.yv -= y1 * xv + y2 * yv;
    this.uu -= u1 * xu + u2 * yu;
    this.uv -= u1 * xv + u2 * yv;
    this.vv -= v1 * xv + v2 * yv;
  }
}

/** dᵀ S⁻¹ d for d = (dx, dy) and S = [xx xy; xy yy]. */
export function squaredMahalanobis(dx: number, dy: number, xx: number, xy: number, yy: number): number {
  return (yy * dx * dx - 2 * xy * dx * dy + xx * dy * dy) / (xx * yy - xy * xy);
}

/** A velocity of zero, give or take `sigma` m/s along the ground and `climbSigma` upward. */
export function standstill(sigma: number, climbSigma = 0): Measurement {
  return { x: 0, y: 0, z: 0, xx: sigma * sigma, xy: 0, yy: sigma * sigma, zz: climbSigma * climbSigma };
}
