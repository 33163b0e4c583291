// The camera view plots the angles as they are on the wire, so a straight line on the field is a curve here.
import { type Triple, Vector3D } from "../../../../core/geometry/vector.js";
import { END_FLAG_PHI } from "../../../../perception/parsed-line.js";
import { VIEW_HALF_ANGLE, imageEdgeElevation } from "../../../../core/soccer/camera.js";
import type { SeenPlayer, Sight, Subject } from "../../protocol.js";
import { byId, fill, svg } from "../dom.js";
import { multiples, polar, roundStep, seconds } from "../units.js";
import { glyph, label, type LegendEntry, type Pixel, polyline, sample } from "./glyphs.js";
import { Labels } from "./labels.js";
import { Legend } from "./legend.js";
import { LINE_END_LEGEND, lineEnd } from "./line-ends.js";
import { Viewport } from "./viewport.js";

const EDGE = VIEW_HALF_ANGLE;
const CURVE_STEPS = 24;
const PIXELS_PER_GRID_STEP = 32;
/** Half the width of a tick's text, in pixels. */
const TICK_RADIUS = 13;

const LINE_LEGEND: Record<string, LegendEntry> = {
  ...LINE_END_LEGEND,
  "flag-bound": [sample.line("flag-bound"), `±${END_FLAG_PHI}°`, "endFlag is true between these bounds"],
};
const OBJECT_LEGEND: Record<string, LegendEntry> = {
  landmark: [sample.point("landmark"), "landmark"],
  "anonymous-landmark": [sample.point("anonymous-landmark"), "unnamed landmark", "Only its kind is sent"],
  ball: [sample.point("ball"), "ball"],
  teammate: [sample.point("teammate"), "teammate"],
  opponent: [sample.point("opponent"), "opponent"],
  "own-limb": [sample.point("own-limb"), "own limb"],
};

export class CameraView {
  readonly #element = byId<SVGElement>("camera");
  readonly #backLayer = this.#element.appendChild(svg("g", {}));
  readonly #seenLayer = this.#element.appendChild(svg("g", {}));
  readonly #legend = new Legend(byId("camera-legend"), { ...LINE_LEGEND, ...OBJECT_LEGEND });
  readonly #view = new Viewport(this.#element, () => this.#drawAll());
  #seesLines = false;
  #sight: Sight | undefined;

  constructor() {
    this.#view.extent = [2 * EDGE + 30, 2 * EDGE + 17];
  }

  setSubject({ seesLines }: Subject): void {
    this.#seesLines = seesLines;
    this.#drawAll();
  }

  show(sight: Sight | undefined): void {
    this.#sight = sight;
    const when = sight?.age ? `${seconds(sight.age)} ago` : "this message";
    fill(byId("sight-age"), [sight ? `See from ${when}` : "no recent See"]);
    fill(this.#seenLayer, sight ? this.#seen(sight) : []);
    const lineKinds = this.#seesLines ? [...Object.keys(LINE_LEGEND), "landmark", "own-limb"] : [];
    this.#legend.update(this.#element, ["ball", "teammate", "opponent", ...lineKinds]);
  }

  #drawAll(): void {
    fill(this.#backLayer, this.#backdrop());
    this.show(this.#sight);
  }

  /** Positive phi is to the left. */
  #at(phi: number, theta: number): Pixel {
    return this.#view.pixel([-phi, theta]);
  }

  #pixel(point: Triple | Vector3D): Pixel {
    const { phi, theta } = Vector3D.from(point);
    return this.#at(phi, theta);
  }

  #upright(phi: number): Pixel[] {
    return [this.#at(phi, -EDGE), this.#at(phi, EDGE)];
  }

