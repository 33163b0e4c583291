// The lanes of marks, and the time axis under them.
import { MARK } from "../../protocol.js";
import { byId, fill, html, svg } from "../dom.js";
import { multiples, roundStep, seconds } from "../units.js";
import { label } from "../views/glyphs.js";
import type { Axis } from "./axis.js";
import type { Columns } from "./columns.js";

const LANES = [
  { kind: "issue", name: "issue" },
  { kind: "fall", name: "fall" },
  { kind: "lost", name: "no pose" },
] as const;
/** In pixels. A click counts for a mark from `reach` beside it. */
const LANE = { pitch: 11, height: 9, narrowestMark: 3, reach: 5, tickSpacing: 70 };

export function nameLanes(): void {
  fill(
    byId("lane-names"),
    LANES.map(({ name }) => html("span", "", name)),
  );
}

export function drawLanes(columns: Columns, axis: Axis): void {
  const lanes = LANES.flatMap(({ kind, name }, row) => {
    const band = { y: row * LANE.pitch + 1, height: LANE.height };
    const around = (from: number, to: number, margin: number): Record<string, number> => ({
      ...band,
      x: axis.x(from) - margin,
      width: axis.x(to) - axis.x(from) + 2 * margin,
    });
    const runs = runsWith(MARK[kind], columns, axis);
    const target = (from: number, to: number, margin: number): SVGElement => {
      const tip = svg("title", {}, `Go to the ${name} at ${seconds(columns.times[from] ?? NaN)}`);
      return svg("rect", { ...around(from, to, margin), class: "target", "data-bit": MARK[kind] }, tip);
    };
    return [
      svg("rect", { ...band, class: "lane", width: axis.width }),
      ...runs.map(([from, to]) => svg("rect", { ...around(from, to, LANE.narrowestMark / 2), class: kind })),
      ...runs.map(([from, to]) => target(from, to, LANE.reach)),
    ];
  });
  fill(byId("lanes"), [...lanes, ...ticks(columns, axis)]);
}

/** The place that a click `x` pixels along a lane means: the nearest issue, or the start of the nearest stretch. */
export function placeOfMark(bit: number, x: number, columns: Columns, axis: Axis): number {
  const distance = (place: number): number => Math.abs(axis.x(place) - x);
  const marked = [...columns.marks.keys()].filter((place) => columns.marks[place]! & bit);
  const nearest = marked.reduce((best, place) => (distance(place) < distance(best) ? place : best), marked[0] ?? 0);
  return bit === MARK.issue ? nearest : (runsWith(bit, columns, axis).findLast(([from]) => from <= nearest)?.[0] ?? 0);
}

/** The first and last places of the stretches of frames with `bit`, joined where they would touch. */
function runsWith(bit: number, { marks }: Columns, axis: Axis): [number, number][] {
  const runs: [number, number][] = [];
  marks.forEach((mark, at) => {
    if (!(mark & bit)) return;
    const last = runs.at(-1);
    if (last && (last[1] === at - 1 || axis.x(at - last[1]) < LANE.narrowestMark)) last[1] = at;
    else runs.push([at, at]);
  });
  return runs;
}

function ticks(columns: Columns, axis: Axis): SVGElement[] {
  const [start, end] = columns.span ?? [0, 0];
  if (end <= start || axis.width === 0) return [];
  let lastX = -Infinity;
  return multiples(roundStep(((end - start) * LANE.tickSpacing) / axis.width), start, end).flatMap((time) => {
    const x = axis.x(columns.frameAt(time)! - columns.first);
    // Times on both sides of a gap in the log share one place.
    if (x - lastX < LANE.tickSpacing / 2 || x > axis.width - 12) return [];
    lastX = x;
    return label("tick", [x, LANES.length * LANE.pitch], `${Number(time.toFixed(2))} s`, [0, 11]);
  });
}
