import { dot, inv, multiply, transpose } from "mathjs";
import type { FittedValue } from "../report.js";

/** The solution of a linear least-squares problem. */
export interface Solution {
  readonly parameters: number[];
  readonly standardErrors: number[];
  readonly residuals: number[];
}

/** Finds the parameters for which `design · parameters` is nearest to `observed`. It needs more rows than columns. */
export function leastSquares(design: number[][], observed: number[]): Solution {
  const columns = transpose(design);
  const inverse = inv(columns.map((a) => columns.map((b) => dot(a, b))));
  const parameters = multiply<number[]>(
    inverse,
    columns.map((column) => dot(column, observed)),
  );
  const residuals = design.map((row, n) => row.reduce((rest, value, k) => rest - value * parameters[k]!, observed[n]!));
  const variance = dot(residuals, residuals) / (design.length - parameters.length);
  return { parameters, residuals, standardErrors: inverse.map((row, k) => Math.sqrt(variance * row[k]!)) };
}

/** A fit may be this share, or this many of its standard errors, from the standard value. */
const AGREEMENT = { share: 0.05, standardErrors: 3 };

/** Adds a result to a fit's description, and whether it differs from the standard. */
export function withResult(fit: FittedValue, value: number, standardError: number): FittedValue {
  const allowed = Math.max(AGREEMENT.share * fit.standard, AGREEMENT.standardErrors * standardError);
  return { ...fit, value, standardError, differs: Math.abs(value - fit.standard) > allowed };
}
