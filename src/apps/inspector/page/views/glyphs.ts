// The symbols of both views and their legends. Kinds differ in shape as well as in colour.
import { fill, html, svg } from "../dom.js";

/** A point of a view, in CSS pixels from its top left. */
export type Pixel = readonly [x: number, y: number];

const short = (pixels: number): number => Math.round(pixels * 10) / 10;
const circle = (r: number): string => `M${-r} 0a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;
const cross = (r: number): string => `M${-r} ${-r}L${r} ${r}M${-r} ${r}L${r} ${-r}`;
const SHAPES = {
  "real-end": circle(2.8),
  "cut-end": cross(4),
  "disputed-end": "M0 -7L7 0L0 7L-7 0Z",
  landmark: "M0 -5L4.5 3H-4.5Z",
  "anonymous-landmark": "M0 -5L4.5 3H-4.5Z",
  "field-mark": circle(2),
  "ball-sighting": circle(3.5),
  ball: `${circle(5)}${circle(1)}`,
  "ball-stop": "M-4 0H4M0 -4V4",
  "ball-step": circle(2),
  teammate: circle(4.5),
  opponent: "M-4 -4H4V4H-4Z",
  self: "M11 0L-8 8L-4 0L-8 -8Z",
  limb: circle(1.6),
  "own-limb": "M-3.5 -2H3.5V2H-3.5Z",
  truth: circle(8),
  "true-ball": "M0 -9L7.8 -4.5V4.5L0 9L-7.8 4.5V-4.5Z",
  "radio-waves": "M6 -4Q9 0 6 4M-6 -4Q-9 0 -6 4M8.5 -6Q13 0 8.5 6M-8.5 -6Q-13 0 -8.5 6",
  "your-head": "M11 0L-8 8L-4 0L-8 -8Z",
  "your-ball": `${circle(6.5)}M-9 0H-4M4 0H9M0 -9V-4M0 4V9`,
  "your-player": cross(3.5),
  robot: circle(7.5),
  "believed-ball": circle(3.5),
  "believed-self": circle(7.5),
  "believed-robot": "M-6 -6H6V6H-6Z",
};

export type Glyph = keyof typeof SHAPES;

/** `turn` is in degrees, counter-clockwise. `tip` shows under the pointer, in one line or several. */
export function glyph(kind: Glyph, [x, y]: Pixel, tip?: string | string[], turn = 0): SVGElement {
  const transform = `translate(${short(x)} ${short(y)}) rotate(${-turn})`;
  const lines = [tip ?? []].flat().flatMap((line, k) => [k > 0 && document.createTextNode("\n"), line]);
  return svg("path", { class: kind, d: SHAPES[kind], transform }, tip && svg("title", {}, ...lines));
}

export function polyline(className: string, points: readonly Pixel[], tip?: string): SVGElement {
  const d = `M${points.map(([x, y]) => `${short(x)} ${short(y)}`).join("L")}`;
  return svg("path", { class: className, d }, tip && svg("title", {}, tip));
}

export function label(className: string, [x, y]: Pixel, text: string, offset: Pixel = [0, 0]): SVGElement {
  return svg("text", { class: className, x: x + offset[0], y: y + offset[1] }, text);
}

/** Legend samples, drawn around the origin. */
export const sample = {
  point: (kind: Glyph): SVGElement => glyph(kind, [0, 0]),
  line: (className: string): SVGElement => svg("path", { class: className, d: "M-9 0H9" }),
  area: (className: string): SVGElement => svg("path", { class: className, d: "M-8 -6H8V6H-8Z" }),
};

/** `meaning` shows under the pointer. */
export type LegendEntry = readonly [symbol: SVGElement, text: string, meaning?: string];

export function fillLegend(list: Element, entries: readonly LegendEntry[]): void {
  fill(
    list,
    entries.map(([symbol, text, title = ""]) =>
      Object.assign(html("li", "", svg("svg", { viewBox: "-11 -11 22 22" }, symbol.cloneNode(true)), text), { title }),
    ),
  );
}
