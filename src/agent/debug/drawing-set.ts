import { PitchsightError } from "../../core/errors/pitchsight-error.js";
import { quote } from "../../core/errors/printable.js";
import { round } from "../../core/geometry/rounding.js";
import { type PointInput, type Triple, Vector3D } from "../../core/geometry/vector.js";

/**
 * A place in metres in the team frame. Without z it is on the ground.
 *
 * @category Drawing
 */
export type DrawingPoint = PointInput<"team">;

/**
 * `#rrggbb`, or red, green and blue from 0 to 255.
 *
 * @category Drawing
 */
export type Color = `#${string}` | readonly [red: number, green: number, blue: number];

/**
 * How a shape looks.
 *
 * @category Drawing
 */
export interface ShapeStyle {
  /** Default white. */
  color?: Color;
  /** In pixels: the width of a line or circle (default 2), or the size of a point (default 6). */
  thickness?: number;
  /** Of a polygon, from 0 to 1. Default 0.5. */
  opacity?: number;
}

/**
 * One shape of a {@link DrawingSet}, as plain JSON in metres in the team frame.
 *
 * @category Drawing
 */
export interface Shape {
  readonly kind: "circle" | "line" | "point" | "sphere" | "polygon" | "text";
  /** A line's two ends, a polygon's corners, or else the one place. */
  readonly points: readonly Triple[];
  /** Red, green and blue from 0 to 255. */
  readonly color: Triple;
  readonly radius?: number;
  /** In pixels. */
  readonly thickness?: number;
  readonly opacity?: number;
  readonly text?: string;
}

/** Metres or pixels. RoboViz has six characters for a number. */
const RANGE = { least: -99_999, most: 999_999 };
const MOST_POINTS = 20_000;
const LONGEST_TEXT = 512;

/**
 * Collects shapes in the team frame. `agent.draw` is one, for the recording, the inspector and RoboViz, and
 * `RoboVizClient.draw` hands one out. A shape is left out if a number is not finite or has more than six characters
 * before the point, and once the set has 20,000 points.
 *
 * @example
 * ```ts
 * const agent = await Agent.connect({ teamName: "Blue" });
 * agent.draw.line([0, 0], [15, 0], { color: "#ffcc00" }).text([15, 0, 1], "shoot");
 * ```
 * @category Drawing
 */
export class DrawingSet {
  /** @internal */
  shapes: Shape[] = [];
  /** @internal */
  skipped = 0;
  /** @internal While nobody would see them, shapes are not even built. */
  isWanted = true;
  #points = 0;

  /** A circle on the ground, with its radius in metres. */
  circle(centre: DrawingPoint, radius: number, style: ShapeStyle = {}): this {
    return this.#add("circle", [centre], style, { radius, thickness: style.thickness ?? 2 });
  }

  /** A straight line. */
  line(from: DrawingPoint, to: DrawingPoint, style: ShapeStyle = {}): this {
    return this.#add("line", [from, to], style, { thickness: style.thickness ?? 2 });
  }

  /** Lines from each point to the next. */
  path(points: readonly DrawingPoint[], style?: ShapeStyle): this {
    for (let k = 1; k < points.length; k++) this.line(points[k - 1]!, points[k]!, style);
    return this;
  }

  /** A dot of a fixed size on the screen. */
  point(at: DrawingPoint, style: ShapeStyle = {}): this {
    return this.#add("point", [at], style, { thickness: style.thickness ?? 6 });
  }

  /** A solid sphere, with its radius in metres. */
  sphere(centre: DrawingPoint, radius: number, style: ShapeStyle = {}): this {
    return this.#add("sphere", [centre], style, { radius });
  }

  /** A filled convex polygon of three or more corners. */
  polygon(corners: readonly DrawingPoint[], style: ShapeStyle = {}): this {
    return this.#add("polygon", corners, style, { opacity: style.opacity ?? 0.5 });
  }

  /** Text at a place. It is cut at 400 bytes or more, and always shown as text. */
  text(at: DrawingPoint, text: string, style: ShapeStyle = {}): this {
    return this.#add("text", [at], style, {}, text);
  }

  /** @internal Hands the shapes over, and starts anew. */
  take(): Shape[] {
    this.#points = 0;
    return this.shapes.splice(0);
  }

  #add(
    kind: Shape["kind"],
    places: readonly DrawingPoint[],
    style: ShapeStyle,
    sizes: Pick<Shape, "radius" | "thickness" | "opacity">,
    text?: string,
  ): this {
    if (!this.isWanted) return this;
    const color = rgb(style.color);
    // An object that is not known, as in `world.ball?.position`, is one more shape that cannot be drawn.
    const points = places.map((place) => (place ? Vector3D.from(place).toArray() : [NaN]));
    const isDrawable =
      (kind !== "polygon" || points.length >= 3) &&
      this.#points + points.length <= MOST_POINTS &&
      [...points.flat(), ...Object.values(sizes)].every(isInRange);
    if (!isDrawable) this.skipped++;
    else {
      this.#points += points.length;
      const label = kind === "text" && { text: String(text).slice(0, LONGEST_TEXT) };
      this.shapes.push({
        kind,
        points: points.map(([x, y, z]) => [round(x!), round(y!), round(z!)]),
        color,
        ...sizes,
        ...label,
      });
    }
    return this;
  }
}

const isInRange = (value: number): boolean => typeof value === "number" && value >= RANGE.least && value <= RANGE.most;

/** The nearest whole number from 0 to 255. */
export const toByte = (value: number): number => Math.min(255, Math.max(0, Math.round(value) || 0));

/** The three bytes of a colour. */
export function rgb(color: Color = "#ffffff"): Triple {
  if (typeof color !== "string") return [toByte(color[0]), toByte(color[1]), toByte(color[2])];
  const digits = /^#([\da-f]{3}|[\da-f]{6})$/i.exec(color)?.[1];
  if (digits) return [...Buffer.from(digits.length === 3 ? digits.replace(/./g, "$&$&") : digits, "hex")] as never;
  const message = `${quote(color)} is not a colour. Write "#rrggbb", or [red, green, blue] from 0 to 255.`;
  throw new PitchsightError("INVALID_OPTIONS", message);
}
