import { clamp } from "../core/geometry/angles.js";
import type { FieldDimensions } from "../core/soccer/field-layout.js";
import { distanceBetween, length, type Point } from "./math.js";
import type { MotionAgent } from "./skill.js";

type Wall = readonly [from: Point, to: Point];

/** The next point to head for, and the metres of the whole way. */
export interface Route {
  readonly next: Point;
  readonly metres: number;
}

/** The room that a walk leaves beside a net, in standing heights. */
const CLEARANCE = 0.75;
/** A way may come this share of the clearance near a net, so that a corner is left before it is reached. */
const CUT = 0.8;

const BUILT = new WeakMap<FieldDimensions, GoalNets>();

/**
 * The solid side and rear nets of both goals, seen from above, with the posts as their ends. Points are in metres, in
 * the team frame or the global one.
 */
export class GoalNets {
  readonly #walls: readonly Wall[];
  /** Where a way bends: outside the four corners of each goal, and inside its posts. */
  readonly #corners: readonly Point[];
  /** Between these x, no net is near. */
  readonly #open: number;

  /** Those of the agent's pitch, with room for its robot. */
  static around({ robot, world }: MotionAgent): GoalNets {
    const { dimensions } = world.field;
    const clearance = CLEARANCE * robot.standingHeight;
    const known = BUILT.get(dimensions);
    if (known?.clearance === clearance) return known;
    return BUILT.set(dimensions, new GoalNets(dimensions, clearance)).get(dimensions)!;
  }

  /** `clearance` is the room that a way leaves beside a net, in metres. */
  constructor(
    { length, goalDepth, goalWidth }: FieldDimensions,
    private readonly clearance: number,
  ) {
    const [front, back, post] = [length / 2, length / 2 + goalDepth, goalWidth / 2];
    const quarters = [1, -1].flatMap((end) =>
      [1, -1].map((side) => (x: number, y: number) => ({ x: end * x, y: side * y })),
    );
    this.#open = front - clearance;
    this.#walls = quarters.flatMap((at): Wall[] => [
      [at(front, post), at(back, post)],
      [at(back, 0), at(back, post)],
    ]);
    this.#corners = quarters.flatMap((at) => [
      at(this.#open, post + clearance),
      at(this.#open, post - clearance),
      at(back + clearance, post + clearance),
    ]);
  }

  /** The nearest point of any net or post. */
  nearest(point: Point): Point {
    return this.#walls
      .map((wall) => nearestOn(wall, point))
      .reduce((best, next) => (distanceBetween(point, next) < distanceBetween(point, best) ? next : best));
  }

  /** Whether a net or post is nearer to the point than so many metres. */
  isWithin(point: Point, metres: number): boolean {
    return Math.abs(point.x) + metres > this.#open && this.#walls.some((wall) => gapTo(wall, point) < metres);
  }

  /** The point itself, or else one near it that leaves `room` metres to every net. `room` is at most the clearance. */
  clearOf(point: Point, room: number): Point {
    if (Math.abs(point.x) <= this.#open) return point;
    return this.#walls.reduce((moved, wall) => {
      const { x, y } = nearestOn(wall, moved);
      const gap = length(moved.x - x, moved.y - y);
      if (gap >= room) return moved;
      if (gap > 0) return { x: x + ((moved.x - x) * room) / gap, y: y + ((moved.y - y) * room) / gap };
      return wall[0].x === wall[1].x ? { x: x - Math.sign(x) * room, y } : { x, y: y - Math.sign(y) * room };
    }, point);
  }

  /** The shortest way around the nets, by Dijkstra's method on the corners that see each other. */
  route(from: Point, to: Point): Route {
    const straight = { next: to, metres: distanceBetween(from, to) };
    if (this.#isFree(from, to)) return straight;
    const waiting = [from, ...this.#corners].map((point) => ({ point, next: to, metres: Infinity }));
    for (let reached = { point: to, metres: 0 }; ;) {
      for (const node of waiting) {
        const metres = reached.metres + distanceBetween(node.point, reached.point);
        if (metres < node.metres && this.#isFree(node.point, reached.point)) {
          Object.assign(node, { next: reached.point, metres });
        }
      }
      const nearest = waiting.sort((a, b) => b.metres - a.metres).pop()!;
      if (nearest.metres === Infinity) return straight;
      if (nearest.point === from) return nearest;
      reached = nearest;
    }
  }

  /** An end that is nearer to a net than the clearance may be left or reached, but the way comes no nearer than it. */
  #isFree(a: Point, b: Point): boolean {
    if (Math.max(Math.abs(a.x), Math.abs(b.x)) <= this.#open) return true;
    const way: Wall = [a, b];
    return this.#walls.every((wall) => {
      if (straddles(way, wall) && straddles(wall, way)) return false;
      const room = CUT * Math.min(this.clearance, gapTo(wall, a), gapTo(wall, b));
      return gapTo(way, wall[0]) >= room && gapTo(way, wall[1]) >= room;
    });
  }
}

function nearestOn([from, to]: Wall, { x, y }: Point): Point {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const share = clamp(((x - from.x) * dx + (y - from.y) * dy) / (dx ** 2 + dy ** 2) || 0, 0, 1);
  return { x: from.x + share * dx, y: from.y + share * dy };
}

function gapTo(wall: Wall, point: Point): number {
  return distanceBetween(point, nearestOn(wall, point));
}

/** Whether the ends of the first lie on both sides of the line through the second. */
function straddles([a, b]: Wall, [from, to]: Wall): boolean {
  const side = ({ x, y }: Point): number => (to.x - from.x) * (y - from.y) - (to.y - from.y) * (x - from.x);
  return side(a) * side(b) < 0;
}
