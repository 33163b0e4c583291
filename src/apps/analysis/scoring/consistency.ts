import { det, dot, inv, multiply, trace } from "mathjs";
import type { Matrix3 } from "../../../core/geometry/matrix.js";
import type { ConsistencyCheck, ConsistencyName } from "../report.js";
import { percentile, Samples } from "./statistics.js";

/** By dimensions: the squared Mahalanobis distances that hold 50 %, 68.3 % and 95.4 % of Gaussian errors. */
const CHI_SQUARED = {
  1: { half: 0.4549, oneSigma: 1, twoSigma: 4 },
  2: { half: 1.3863, oneSigma: 2.2957, twoSigma: 6.1801 },
  3: { half: 2.366, oneSigma: 3.5267, twoSigma: 8.0249 },
} as const;

/** Each check's label and dimensions, and how far monitor truth can be off in its unit. */
export const CHECKS: Readonly<Record<ConsistencyName, { label: string; dimensions: 1 | 2 | 3; lag: number }>> = {
  headX: { label: "Head x", dimensions: 1, lag: 0.005 },
  headY: { label: "Head y", dimensions: 1, lag: 0.005 },
  headZ: { label: "Head z", dimensions: 1, lag: 0.005 },
  headPosition: { label: "Head position", dimensions: 3, lag: 0.005 },
  headOrientation: { label: "Head orientation", dimensions: 3, lag: 0.3 },
  ballPosition: { label: "Ball position", dimensions: 2, lag: 0.005 },
  ballVelocity: { label: "Ball velocity, moving", dimensions: 2, lag: 0 },
  playerPosition: { label: "Player position", dimensions: 2, lag: 0.005 },
};

const FEWEST_FRAMES = 30;
/** Real errors may be this factor above or below the stated ones. */
const HONEST_RATIO = 1.5;
const FEWEST_WITHIN_TWO_SIGMA = 0.85;
/** The squared distance of an error whose uncertainty is absent, zero or no covariance: far outside, but valid JSON. */
const OUTSIDE = 1e6;

/** What each verdict of {@link verdictOn} means, for a report. */
export const VERDICTS: Readonly<Record<ConsistencyCheck["verdict"], string>> = {
  honest: `Errors are as large as stated, to within a factor of ${HONEST_RATIO}.`,
  cautious: "Errors are much smaller than stated. That is safe, but the estimate is better than it says.",
  overconfident: "Errors are larger than stated. Code that trusts the sigma will be misled.",
  "heavy tails": `Right as a rule, but large errors are too common: under ${100 * FEWEST_WITHIN_TWO_SIGMA} % are within 2 sigma.`,
  "too few frames": `No verdict, as there are fewer than ${FEWEST_FRAMES} errors.`,
  "truth too coarse": "No verdict, as the stated sigma is finer than the monitor's truth (5 mm, 0.3°).",
};

/** Compares errors with the uncertainty that was stated for them. */
export class ConsistencyLog {
  /** Squared Mahalanobis distances of all estimates, how many state a sigma, and how many a finer one than monitor truth. */
  readonly #checks = new Map<ConsistencyName, { distances: Samples; stated: number; tooFine: number }>();

  /** With a standard deviation for each axis of `error`. */
  addSigmas(name: ConsistencyName, error: number[], sigmas: readonly (number | undefined)[]): void {
    const inSigmas = error.map((value, k) => (sigmas[k]! > 0 ? value / sigmas[k]! : NaN));
    this.#add(name, Math.hypot(...inSigmas) ** 2, sigmas[0]);
  }

  /** With a covariance, of which the axes of `error` are used. */
  addCovariance(name: ConsistencyName, error: number[], covariance: Matrix3 | undefined): void {
    if (!covariance) return this.#add(name, NaN, undefined);
    const corner = (size: number): number[][] => covariance.slice(0, size).map((row) => row.slice(0, size));
    const matrix = corner(error.length);
    const isPositiveDefinite = error.every((_, k) => det(corner(k + 1)) > 0);
    const distance = isPositiveDefinite ? dot(error, multiply<number[]>(inv(matrix), error)) : NaN;
    this.#add(name, distance, Math.sqrt(Math.abs(trace(matrix)) / error.length));
  }

  /** The checks for which any estimate stated an uncertainty. */
  summarize(isTruthFromMonitor: boolean): Partial<Record<ConsistencyName, ConsistencyCheck>> {
    const checks = Object.entries(CHECKS).flatMap(([name, { dimensions }]) => {
      const check = this.#checks.get(name as ConsistencyName);
      if (!check?.stated) return [];
      const distances = check.distances.sorted();
      const limits = CHI_SQUARED[dimensions];
      const within = (limit: number): number =>
        (distances.findLastIndex((value) => value <= limit) + 1) / distances.length;
      const figures = {
        n: distances.length,
        withinOneSigma: within(limits.oneSigma),
        withinTwoSigma: within(limits.twoSigma),
        errorRatio: Math.sqrt(percentile(distances, 0.5) / limits.half),
      };
      const isTooFine = isTruthFromMonitor && check.tooFine >= check.stated / 2;
      return [[name, { ...figures, verdict: isTooFine ? "truth too coarse" : verdictOn(figures) }] as const];
    });
    return Object.fromEntries(checks);
  }

  #add(name: ConsistencyName, distance: number, sigma: number | undefined): void {
    if (!this.#checks.has(name)) this.#checks.set(name, { distances: new Samples(), stated: 0, tooFine: 0 });
    const check = this.#checks.get(name)!;
    check.distances.add(distance >= 0 && distance < OUTSIDE ? distance : OUTSIDE);
    if (sigma === undefined) return;
    check.stated++;
    if ((sigma || 0) < CHECKS[name].lag) check.tooFine++;
  }
}

function verdictOn({ n, errorRatio, withinTwoSigma }: Omit<ConsistencyCheck, "verdict">): ConsistencyCheck["verdict"] {
  if (n < FEWEST_FRAMES) return "too few frames";
  if (errorRatio > HONEST_RATIO) return "overconfident";
  if (withinTwoSigma < FEWEST_WITHIN_TWO_SIGMA)
    return errorRatio > Math.sqrt(HONEST_RATIO) ? "overconfident" : "heavy tails";
  return errorRatio < 1 / HONEST_RATIO ? "cautious" : "honest";
}
