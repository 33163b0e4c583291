import type { Quaternion } from "./quaternion.js";
import type { Triple } from "./vector.js";

/**
 * A 3 x 3 matrix as rows, as mathjs takes it. Covariances are in the square of their value's unit.
 *
 * @category Geometry
 */
export type Matrix3 = readonly [Triple, Triple, Triple];

/** A direction whose sigma would be over 30 units is rounding noise, not a constraint. */
const LEAST_INFORMATION = 1e-3;

/** The matrix with these elements, by row and column. */
export function matrixOf(element: (i: number, j: number) => number): Matrix3 {
  return [
    [element(0, 0), element(0, 1), element(0, 2)],
    [element(1, 0), element(1, 1), element(1, 2)],
    [element(2, 0), element(2, 1), element(2, 2)],
  ];
}

/** Writes the rotation matrix of `q` into `out`, row by row. */
export function writeRotationMatrix(q: Quaternion, out: Float64Array): void {
  const w = q[0];
  const x = q[1];
  const y = q[2];
  const z = q[3];
  out[0] = 1 - 2 * (y * y + z * z);
  out[1] = 2 * (x * y - w * z);
  out[2] = 2 * (x * z + w * y);
  out[3] = 2 * (x * y + w * z);
  out[4] = 1 - 2 * (x * x + z * z);
  out[5] = 2 * (y * z - w * x);
  out[6] = 2 * (x * z - w * y);
  out[7] = 2 * (y * z + w * x);
  out[8] = 1 - 2 * (x * x + y * y);
}

/**
 * Solves normal equations in place. `system` has `size` rows of `size + 1` numbers: the upper triangle of a positive
 * semi-definite matrix A, then b. It becomes U and y with UᵀU = A and Uᵀy = b, so each row is one independent
 * measurement of unit variance. A direction that A does not constrain leaves a row of zeros. Returns the rank.
 */
export function whitenNormalEquations(system: Float64Array, size: number): number {
  const width = size + 1;
  let rank = 0;
  for (let i = 0; i < size; i++) {
    const diagonal = system[i * width + i]!;
    for (let k = 0; k < i; k++) {
      const factor = system[k * width + i]!;
      for (let j = i; j < width; j++) system[i * width + j]! -= factor * system[k * width + j]!;
    }
    const pivot = system[i * width + i]!;
    const scale = pivot > LEAST_INFORMATION + 1e-10 * diagonal ? 1 / Math.sqrt(pivot) : 0;
    for (let j = 0; j < width; j++) system[i * width + j] = j < i ? 0 : system[i * width + j]! * scale;
    if (scale > 0) rank++;
  }
  return rank;
}

/** The x with Ux = y, after {@link whitenNormalEquations}. Unconstrained directions get 0. */
export function solveWhitened(system: Float64Array, size: number): number[] {
  const width = size + 1;
  const solution = new Array<number>(size).fill(0);
  for (let i = size - 1; i >= 0; i--) {
    let rest = system[i * width + size]!;
    for (let j = i + 1; j < size; j++) rest -= system[i * width + j]! * solution[j]!;
    solution[i] = system[i * width + i] === 0 ? 0 : rest / system[i * width + i]!;
  }
  return solution;
}

/**
 * L with L Lᵀ = A, as the rows of a lower triangle. Only that triangle of A is read. Rounding can take a direction's
 * variance to 0 or below, so it keeps a trace of its own. One that has none at all gets a column of zeros.
 */
export function cholesky(matrix: readonly (readonly number[])[]): number[][] {
  const factor: number[][] = [];
  matrix.forEach((elements, i) => {
    const row: number[] = (factor[i] = []);
    for (let j = 0; j <= i; j++) {
      const rest = elements[j]! - row.reduce((sum, value, k) => sum + value * factor[j]![k]!, 0);
      if (j === i) row[j] = Math.sqrt(Math.max(rest, Number.EPSILON * elements[j]!, 0));
      else row[j] = factor[j]![j]! > 0 ? rest / factor[j]![j]! : 0;
    }
  });
  return factor;
}
