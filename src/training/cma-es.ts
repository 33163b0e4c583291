// The (μ/μ_w, λ) covariance matrix adaptation evolution strategy, with the textbook's default constants.
// It samples through the Cholesky factor A of C, so A⁻¹ stands where the textbook has C^(-1/2).
import { cholesky } from "../core/geometry/matrix.js";

type Vector = readonly number[];

/** The search distribution N(mean, sigma² · covariance) and its two evolution paths. It is plain JSON. */
export interface CmaState {
  readonly generation: number;
  readonly mean: Vector;
  readonly sigma: number;
  readonly covariance: readonly Vector[];
  readonly sigmaPath: Vector;
  readonly covariancePath: Vector;
}

/** A candidate: z is standard normal, y = A · z, and x = mean + sigma · y. */
export interface Sample {
  readonly x: Vector;
  readonly y: Vector;
  readonly z: Vector;
}

/** The standard normal distribution in `n` dimensions. */
export function initialState(n: number): CmaState {
  const zeros = Array.from({ length: n }, () => 0);
  const covariance = zeros.map((_, i) => zeros.with(i, 1));
  return { generation: 0, mean: zeros, sigma: 1, covariance, sigmaPath: zeros, covariancePath: zeros };
}

/** The usual number of candidates per generation in `n` dimensions. */
export function defaultPopulation(n: number): number {
  return 4 + Math.floor(3 * Math.log(n));
}

/** Draws a generation. `gaussian` gives standard normal numbers. */
export function sample({ mean, sigma, covariance }: CmaState, population: number, gaussian: () => number): Sample[] {
  const factor = cholesky(covariance);
  return Array.from({ length: population }, () => {
    const z = mean.map(() => gaussian());
    const y = factor.map((row) => dot(row, z));
    return { x: mean.map((value, i) => value + sigma * y[i]!), y, z };
  });
}

/** The next distribution, from a generation sorted best first. */
export function update(state: CmaState, ranked: readonly Sample[]): CmaState {
  const n = state.mean.length;
  const generation = state.generation + 1;
  const { weights, muEff, cSigma, dSigma, cC, c1, cMu, expectedNorm } = constants(n, ranked.length);
  const weighted = (term: (sample: Sample) => number): number =>
    weights.reduce((sum, weight, k) => sum + weight * term(ranked[k]!), 0);
  const step = state.mean.map((_, i) => weighted(({ y }) => y[i]!));

  // p ← (1 - c) · p + √(c · (2 - c) · μ_eff) · step
  const follow = (path: Vector, c: number, move: (i: number) => number): Vector =>
    path.map((value, i) => (1 - c) * value + Math.sqrt(c * (2 - c) * muEff) * move(i));
  const sigmaPath = follow(state.sigmaPath, cSigma, (i) => weighted(({ z }) => z[i]!));
  const pathRatio = Math.sqrt(dot(sigmaPath, sigmaPath)) / expectedNorm;
  // While sigma is far too small, the long path must not stretch the covariance as well.
  const isStalled = pathRatio / Math.sqrt(1 - (1 - cSigma) ** (2 * generation)) >= 1.4 + 2 / (n + 1);
  const covariancePath = follow(state.covariancePath, cC, (i) => (isStalled ? 0 : step[i]!));

  // C ← (1 - c₁ - c_μ) · C + c₁ · p_c · p_cᵀ + c_μ · Σ w · y · yᵀ
  const kept = 1 - c1 - cMu + (isStalled ? c1 * cC * (2 - cC) : 0);
  const covariance = state.covariance.map((row, i) =>
    row.map(
      (value, j) =>
        kept * value + c1 * covariancePath[i]! * covariancePath[j]! + cMu * weighted(({ y }) => y[i]! * y[j]!),
    ),
  );
  return {
    generation,
    mean: state.mean.map((value, i) => value + state.sigma * step[i]!),
    sigma: state.sigma * Math.exp((cSigma / dSigma) * (pathRatio - 1)),
    covariance,
    sigmaPath,
    covariancePath,
  };
}

interface Constants {
  /** Of the better half, summing to 1. */
  weights: Vector;
  /** The effective number of parents. */
  muEff: number;
  /** Learning rate and damping of the step size. */
  cSigma: number;
  dSigma: number;
  /** Learning rates of the covariance path, the rank-one update and the rank-μ update. */
  cC: number;
  c1: number;
  cMu: number;
  /** Of a standard normal vector. */
  expectedNorm: number;
}

function constants(n: number, population: number): Constants {
  const raw = Array.from({ length: Math.floor(population / 2) }, (_, k) => Math.log((population + 1) / 2 / (k + 1)));
  const total = raw.reduce((sum, weight) => sum + weight);
  const weights = raw.map((weight) => weight / total);
  const muEff = 1 / dot(weights, weights);
  const cSigma = (muEff + 2) / (n + muEff + 5);
  const c1 = 2 / ((n + 1.3) ** 2 + muEff);
  return {
    weights,
    muEff,
    cSigma,
    dSigma: 1 + cSigma + 2 * Math.max(0, Math.sqrt((muEff - 1) / (n + 1)) - 1),
    cC: (4 + muEff / n) / (n + 4 + (2 * muEff) / n),
    c1,
    cMu: Math.min(1 - c1, (2 * (muEff - 2 + 1 / muEff)) / ((n + 2) ** 2 + muEff)),
    expectedNorm: Math.sqrt(n) * (1 - 1 / (4 * n) + 1 / (21 * n * n)),
  };
}

/** Over the length of `a`, which may be the shorter. */
function dot(a: Vector, b: Vector): number {
  return a.reduce((sum, value, i) => sum + value * b[i]!, 0);
}
