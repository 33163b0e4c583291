// The shapes of `agent.draw`, from above.
import type { Shape } from "../../../../agent/debug/drawing-set.js";
import { svg } from "../dom.js";
import { label } from "./glyphs.js";
import type { PitchPen } from "./pitch-pen.js";

/** In pixels. A sphere the size of the ball would be less than one. */
const SMALLEST_RADIUS = 2;

export function drawShape(pen: PitchPen, shape: Shape): SVGElement {
  const { color, thickness = 2, opacity = 1 } = shape;
  const style = { color: `rgb(${color.join(" ")})`, "stroke-width": Math.abs(thickness), "fill-opacity": opacity };
  return svg("g", { class: "drawn", ...style }, outlineOf(pen, shape));
}

function outlineOf(pen: PitchPen, { kind, points, radius = 0, thickness = 0, text = "" }: Shape): SVGElement {
  const [cx, cy] = pen.view.pixel(points[0]!);
  const disc = (className: string, pixels: number): SVGElement => {
    const r = Math.max(SMALLEST_RADIUS, Math.abs(pixels));
    return svg("ellipse", { class: className, cx, cy, rx: r, ry: r });
  };
  switch (kind) {
    case "line":
      return pen.path("drawn-line", points);
    case "polygon":
      return pen.path("drawn-area", points);
    case "circle":
      return disc("drawn-line", radius * pen.view.scale);
    case "sphere":
      return disc("drawn-area", radius * pen.view.scale);
    case "point":
      return disc("drawn-area", thickness / 2);
    case "text":
      pen.labels.avoid([cx, cy]);
      return label("drawn-text", [cx, cy + 3], text);
  }
}
