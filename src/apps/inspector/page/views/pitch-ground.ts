// The pitch itself, and the camera's sightings laid on it.
import type { Ground, Sight } from "../../protocol.js";
import { coordinates, roundStep } from "../units.js";
import { glyph, label, type Pixel, polyline } from "./glyphs.js";
import { lineEnd } from "./line-ends.js";
import type { PitchPen } from "./pitch-pen.js";

/** More landmarks than this are named only in a close view. */
const FEW_LANDMARKS = 8;

export function drawField(pen: PitchPen, { field, markings, landmarks }: Ground): SVGElement[] {
  const [x, y, post] = [field.length / 2, field.width / 2, field.goalWidth / 2];
  const box = (className: string, near: number, far: number, half: number): SVGElement =>
    pen.path(className, [
      [near, half],
      [far, half],
      [far, -half],
      [near, -half],
    ]);
  return [
    box("grass", -x, x, y),
    ...[1, -1].map((sign) => box("field-line", sign * x, sign * (x + field.goalDepth), post)),
    ...markings.map((line) => pen.path("field-line", line)),
    ...Object.entries(landmarks).map(([name, at]) =>
      glyph("field-mark", pen.view.pixel(at), `${name}: ${coordinates(at)}`),
    ),
  ];
}

export function nameLandmarks({ view, labels }: PitchPen, { landmarks }: Ground): void {
  const named = Object.entries(landmarks);
  if (named.length > FEW_LANDMARKS && view.zoom < 2) return;
  // Away from the middle, where no line runs.
  for (const [name, at] of named) labels.add("tick", view.pixel(at), name, 6, [Math.sign(at[0]), -Math.sign(at[1])]);
}

export function drawSight(pen: PitchPen, { lines, landmarks, balls }: Sight): SVGElement[] {
  return [
    ...lines.flatMap(([from, to]) => (from.place && to.place ? pen.path("seen-line", [from.place, to.place]) : [])),
    ...landmarks.flatMap(({ name, isNamed, place }) =>
      place ? pen.symbol(isNamed ? "landmark" : "anonymous-landmark", place, `${name} as seen`) : [],
    ),
    ...balls.flatMap(({ place }) =>
      place ? pen.symbol("ball-sighting", place, `A ball as seen: ${coordinates(place)}`) : [],
    ),
  ];
}

/** Those whose flags disagree are near the agent, so they are drawn apart, on top of it. */
export function drawLineEnds(pen: PitchPen, { lines }: Sight, areDisputed: boolean): SVGElement[] {
  return lines
    .flat()
    .filter(({ endFlag, isRealEnd }) => (endFlag !== isRealEnd) === areDisputed)
    .flatMap((end) => (end.place ? lineEnd(end, pen.labels.avoid(pen.view.pixel(end.place), 3)) : []));
}

export function drawScaleBar({ view: { scale, width, height } }: PitchPen): SVGElement[] {
  const metres = roundStep(30 / scale);
  const [start, end] = [-1, 1].map((sign): Pixel => [width / 4 + (sign * metres * scale) / 2, height - 6]);
  const text = metres < 1 ? `${Number((metres * 100).toFixed(1))} cm` : `${metres} m`;
  return [polyline("scale-bar", [start!, end!]), label("tick", end!, text, [20, 4])];
}
