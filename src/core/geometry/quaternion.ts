import { RADIANS_PER_DEGREE } from "./angles.js";
import { type Triple, Vector3D } from "./vector.js";

/**
 * A rotation as a unit quaternion, `[w, x, y, z]`.
 *
 * @category Geometry
 */
export type Quaternion = readonly [w: number, x: number, y: number, z: number];

/** No rotation. */
export const IDENTITY: Quaternion = [1, 0, 0, 0];

/** The rotation `b`, then `a`. */
export function multiply(a: Quaternion, b: Quaternion): Quaternion {
  return [
    a[0] * b[0] - a[1] * b[1] - a[2] * b[2] - a[3] * b[3],
    a[0] * b[1] + a[1] * b[0] + a[2] * b[3] - a[3] * b[2],
    a[0] * b[2] - a[1] * b[3] + a[2] * b[0] + a[3] * b[1],
    a[0] * b[3] + a[1] * b[2] - a[2] * b[1] + a[3] * b[0],
  ];
}

/** The opposite rotation. */
export function conjugate(q: Quaternion): Quaternion {
  return [q[0], -q[1], -q[2], -q[3]];
}

/** `q` at unit length. */
export function normalize(q: Quaternion): Quaternion {
  const length = Math.sqrt(q[0] * q[0] + q[1] * q[1] + q[2] * q[2] + q[3] * q[3]);
  return [q[0] / length, q[1] / length, q[2] / length, q[3] / length];
}

/** A right-handed turn about a unit axis. */
export function fromAxisAngle(axis: Triple, radians: number): Quaternion {
  const sine = Math.sin(radians / 2);
  return [Math.cos(radians / 2), axis[0] * sine, axis[1] * sine, axis[2] * sine];
}

/** A turn about (x, y, z) by that vector's length in radians. */
export function fromRotationVector(x: number, y: number, z: number): Quaternion {
  const radians = Math.sqrt(x * x + y * y + z * z);
  const scale = radians < 1e-9 ? 0.5 : Math.sin(radians / 2) / radians;
  return [Math.cos(radians / 2), x * scale, y * scale, z * scale];
}

/** The rotation that takes the x, y and z axes to these orthonormal vectors. */
export function fromAxes(x: Triple, y: Triple, z: Triple): Quaternion {
  // Each candidate is the quaternion times one of its own components. The largest is the best conditioned.
  const trace = x[0] + y[1] + z[2];
  if (trace > 0) return normalize([1 + trace, y[2] - z[1], z[0] - x[2], x[1] - y[0]]);
  if (x[0] > y[1] && x[0] > z[2]) return normalize([y[2] - z[1], 1 + 2 * x[0] - trace, y[0] + x[1], z[0] + x[2]]);
  if (y[1] > z[2]) return normalize([z[0] - x[2], y[0] + x[1], 1 + 2 * y[1] - trace, z[1] + y[2]]);
  return normalize([x[1] - y[0], z[0] + x[2], z[1] + y[2], 1 + 2 * z[2] - trace]);
}

/** The angle of the rotation from `a` to `b`, 0 to π. */
export function radiansBetween(a: Quaternion, b: Quaternion): number {
  const turn = multiply(conjugate(a), b);
  return 2 * Math.atan2(Math.hypot(turn[1], turn[2], turn[3]), Math.abs(turn[0]));
}

/** `v` turned by `q`, or with a `sense` of -1 turned back. The caller knows the frame of the result. */
export function rotate(q: Quaternion, v: Vector3D, sense: 1 | -1 = 1): Vector3D<never> {
  const w = sense * q[0];
  const tx = 2 * (q[2] * v.z - q[3] * v.y);
  const ty = 2 * (q[3] * v.x - q[1] * v.z);
  const tz = 2 * (q[1] * v.y - q[2] * v.x);
  return Vector3D.cartesian(
    v.x + w * tx + q[2] * tz - q[3] * ty,
    v.y + w * ty + q[3] * tx - q[1] * tz,
    v.z + w * tz + q[1] * ty - q[2] * tx,
  );
}

/** The inverse of {@link fromRotationVector}: the axis times the angle in radians, the shorter way round. */
export function toRotationVector([w, x, y, z]: Quaternion): Vector3D<never> {
  const sine = Math.sqrt(x * x + y * y + z * z);
  const scale = sine > 0 ? (2 * Math.atan(sine / w)) / sine : 0;
  return Vector3D.cartesian(scale * x, scale * y, scale * z);
}

/** Turned to `heading`, then pitched forward, then rolled to the right. Degrees. */
export function fromAngles(heading: number, pitch: number, roll: number): Quaternion {
  const about = (axis: Triple, degrees: number): Quaternion => fromAxisAngle(axis, degrees * RADIANS_PER_DEGREE);
  return multiply(about([0, 0, 1], heading), multiply(about([0, 1, 0], pitch), about([1, 0, 0], roll)));
}
