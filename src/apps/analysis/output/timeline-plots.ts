import type { Plot, ScoredRecording } from "../report.js";
import { type Curve, CURVES, SLOT_SECONDS, type Timeline } from "../scoring/timeline.js";
import { shown } from "./error-plots.js";
import { distinctNames } from "./recording-names.js";

const MOST_POINTS = 1000;
/** Recordings share one stretch of time, unless that would be over this many times as long as the longest of them. */
const WIDEST_STRETCH = 4;

/** Error against time for each recording, on the same axes. A point is the largest error of its stretch of time. */
export function timelinePlots(timelines: readonly Timeline[], recordings: readonly ScoredRecording[]): Plot[] {
  const first = Math.min(...timelines.map(({ firstSlot }) => firstSlot));
  const together = Math.max(...timelines.map(({ lastSlot }) => lastSlot)) - first + 1;
  const longest = Math.max(...timelines.map(({ firstSlot, lastSlot }) => lastSlot - firstSlot + 1));
  const sharesStart = together <= WIDEST_STRETCH * longest;
  const slots = sharesStart ? together : longest;
  const slotsPerPoint = Math.ceil(slots / MOST_POINTS);
  const titles = distinctNames(recordings);
  const yRange: [number, number] = [Infinity, 0];

  return timelines.flatMap((timeline, k): Plot[] => {
    if (timeline.firstSlot > timeline.lastSlot) return [];
    const start = sharesStart ? first : timeline.firstSlot;
    const x = Array.from({ length: Math.ceil(slots / slotsPerPoint) }, (_, point) =>
      Number(((start + point * slotsPerPoint) * SLOT_SECONDS).toFixed(2)),
    );
    const series = Object.entries(CURVES).map(([curve, label]) => {
      const y: (number | null)[] = x.map(() => null);
      for (const [slot, error] of timeline.peaksOf(curve as Curve)) {
        const point = Math.floor((slot - start) / slotsPerPoint);
        y[point] = Math.max(y[point] ?? 0, shown("headPosition", error));
      }
      const values = y.filter((value) => value !== null);
      yRange[0] = Math.min(yRange[0], ...values);
      yRange[1] = Math.max(yRange[1], ...values);
      return { label, style: "line" as const, y };
    });
    const axes = { xLabel: "Server time (s)", yLabel: "Error (mm)", logY: true, yRange };
    return [{ section: "time", title: titles[k]!, ...axes, x, series }];
  });
}
