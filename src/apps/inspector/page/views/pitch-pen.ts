import { cosDegrees, DEGREES_PER_RADIAN, sinDegrees } from "../../../../core/geometry/angles.js";
import type { Place, Point, Spread } from "../../protocol.js";
import { svg } from "../dom.js";
import { type Glyph, glyph, polyline } from "./glyphs.js";
import { Labels } from "./labels.js";
import type { Viewport } from "./viewport.js";

/** Ellipses are this many standard deviations wide on each side. */
export const SIGMAS = 2;

/** Draws one picture of the pitch from metres in the team frame. */
export class PitchPen {
  readonly labels: Labels;

  constructor(readonly view: Viewport) {
    this.labels = new Labels(view);
  }

  path(className: string, points: readonly Point[], tip?: string): SVGElement {
    return polyline(className, points.map(this.view.pixel), tip);
  }

  /** Labels keep clear of it. */
  symbol(kind: Glyph, at: Point, tip: string, heading?: number): SVGElement {
    return glyph(kind, this.labels.avoid(this.view.pixel(at)), tip, heading);
  }

  pointer(className: string, from: Point, heading: number, pixels: number): SVGElement {
    return this.path(className, [from, ahead(from, heading, pixels / this.view.scale)]);
  }

  ellipse(centre: Point, [xx, xy, yy]: Spread): SVGElement {
    const [mean, gap] = [(xx + yy) / 2, Math.hypot((xx - yy) / 2, xy)];
    const radius = (variance: number): number => SIGMAS * Math.sqrt(Math.max(0, variance)) * this.view.scale;
    const turn = (Math.atan2(2 * xy, xx - yy) / 2) * DEGREES_PER_RADIAN;
    const transform = `translate(${this.view.pixel(centre).join(" ")}) rotate(${-turn})`;
    return svg("ellipse", { class: "spread", rx: radius(mean + gap), ry: radius(mean - gap), transform });
  }
}

export function ahead([x, y]: Point, heading: number, metres: number): Place {
  return [x + metres * cosDegrees(heading), y + metres * sinDegrees(heading)];
}
