import { erf, median } from "mathjs";
import type { FreeRun, Phase } from "./ball-drag.js";
import { type Misreading, NOISES } from "./vision-noise.js";
import type { FitName, FittedValue, Plot, Report } from "../report.js";

/** What each fit is called in a report. */
export const FIT_LABELS: Readonly<Record<FitName, string>> = {
  distanceNoise: "Distance noise",
  horizontalNoise: "Horizontal angle noise",
  verticalNoise: "Vertical angle noise",
  flightDrag: "Drag in flight",
  rollingDrag: "Drag when rolling",
};

/** A histogram has this many bars on each side of 0, and four to a sigma. */
const BARS = 16;
const DECAY_SECONDS = Array.from({ length: 26 }, (_, k) => (8 * k) / 100);
const STANDARD = "Standard server";

const short = (value: number): number => Number(value.toPrecision(4));

/** The data of each fit that succeeded, against what a standard server would give. */
export function fitPlots(fits: Report["fits"], noise: readonly Misreading[], runs: Record<Phase, FreeRun[]>): Plot[] {
  const histograms = NOISES.flatMap(({ name }, k) =>
    fits[name].reason
      ? []
      : [
          histogram(
            name,
            fits[name],
            noise.map(({ errors }) => errors[k]!),
          ),
        ],
  );
  const decays = (["flightDrag", "rollingDrag"] as const).flatMap((phase) =>
    fits[phase].reason ? [] : [decay(phase, fits[phase], runs[phase])],
  );
  return [...histograms, ...decays];
}

function histogram(name: FitName, { value, standard, unit }: FittedValue, errors: readonly number[]): Plot {
  const width = Math.max(value!, standard) / 4;
  const x = Array.from({ length: 2 * BARS + 1 }, (_, k) => (k - BARS) * width);
  const counts = x.map(() => 0);
  for (const error of errors) {
    const bar = Math.round(error / width) + BARS;
    if (bar in counts) counts[bar]!++;
  }
  const below = (error: number): number => 50 * erf(error / standard / Math.SQRT2);
  return {
    section: "fits",
    title: FIT_LABELS[name],
    xLabel: `Misreading (${unit})`,
    yLabel: "Sightings (%)",
    x: x.map(short),
    series: [
      { label: "Measured", style: "bars", y: counts.map((count) => short((100 * count) / errors.length)) },
      { label: STANDARD, style: "dashed", y: x.map((at) => short(below(at + width / 2) - below(at - width / 2))) },
    ],
  };
}

function decay(phase: Phase, { standard }: FittedValue, runs: readonly FreeRun[]): Plot {
  const measured = DECAY_SECONDS.flatMap((seconds) => {
    const kept = runs.flatMap(({ speeds, spacing }) => {
      const later = speeds[Math.round(seconds / spacing)];
      return later === undefined ? [] : [later / speeds[0]!];
    });
    return kept.length === 0 ? [] : [short(100 * median(kept))];
  });
  const x = DECAY_SECONDS.slice(0, measured.length);
  return {
    section: "fits",
    title: FIT_LABELS[phase],
    xLabel: "Time (s)",
    yLabel: "Speed left (%)",
    x,
    series: [
      { label: "Measured", style: "dots", y: measured },
      { label: STANDARD, style: "dashed", y: x.map((seconds) => short(100 * Math.exp(-standard * seconds))) },
    ],
  };
}