  #backdrop(): SVGElement[] {
    const cone = [...this.#upright(EDGE), ...this.#upright(-EDGE).reverse()];
    // The flat image and its bounds only ever cut lines.
    if (!this.#seesLines) return [polyline("cone image", cone), ...this.#grid()];
    const edge = (sign: number): Pixel[] =>
      multiples(3, -EDGE, EDGE).map((phi) => this.#at(sign * phi, sign * imageEdgeElevation(phi)));
    return [
      polyline("cone", cone),
      polyline("image", [...edge(1), ...edge(-1)]),
      ...this.#grid(),
      ...[1, -1].flatMap((sign) => [
        polyline("image-edge", edge(sign), "The image's edge. The server cuts lines here."),
        polyline("flag-bound", this.#upright(sign * END_FLAG_PHI)),
      ]),
    ];
  }

  /** Left of the image, or at the view's edge once that is zoomed past. */
  #thetaTick(theta: number): Pixel {
    const [left, y] = this.#at(EDGE, theta);
    return [Math.max(left - TICK_RADIUS - 4, TICK_RADIUS + 1), y];
  }

  #grid(): SVGElement[] {
    const [, bottom] = this.#at(EDGE, -EDGE);
    return multiples(roundStep(PIXELS_PER_GRID_STEP / this.#view.scale), -EDGE, EDGE).flatMap((angle) => {
      const [x] = this.#at(angle, 0);
      const text = (axis: string): string => `${angle === 0 ? `${axis} ` : ""}${Number(angle.toFixed(2))}°`;
      return [
        polyline("grid", this.#upright(angle)),
        polyline("grid", [this.#at(-EDGE, angle), this.#at(EDGE, angle)]),
        label("tick", [x, Math.min(bottom + 13, this.#view.height - 3)], text("φ")),
        label("tick", this.#thetaTick(angle), text("θ"), [0, 3]),
      ];
    });
  }

  #seen({ lines, landmarks, balls, players }: Sight): SVGElement[] {
    const labels = new Labels(this.#view);
    for (const theta of multiples(5, -EDGE, EDGE)) labels.avoid(this.#thetaTick(theta), TICK_RADIUS);
    const ballName = balls.length > 1 ? `One of ${balls.length} balls, any of which may be false` : "Ball";
    return [
      ...lines.map(([from, to]) => this.#line(Vector3D.from(from.at), Vector3D.from(to.at))),
      ...players.map((player) => this.#player(player, labels)),
      ...lines.flat().map((end) => lineEnd(end, labels.avoid(this.#pixel(end.at), 3))),
      ...landmarks.map(({ name, isNamed, at }) => {
        const pixel = this.#pixel(at);
        labels.add("name", pixel, name);
        if (isNamed) return glyph("landmark", pixel, `${name}: ${polar(at)}`);
        return glyph("anonymous-landmark", pixel, `Unnamed landmark of kind ${name}: ${polar(at)}`);
      }),
      ...balls.map(({ at }) => glyph("ball", labels.avoid(this.#pixel(at)), `${ballName}: ${polar(at)}`)),
      ...labels.place(),
    ];
  }

  #line(from: Vector3D, to: Vector3D): SVGElement {
    // Mixing the two directions, and not the two points, spaces the steps evenly over the image.
    const points = multiples(1, 0, CURVE_STEPS).map((k) =>
      this.#pixel(from.times((CURVE_STEPS - k) * to.r).plus(to.times(k * from.r))),
    );
    return polyline("seen-line", points, `Line, ${from.distanceTo(to).toFixed(2)} m long`);
  }

  #player({ team, unum, role, parts }: SeenPlayer, labels: Labels): SVGElement {
    const entries = Object.entries(parts);
    const top = entries[0] && this.#pixel(entries[0][1]);
    if (top && role !== "self") labels.add(`unum ${role}-group`, top, `${unum}`);
    const marks = entries.flatMap(([part, at]) => {
      const [pixel, tip] = [this.#pixel(at), `${team} ${unum}, ${part}: ${polar(at)}`];
      if (role === "self") return glyph("own-limb", labels.avoid(pixel, 3), tip);
      if (part === "head") return glyph(role, pixel, tip);
      return [polyline("bone", [top!, pixel]), glyph("limb", labels.avoid(pixel, 1), tip)];
    });
    return svg("g", { class: `${role}-group` }, ...marks);
  }
}
