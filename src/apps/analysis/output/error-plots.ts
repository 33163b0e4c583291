import type { MetricName, Plot, Report } from "../report.js";
import { isMissing, METRICS, SHOWN_AS } from "../scoring/metrics.js";
import type { Scores } from "../scoring/scores.js";
import { percentile } from "../scoring/statistics.js";

/** A log axis needs a floor. */
const SMALLEST_SHOWN = { m: 2e-5, deg: 2e-4, "m/s": 2e-5 };
const PERCENTILES = Array.from({ length: 199 }, (_, k) => (k + 1) / 2);
const POSITIONS = ["headPosition", "ballPosition", "playerPosition"] as const;

/** An error as it is plotted, in the unit that it is shown in. */
export function shown(metric: MetricName, error: number): number {
  const { unit } = METRICS[metric];
  return Number((Math.max(SMALLEST_SHOWN[unit], error) * SHOWN_AS[unit].factor).toPrecision(3));
}

const shownOrGap = (metric: MetricName, error: number): number | null =>
  isMissing(error, METRICS[metric].unit) ? null : shown(metric, error);

/** The errors by percentile and against distance. Plots with nothing to show are left out. */
export function errorPlots(errors: Scores["metrics"], bands: Report["byDistance"]): Plot[] {
  return [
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
        y: bands[metric].map((band) => shownOrGap(metric, band[label])),
      })),
    })),
  ].filter(({ series }) => series.some(({ y }) => y.some((value) => value !== null)));
}

function spread(errors: Scores["metrics"], title: string, metrics: readonly MetricName[]): Plot {
  const series = metrics.flatMap((metric) => {
    const sorted = errors[metric].errors.sorted();
    if (sorted.length === 0) return [];
    const y = PERCENTILES.map((rank) => shownOrGap(metric, percentile(sorted, rank / 100)));
    return [{ label: METRICS[metric].label, style: "line" as const, y }];
  });
  const yLabel = `Error (${SHOWN_AS[METRICS[metrics[0]!].unit].unit})`;
  return { section: "spread", title, xLabel: "Percentile", yLabel, logY: true, x: PERCENTILES, series };
}
