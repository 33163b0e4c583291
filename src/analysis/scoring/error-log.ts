import { mean } from "mathjs";
import { METRIC_NAMES, METRICS, MISSING_ERROR } from "./metrics.js";
import type { DistanceBand, MetricName, MetricSummary, WorstMoment } from "../report.js";

/** One scored error, in its metric's unit. */
export interface ErrorSample {
  /** Not finite if there was no estimate. */
  readonly error: number;
  /** The recording's place in the report. */
  readonly recording: number;
  readonly time: number;
  readonly gameTime: number | undefined;
  /** The object's true distance from the camera, in metres. */
  readonly distance?: number;
  readonly player?: string;
}

/** In metres. */
const BAND_EDGES = [0, 1, 2, 4, 6, 9, 12, 16, 20, 25, 30, 40, 60, 100, 1500];
const WORST_MOMENTS = 5;
/** Errors within this many seconds of a worse one belong to the same moment. */
const MOMENT_SECONDS = 1;

/** The value at or below which `share` of `sorted` lies. It is always one of the values. */
export function percentile(sorted: readonly number[], share: number): number {
  return sorted[Math.floor(share * (sorted.length - 1))]!;
}

/** Every scored error of a report, and their statistics. */
export class ErrorLog {
  ghostPlayers = 0;
  readonly #samples = new Map<MetricName, ErrorSample[]>(METRIC_NAMES.map((name) => [name, []]));

  add(metric: MetricName, sample: ErrorSample): void {
    this.#samples.get(metric)!.push(sample);
  }

  samplesOf(metric: MetricName): readonly ErrorSample[] {
    return this.#samples.get(metric)!;
  }

  /** The errors in ascending order, with the fixed cost for those without an estimate. */
  sorted(metric: MetricName, samples = this.samplesOf(metric)): number[] {
    return [...Float64Array.from(samples, (sample) => costOf(metric, sample)).sort()];
  }

  /** `paths` are the recordings', in the report's order. */
  summarize(metric: MetricName, paths: readonly string[], reasonIfEmpty: string): MetricSummary {
    const { unit } = METRICS[metric];
    const errors = this.sorted(metric);
    if (errors.length === 0) return { unit, n: 0, missing: 0, worst: [], reason: reasonIfEmpty };
    return {
      unit,
      n: errors.length,
      missing: this.samplesOf(metric).filter(({ error }) => !Number.isFinite(error)).length,
      mean: mean(errors),
      median: percentile(errors, 0.5),
      p95: percentile(errors, 0.95),
      p99: percentile(errors, 0.99),
      max: percentile(errors, 1),
      worst: this.#worst(metric, paths),
    };
  }

  /** The bands that have samples. */
  byDistance(metric: MetricName): DistanceBand[] {
    return BAND_EDGES.slice(1).flatMap((to, k) => {
      const from = BAND_EDGES[k]!;
      const inBand = this.samplesOf(metric).filter(({ distance }) => distance! >= from && distance! < to);
      const errors = this.sorted(metric, inBand);
      const band = { from, to, n: errors.length, median: percentile(errors, 0.5), p95: percentile(errors, 0.95) };
      return band.n > 0 ? [band] : [];
    });
  }

  #worst(metric: MetricName, paths: readonly string[]): WorstMoment[] {
    const worst: ErrorSample[] = [];
    for (const sample of this.samplesOf(metric).toSorted((a, b) => costOf(metric, b) - costOf(metric, a))) {
      const isNear = ({ recording, time }: ErrorSample): boolean =>
        recording === sample.recording && Math.abs(time - sample.time) < MOMENT_SECONDS;
      if (!worst.some(isNear) && worst.push(sample) === WORST_MOMENTS) break;
    }
    return worst.map(({ error, recording, time, gameTime, player }) => ({
      error: Number.isFinite(error) ? error : undefined,
      recording: paths[recording]!,
      time,
      gameTime,
      player,
    }));
  }
}

/** A sample's error, or the fixed cost of having no estimate. */
export function costOf(metric: MetricName, { error }: ErrorSample): number {
  return Number.isFinite(error) ? error : MISSING_ERROR[METRICS[metric].unit];
}
