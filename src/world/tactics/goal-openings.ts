import { PitchsightError } from "../../core/errors/pitchsight-error.js";
import { DEGREES_PER_RADIAN } from "../../core/geometry/angles.js";
import { type PointInput, toVector, Vector3D } from "../../core/geometry/vector.js";
import type { WorldModel } from "../world-model.js";
import { blockingRadius, othersOf, type PitchPlayer, playersOf } from "./players.js";

/**
 * A stretch of a goal line that a straight shot along the ground can reach.
 *
 * @category Tactics
 */
export interface Opening {
  /** Its ends on the goal line, for the ball's centre: y in metres in the team frame. */
  readonly minY: number;
  /** The other end. */
  readonly maxY: number;
  /** How wide it looks from the ball. */
  readonly degrees: number;
  /** The point on the goal line that leaves the same angle to both sides. */
  readonly target: Vector3D<"team">;
}

/**
 * Which goal, and who covers it.
 *
 * @category Tactics
 */
export interface OpeningOptions {
  /** Default: `theirs`. */
  readonly goal?: "ours" | "theirs";
  /** Default: {@link knownPlayers}. The agent itself covers only its own goal. */
  readonly players?: readonly PitchPlayer[];
  /** The metres that a player covers to each side beyond its body, such as a keeper's dive. Default 0. */
  readonly cover?: (player: PitchPlayer) => number;
}

/**
 * The parts of a goal that no player of either team hides from a ball at `from`, the widest angle first. There are none
 * from behind the goal line.
 *
 * @example
 * ```ts
 * import { goalOpenings } from "pitchsight/tactics";
 * import { buildWorld } from "pitchsight/testing";
 *
 * const world = buildWorld({ self: { at: [9, 0] }, players: [{ side: "right", unum: 1, at: [14.5, 0.4] }] });
 * const corner = goalOpenings(world, [10, 0])[0]?.target; // at y = -0.37
 * ```
 * @category Tactics
 */
export function goalOpenings(world: WorldModel, from: PointInput<"team">, options: OpeningOptions = {}): Opening[] {
  const ball = toVector(from, "goalOpenings()", "INVALID_OPTIONS");
  const { length, goalWidth } = world.field.dimensions;
  const { goal = "theirs" } = options;
  if (goal !== "ours" && goal !== "theirs") refuse('"ours" or "theirs" as its goal');
  const toward = goal === "ours" ? -1 : 1;
  const depth = length / 2 - toward * ball.x;
  if (depth <= 0) return [];

  // Angles are in radians from the goal line's normal, and grow with y.
  const mouth = goalWidth / 2 - world.ballPhysics.radius;
  const [first, last] = [Math.atan2(-mouth - ball.y, depth), Math.atan2(mouth - ball.y, depth)];
  const shadows: [from: number, to: number][] = [[last, Infinity]];
  for (const player of toward < 0 ? playersOf(world, options) : othersOf(world, options)) {
    const [ahead, aside] = [toward * (player.position.x - ball.x), player.position.y - ball.y];
    const cover = options.cover?.(player) ?? 0;
    if (!(cover >= 0)) refuse("a cover of 0 metres or more");
    const radius = blockingRadius(world, player) + cover;
    if (ahead <= 0 || ahead > depth + radius) continue;
    const halfWidth = Math.asin(Math.min(1, radius / Math.sqrt(ahead * ahead + aside * aside)));
    const bearing = Math.atan2(aside, ahead);
    shadows.push([bearing - halfWidth, bearing + halfWidth]);
  }

  const yAt = (angle: number): number => ball.y + depth * Math.tan(angle);
  const openings: Opening[] = [];
  let start = first;
  for (const [end, next] of shadows.sort(([a], [b]) => a - b)) {
    if (end > start) {
      const target = Vector3D.cartesian((toward * length) / 2, yAt((start + end) / 2), 0);
      openings.push({ minY: yAt(start), maxY: yAt(end), degrees: (end - start) * DEGREES_PER_RADIAN, target });
    }
    start = Math.max(start, next);
  }
  return openings.sort((a, b) => b.degrees - a.degrees);
}

function refuse(need: string): never {
  throw new PitchsightError("INVALID_OPTIONS", `goalOpenings() needs ${need}.`);
}
