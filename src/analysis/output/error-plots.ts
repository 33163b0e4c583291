import { basename } from "node:path";
import { costOf, type ErrorLog, percentile } from "../scoring/error-log.js";
import { METRICS, SHOWN_AS } from "../scoring/metrics.js";
import type { MetricName, Plot, Report, ScoredRecording } from "../report.js";

const TIMELINE_POINTS = 400;
/** Two images, so that every point has one even with monitor truth. */
const SHORTEST_POINT_SECONDS = 0.12;
/** A log axis needs a floor. */
const SMALLEST_SHOWN = { m: 2e-5, deg: 2e-4, "m/s": 2e-5 };
const PERCENTILES = Array.from({ length: 199 }, (_, k) => (k + 1) / 2);
const POSITIONS = ["headPosition", "ballPosition", "playerPosition"] as const;

function shown(metric: MetricName, error: number): number {
  const { unit } = METRICS[metric];
  return Number((Math.max(SMALLEST_SHOWN[unit], error) * SHOWN_AS[unit].factor).toPrecision(3));
}

/** The errors against time, by percentile and against distance. Plots with nothing to show are left out. */
export function errorPlots(
  errors: ErrorLog,
  recordings: readonly ScoredRecording[],
  bands: Report["byDistance"],
): Plot[] {
  return [
    ...recordings.map((recording, k) => timeline(errors, recording, k)),
    spread(errors, "Positions", POSITIONS),
    spread(errors, "Head orientation", ["headOrientation", "headOrientationBetweenSees"]),
    spread(errors, "Ball velocity", ["ballVelocityMoving", "ballVelocityResting"]),
    spread(errors, "Ball prediction", ["ballInOneSecond", "ballJustLost"]),
    ...(["ballPosition", "playerPosition"] as const).map((metric): Plot => ({
      section: "distance",
      title: METRICS[metric].label,
      xLabel: "Distance (m)",
      yLabel: "Error (mm)",
      x: bands[metric].map(({ from, to }) => (from + to) / 2),
      series: (["median", "p95"] as const).map((label) => ({
        label,
        style: "marked",
        y: bands[metric].map((band) => shown(metric, band[label])),
      })),
    })),
  ].filter(({ x, series }) => x.length > 0 && series.length > 0);
}

/** Each point is the largest error of its stretch of time, so that no spike is lost. */
function timeline(errors: ErrorLog, { recording: path }: ScoredRecording, recording: number): Plot {
  const samples = POSITIONS.map((metric) => errors.samplesOf(metric).filter((s) => s.recording === recording));
  const times = samples[0]!.map(({ time }) => time).sort((a, b) => a - b);
  const [start = 0, end = 0] = [times[0], times.at(-1)];
  const width = SHORTEST_POINT_SECONDS * Math.ceil((end - start + 0.01) / TIMELINE_POINTS / SHORTEST_POINT_SECONDS);
  const pointAt = (time: number): number => Math.round((time - start) / width + 0.01);
  const x = Array.from({ length: times.length && pointAt(end) + 1 }, (_, k) => Number((start + k * width).toFixed(2)));
  const series = POSITIONS.map((metric, k) => {
    const y: (number | null)[] = x.map(() => null);
    for (const sample of samples[k]!) {
      const point = pointAt(sample.time);
      y[point] = Math.max(y[point] ?? 0, shown(metric, costOf(metric, sample)));
    }
    return { label: METRICS[metric].label, style: "line" as const, y };
  });
  return { section: "time", title: basename(path), xLabel: "Time (s)", yLabel: "Error (mm)", logY: true, x, series };
}

function spread(errors: ErrorLog, title: string, metrics: readonly MetricName[]): Plot {
  const series = metrics.flatMap((metric) => {
    const sorted = errors.sorted(metric);
    if (sorted.length === 0) return [];
    const y = PERCENTILES.map((rank) => shown(metric, percentile(sorted, rank / 100)));
    return [{ label: METRICS[metric].label, style: "line" as const, y }];
  });
  const yLabel = `Error (${SHOWN_AS[METRICS[metrics[0]!].unit].unit})`;
  return { section: "spread", title, xLabel: "Percentile", yLabel, logY: true, x: PERCENTILES, series };
}
