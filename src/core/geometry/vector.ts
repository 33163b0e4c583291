import { type ErrorCode, PitchsightError } from "../errors/pitchsight-error.js";
import { cosDegrees, DEGREES_PER_RADIAN, sinDegrees } from "./angles.js";
import type { Frame } from "./frame.js";

/**
 * `[x, y, z]`, in the unit and frame of the value that it stands for.
 *
 * @category Geometry
 */
export type Triple = readonly [x: number, y: number, z: number];

/**
 * A point in frame `F`, in metres: a {@link Vector3D}, `[x, y, z]`, or `[x, y]` on the ground.
 *
 * @category Geometry
 */
export type PointInput<F extends Frame = Frame> = Vector3D<F> | Triple | readonly [x: number, y: number];

/**
 * A {@link Vector3D} as JSON. One that was built from polar values also carries those (metres and degrees).
 *
 * @category Geometry
 */
export interface Vector3DJson {
  x: number;
  y: number;
  z: number;
  r?: number;
  phi?: number;
  theta?: number;
}

/**
 * An immutable point or direction in frame `F`: x forward, y left, z up. Positions are in metres, angles in degrees.
 *
 * @example
 * ```ts
 * const seen = Vector3D.spherical(2, 30, 0);
 * seen.phi; // exactly 30
 * seen.distanceTo(Vector3D.cartesian(0, 1, 0)); // 1.732
 * ```
 * @category Geometry
 */
export class Vector3D<F extends Frame = Frame> {
  /** Carries the frame for the type checker. It has no value at run time. */
  declare readonly frameTag?: F;
  // `declare` keeps V8 from starting the fields as undefined, which would slow every read of them.
  /** Forward. */
  declare readonly x: number;
  /** Left. */
  declare readonly y: number;
  /** Up. */
  declare readonly z: number;

  protected constructor(x: number, y: number, z: number) {
    this.x = x;
    this.y = y;
    this.z = z;
  }

  /** From coordinates: forward, left, up. */
  static cartesian<F extends Frame = never>(x: number, y: number, z: number): Vector3D<F> {
    return new Vector3D<F>(x, y, z);
  }

  /** From a distance, a horizontal angle (degrees, positive left) and an elevation (degrees), which it keeps exactly. */
  static spherical<F extends Frame = never>(r: number, phi: number, theta: number): Vector3D<F> {
    return new PolarVector<F>(r, phi, theta);
  }

  /** From `[x, y, z]`, or from `[x, y]` with z = 0. A vector is returned as it is. */
  static from<F extends Frame = never>(value: PointInput<F>): Vector3D<F> {
    return value instanceof Vector3D ? value : new Vector3D<F>(value[0], value[1], value[2] ?? 0);
  }

  /** Length. */
  get r(): number {
    return Math.sqrt(this.x * this.x + this.y * this.y + this.z * this.z);
  }

  /** Horizontal angle in degrees, positive to the left, -180 to 180. */
  get phi(): number {
    return Math.atan2(this.y, this.x) * DEGREES_PER_RADIAN;
  }

  /** Elevation in degrees, positive up, -90 to 90. */
  get theta(): number {
    return Math.atan2(this.z, Math.sqrt(this.x * this.x + this.y * this.y)) * DEGREES_PER_RADIAN;
  }

  /** The sum with a vector of the same frame. */
  plus<V extends Vector3D>(this: V, other: V): V {
    return new Vector3D(this.x + other.x, this.y + other.y, this.z + other.z) as V;
  }

  /** This vector less one of the same frame. */
  minus<V extends Vector3D>(this: V, other: V): V {
    return new Vector3D(this.x - other.x, this.y - other.y, this.z - other.z) as V;
  }

  /** Every coordinate multiplied by `factor`. */
  times(factor: number): Vector3D<F> {
    return new Vector3D<F>(this.x * factor, this.y * factor, this.z * factor);
  }

  /** The dot product with a vector of the same frame. */
  dot<V extends Vector3D>(this: V, other: V): number {
    return this.x * other.x + this.y * other.y + this.z * other.z;
  }

  /** The right-handed cross product with a vector of the same frame. */
  cross<V extends Vector3D>(this: V, other: V): V {
    const { x, y, z } = this;
    return new Vector3D(y * other.z - z * other.y, z * other.x - x * other.z, x * other.y - y * other.x) as V;
  }

  /** The 3D distance to a point of the same frame. */
  distanceTo<V extends Vector3D>(this: V, other: V): number {
    const dx = this.x - other.x;
    const dy = this.y - other.y;
    const dz = this.z - other.z;
    return Math.sqrt(dx * dx + dy * dy + dz * dz);
  }

  /** Whether every coordinate is a finite number. */
  isFinite(): boolean {
    return Number.isFinite(this.x) && Number.isFinite(this.y) && Number.isFinite(this.z);
  }

  /** `[x, y, z]`, as mathjs takes it. */
  toArray(): [x: number, y: number, z: number] {
    return [this.x, this.y, this.z];
  }

  /** The coordinates, and the polar values if it was built from those. */
  toJSON(): Vector3DJson {
    return { x: this.x, y: this.y, z: this.z };
  }

  /** `(x, y, z)` with three decimals. */
  toString(): string {
    return `(${this.x.toFixed(3)}, ${this.y.toFixed(3)}, ${this.z.toFixed(3)})`;
  }
}

/** Keeps the values that it was built from. As a class of its own it has room for them, which saves an allocation. */
class PolarVector<F extends Frame> extends Vector3D<F> {
  declare private readonly exactR: number;
  declare private readonly exactPhi: number;
  declare private readonly exactTheta: number;

  constructor(r: number, phi: number, theta: number) {
    const level = r * cosDegrees(theta);
    super(level * cosDegrees(phi), level * sinDegrees(phi), r * sinDegrees(theta));
    this.exactR = r;
    this.exactPhi = phi;
    this.exactTheta = theta;
  }

  override get r(): number {
    return this.exactR;
  }

  override get phi(): number {
    return this.exactPhi;
  }

  override get theta(): number {
    return this.exactTheta;
  }

  override toJSON(): Vector3DJson {
    return { r: this.r, phi: this.phi, theta: this.theta, ...super.toJSON() };
  }
}

/** Checks a point from a caller: gives it as a vector, or throws `code` unless it is finite. `call` names the method. */
export function toVector<F extends Frame>(
  point: PointInput<F>,
  call: string,
  code: ErrorCode = "INVALID_DATA",
): Vector3D<F> {
  const given: unknown = point;
  const isPoint = given instanceof Vector3D || (Array.isArray(given) && (given.length === 2 || given.length === 3));
  const vector = isPoint ? Vector3D.from(point) : undefined;
  if (vector?.isFinite()) return vector;
  const hint = given === undefined ? " It got undefined: check first that the object is seen or known." : "";
  throw new PitchsightError(code, `${call} needs a Vector3D of finite numbers, [x, y] or [x, y, z].${hint}`);
}

/** The origin, or no motion, in any frame. */
export const ZERO = Vector3D.cartesian(0, 0, 0);
/** The unit vector along +z, in any frame. */
export const UP = Vector3D.cartesian(0, 0, 1);
