import { normalizeAngle, RADIANS_PER_DEGREE } from "../core/geometry/angles.js";
import { length, type Point } from "./math.js";
import type { Obstacle } from "./walker.js";

/** Degrees by which the other way round must be better before the robot changes its mind. */
const HYSTERESIS = 25;
/** Obstacles farther than this many of their radii do not matter yet. */
const LOOKAHEAD = 5;
/** A goal within an obstacle shrinks it to this share of their distance, so that the goal can be reached. */
const SHRUNK = 0.9;

/** Steers along the tangents of the circles that are in the way. */
export class Detour {
  /** 1 while passing on the left, -1 on the right and 0 on a clear way. */
  #side = 0;

  /** The degrees to the left of the straight way from `from` to `goal` in which to go. */
  angle(from: Point, goal: Point, obstacles: readonly Obstacle[]): number {
    const distance = length(goal.x - from.x, goal.y - from.y);
    const bearing = Math.atan2(goal.y - from.y, goal.x - from.x) / RADIANS_PER_DEGREE;
    const shadows: { centre: number; halfWidth: number }[] = [];
    for (const obstacle of obstacles) {
      const radius = Math.min(obstacle.radius, SHRUNK * length(goal.x - obstacle.x, goal.y - obstacle.y));
      const range = length(obstacle.x - from.x, obstacle.y - from.y);
      if (range >= LOOKAHEAD * radius || range ** 2 - radius ** 2 > distance ** 2) continue;
      const centre = normalizeAngle(
        Math.atan2(obstacle.y - from.y, obstacle.x - from.x) / RADIANS_PER_DEGREE - bearing,
      );
      // From inside a circle the way leads round it and outward.
      const halfWidth = range > radius ? Math.asin(radius / range) / RADIANS_PER_DEGREE : 180 - (90 * range) / radius;
      shadows.push({ centre, halfWidth });
    }

    const [left, right] = [1, -1].map((side) => {
      let edge = 0;
      // Each pass moves the edge past at least one more shadow.
      for (let pass = shadows.length; pass > 0; pass--) {
        for (const { centre, halfWidth } of shadows) {
          if (Math.abs(side * centre - edge) < halfWidth) edge = side * centre + halfWidth;
        }
      }
      return edge;
    }) as [number, number];
    this.#side = left === 0 ? 0 : left - right <= HYSTERESIS * this.#side ? 1 : -1;
    return this.#side >= 0 ? left : -right;
  }
}
