import { type PointInput, toVector, Vector3D } from "../core/geometry/vector.js";

/**
 * A circle or a rectangle on the ground, in metres in the team frame.
 *
 * @category World model
 */
export type AreaShape =
  | { readonly kind: "circle"; readonly x: number; readonly y: number; readonly radius: number }
  | {
      readonly kind: "rectangle";
      readonly minX: number;
      readonly maxX: number;
      readonly minY: number;
      readonly maxY: number;
    };

type Point = readonly [x: number, y: number];

/** Keeps a point that was put on an edge from being rounded back inside. Metres. */
const CLEARANCE = 1e-6;

/**
 * Where the referee does not let our players be. It has no shapes while they may go anywhere.
 *
 * @example
 * ```ts
 * const { world } = await Agent.connect({ teamName: "Blue" });
 * const wanted = world.ball?.position ?? ([0, 0] as const);
 * const allowed = world.game.keepOut?.wayOut(wanted, 0.4) ?? wanted;
 * ```
 * @category World model
 */
export class KeepOutArea {
  /** @internal */
  constructor(
    /** The area is all of these together. */
    readonly shapes: readonly AreaShape[],
    /** A part of them that is allowed after all: the centre circle at our kick-off. */
    readonly except?: AreaShape & { kind: "circle" },
  ) {}

  /** Whether a robot at `point`, in metres in the team frame, is inside or within `margin` metres of it. */
  contains(point: PointInput<"team">, margin = 0): boolean {
    const { x, y } = toVector(point, "contains()", "INVALID_OPTIONS");
    return this.#covers([x, y], margin);
  }

  /** `point` itself if it is `margin` metres clear of the area, and else a place close by that is. */
  wayOut(point: PointInput<"team">, margin = 0): Vector3D<"team"> {
    const start = toVector(point, "wayOut()", "INVALID_OPTIONS");
    if (!this.#covers([start.x, start.y], margin)) return start;
    const exits = (from: Point): Point[] => this.shapes.flatMap((shape) => exitsOf(shape, from, margin + CLEARANCE));
    const direct = exits([start.x, start.y]);
    if (this.except) direct.push(...exitsOf(this.except, [start.x, start.y], -margin - CLEARANCE));
    const way = ([x, y]: Point): number => Math.hypot(x - start.x, y - start.y);
    // The way out of one shape may end in another.
    const [x, y] = [...direct, ...direct.flatMap(exits)]
      .filter((exit) => !this.#covers(exit, margin))
      .reduce((best, exit) => (way(exit) < way(best) ? exit : best));
    return Vector3D.cartesian(x, y, start.z);
  }

  #covers(point: Point, margin: number): boolean {
    if (this.except && isInside(this.except, point, -margin)) return false;
    return this.shapes.some((shape) => isInside(shape, point, margin));
  }
}

function isInside(shape: AreaShape, [x, y]: Point, margin: number): boolean {
  if (shape.kind === "circle") return Math.hypot(x - shape.x, y - shape.y) < shape.radius + margin;
  return x > shape.minX - margin && x < shape.maxX + margin && y > shape.minY - margin && y < shape.maxY + margin;
}

/** Points on the edge of the grown shape. Every rectangle reaches the opponent's end, so none is behind their goal. */
function exitsOf(shape: AreaShape, [x, y]: Point, margin: number): Point[] {
  if (shape.kind === "rectangle")
    return [
      [shape.minX - margin, y],
      [x, shape.minY - margin],
      [x, shape.maxY + margin],
    ];
  // From the very centre, the way out is toward our goal.
  const angle = x === shape.x && y === shape.y ? Math.PI : Math.atan2(y - shape.y, x - shape.x);
  const radius = shape.radius + margin;
  return [[shape.x + radius * Math.cos(angle), shape.y + radius * Math.sin(angle)]];
}
