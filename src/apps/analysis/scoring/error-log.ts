import type { DistanceBand, MetricName, MetricSummary } from "../report.js";
import type { Circumstances } from "./circumstances.js";
import { isMissing, METRICS, MISSING_ERROR } from "./metrics.js";
import { percentile, Samples } from "./statistics.js";
import { type ScoredError, WorstMoments } from "./worst-moments.js";

/** In metres. The last reaches across any field. */
const BAND_EDGES = [0, 1, 2, 4, 6, 9, 12, 16, 20, 25, 30, 40, 60, 100, 1500];

/** The scored errors of one metric, in its unit, and their statistics. */
export class ErrorLog {
  /** With the fixed cost for those without an estimate. */
  readonly errors = new Samples();
  #missing = 0;
  readonly #worst = new WorstMoments();
  readonly #bands = BAND_EDGES.slice(1).map((to, k) => ({ from: BAND_EDGES[k]!, to, errors: new Samples() }));
  readonly #unit: MetricSummary["unit"];

  constructor(metric: MetricName) {
    this.#unit = METRICS[metric].unit;
  }

  /** `distance` is the object's true one from the camera, in metres. */
  add(moment: ScoredError, circumstances: Circumstances, distance?: number): void {
    const cost = moment.error ?? MISSING_ERROR[this.#unit];
    if (moment.error === undefined) this.#missing++;
    this.errors.add(cost);
    this.#worst.add(cost, moment, circumstances);
    if (distance !== undefined) this.#bands.find(({ to }) => distance < to)?.errors.add(cost);
  }

  summarize(reasonIfEmpty: string): MetricSummary {
    const errors = this.errors.sorted();
    if (errors.length === 0) return { unit: this.#unit, n: 0, missing: 0, worst: [], reason: reasonIfEmpty };
    const stated = this.#missing > 0 ? errors.filter((error) => !isMissing(error, this.#unit)) : errors;
    return {
      unit: this.#unit,
      n: errors.length,
      missing: this.#missing,
      mean: errors.reduce((sum, error) => sum + error) / errors.length,
      median: percentile(errors, 0.5),
      p95: percentile(errors, 0.95),
      p99: percentile(errors, 0.99),
      max: percentile(errors, 1),
      stated: stated.length > 0 ? { median: percentile(stated, 0.5), p95: percentile(stated, 0.95) } : undefined,
      worst: this.#worst.list(),
    };
  }

  /** The bands that have samples. */
  byDistance(): DistanceBand[] {
    return this.#bands.flatMap(({ from, to, errors }) => {
      const sorted = errors.sorted();
      const band = { from, to, n: sorted.length, median: percentile(sorted, 0.5), p95: percentile(sorted, 0.95) };
      return band.n > 0 ? [band] : [];
    });
  }
}
