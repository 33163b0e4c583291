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
  readonly #system = new Float64Array(POSE_SIZE * EQUATION_SIZE);

  /** Starts a new sum. `prior` holds the pose where it is, as far as its sigmas are given. */
  clear({ position = Infinity, tilt = Infinity, heading = Infinity }: PosePrior): void {
    this.#system.fill(0);
    for (let i = 0; i < POSE_SIZE; i++) {
      const sigma = i < 3 ? position : i < 5 ? tilt : heading;
      this.#system[i * EQUATION_SIZE + i] = 1 / (sigma * sigma);
    }
    this.chiSquare = 0;
  }

  /** Adds an equation whose weight is the inverse of its variance. */
  add(equation: Float64Array, weight: number): void {
    const system = this.#system;
    for (let i = 0; i < POSE_SIZE; i++) {
      const factor = weight * equation[i]!;
      for (let j = i; j < EQUATION_SIZE; j++) system[i * EQUATION_SIZE + j]! += factor * equation[j]!;
    }
    this.chiSquare += weight * equation[POSE_SIZE]! * equation[POSE_SIZE]!;
  }

  /** Ends the sum, and makes the rows. */
  reduce(): void {
    this.rank = whitenNormalEquations(this.#system, POSE_SIZE);
    for (let i = 0; i < POSE_SIZE; i++) this.chiSquare -= this.#system[i * EQUATION_SIZE + POSE_SIZE]! ** 2;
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
