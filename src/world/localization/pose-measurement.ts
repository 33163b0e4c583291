import { solveWhitened, whitenNormalEquations } from "../../core/geometry/matrix.js";
import { Pose } from "../../core/geometry/pose.js";
import { conjugate, fromRotationVector, multiply, toRotationVector } from "../../core/geometry/quaternion.js";
import { Vector3D } from "../../core/geometry/vector.js";
import { UNSET } from "../unset.js";
import { RESIDUAL_GATE } from "./tuning.js";

/** The unknowns: a shift of the camera (metres) and a small turn about it (radians), both in the team frame. */
export const POSE_SIZE = 6;
/** An equation holds a coefficient for each unknown, and then its value. */
export const EQUATION_SIZE = POSE_SIZE + 1;

/** One scalar measurement of unit variance: `shift · Δposition + turn · Δorientation = innovation`. */
export interface MeasurementRow {
  readonly shift: Vector3D<"team">;
  readonly turn: Vector3D<"team">;
  readonly innovation: number;
}

/** Starts `row` as the equation of a point at `arm` from the camera, along axis `k` of `axes`. Its value is left to set. */
export function writeJacobian(
  row: Float64Array,
  axes: Float64Array,
  k: number,
  armX: number,
  armY: number,
  armZ: number,
): void {
  const ax = (row[0] = axes[3 * k]!);
  const ay = (row[1] = axes[3 * k + 1]!);
  const az = (row[2] = axes[3 * k + 2]!);
  row[3] = armY * az - armZ * ay;
  row[4] = armZ * ax - armX * az;
  row[5] = armX * ay - armY * ax;
}

/** Sigmas of a camera's pose, in metres and radians. One that is left out is unbounded. */
export interface PosePrior {
  readonly position?: number;
  readonly tilt?: number;
  readonly heading?: number;
}

/**
 * Any number of weighted linear equations in the camera's pose, reduced to six independent rows that hold the same
 * information: the Cholesky factor of their normal equations. A reused scratch object.
 */
export class PoseMeasurement {
  /** How many of the rows say anything. The others are 0. */
  rank = 0;
  /** The weighted sum of squared residuals that the best pose leaves. */
  chiSquare = UNSET;
  /** The normal equations, their squared values, and the rows that they reduce to. */
  readonly #sums = new Float64Array(POSE_SIZE * EQUATION_SIZE);
  #squares = UNSET;
  readonly #system = new Float64Array(POSE_SIZE * EQUATION_SIZE);

  /** Starts a new sum. */
  clear(): void {
    this.#sums.fill(0);
    this.#squares = 0;
  }

  /** Adds an equation whose weight is the inverse of its variance. Written out, it is three times as fast as a loop. */
  // prettier-ignore
  add(equation: Float64Array, weight: number): void {
    const s = this.#sums;
    const a = equation[0]!, b = equation[1]!, c = equation[2]!, d = equation[3]!, e = equation[4]!, f = equation[5]!;
    const value = equation[6]!;
    const wa = weight * a, wb = weight * b, wc = weight * c, wd = weight * d, we = weight * e, wf = weight * f;
    s[0]! += wa * a; s[1]! += wa * b; s[2]! += wa * c; s[3]! += wa * d; s[4]! += wa * e; s[5]! += wa * f; s[6]! += wa * value;
    s[8]! += wb * b; s[9]! += wb * c; s[10]! += wb * d; s[11]! += wb * e; s[12]! += wb * f; s[13]! += wb * value;
    s[16]! += wc * c; s[17]! += wc * d; s[18]! += wc * e; s[19]! += wc * f; s[20]! += wc * value;
    s[24]! += wd * d; s[25]! += wd * e; s[26]! += wd * f; s[27]! += wd * value;
    s[32]! += we * e; s[33]! += we * f; s[34]! += we * value;
    s[40]! += wf * f; s[41]! += wf * value;
    this.#squares += weight * value * value;
  }

  /** Makes the rows of the sum so far. `prior` holds the pose where it is, as far as its sigmas are given. */
  reduce(prior?: PosePrior): void {
    const system = this.#system;
    system.set(this.#sums);
    for (let i = 0; prior && i < POSE_SIZE; i++) {
      const sigma = (i < 3 ? prior.position : i < 5 ? prior.tilt : prior.heading) ?? Infinity;
      system[i * EQUATION_SIZE + i]! += 1 / (sigma * sigma);
    }
    this.rank = whitenNormalEquations(system, POSE_SIZE);
    this.chiSquare = this.#squares;
    for (let i = 0; i < POSE_SIZE; i++) this.chiSquare -= system[i * EQUATION_SIZE + POSE_SIZE]! ** 2;
  }

  /** Whether chance explains {@link chiSquare}, at so many degrees of freedom. */
  leavesOnlyNoise(freedom: number): boolean {
    return this.chiSquare <= freedom + RESIDUAL_GATE.sigmas * Math.sqrt(2 * freedom) + RESIDUAL_GATE.tail;
  }

  /** Row `k` of {@link POSE_SIZE}. */
  row(k: number): MeasurementRow {
    const system = this.#system;
    const at = k * EQUATION_SIZE;
    return {
      shift: Vector3D.cartesian(system[at]!, system[at + 1]!, system[at + 2]!),
      turn: Vector3D.cartesian(system[at + 3]!, system[at + 4]!, system[at + 5]!),
      innovation: system[at + POSE_SIZE]!,
    };
  }

  /** Restates rows that were made at the pose `from` in the shift and turn from the pose `to`. */
  rebase(from: Pose<"team">, to: Pose<"team">): void {
    const turn = toRotationVector(multiply(from.orientation, conjugate(to.orientation)));
    const shift = from.position.minus(to.position);
    for (let k = 0; k < POSE_SIZE; k++) {
      const row = this.row(k);
      this.#system[k * EQUATION_SIZE + POSE_SIZE]! += row.shift.dot(shift) + row.turn.dot(turn);
    }
  }

  /** One Gauss-Newton step from the pose that the equations were made at. */
  improve(camera: Pose): Pose<"team", "camera"> {
    const [x, y, z, aboutX, aboutY, aboutZ] = solveWhitened(this.#system, POSE_SIZE);
    const orientation = multiply(fromRotationVector(aboutX!, aboutY!, aboutZ!), camera.orientation);
    return new Pose(
      Vector3D.cartesian(camera.position.x + x!, camera.position.y + y!, camera.position.z + z!),
      orientation,
    );
  }
}
