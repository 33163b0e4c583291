import { PitchsightError } from "../../core/errors/pitchsight-error.js";
import { clamp, DEGREES_PER_RADIAN } from "../../core/geometry/angles.js";
import { type PointInput, toVector } from "../../core/geometry/vector.js";
import type { WorldModel } from "../world-model.js";
import { secondsTo } from "./arrivals.js";
import { blockingRadius, othersOf, paceOf, type PitchPlayer, type TacticsOptions } from "./players.js";
import { secondsToRest } from "./roll-times.js";

/**
 * How safe a straight pass along the ground is.
 *
 * @category Tactics
 */
export interface Lane {
  /** How long the ball takes. */
  readonly seconds: number;
  /** The seconds by which it beats the best placed opponent. Below 0 that one gets in its way. `Infinity` without any. */
  readonly margin: number;
  /** That opponent. */
  readonly interceptor: PitchPlayer | undefined;
  /** The degrees by which the kick may be off and still miss everyone who stands by the lane. 0 or less is a hit. */
  readonly clearance: number;
  /** Who leaves the least, of either team. */
  readonly obstacle: PitchPlayer | undefined;
}

/**
 * The kick, and the players.
 *
 * @category Tactics
 */
export interface LaneOptions extends TacticsOptions {
  /** Metres after which the ball would stop, as for `kick`. Default and least: the lane's length. */
  readonly distance?: number;
}

/** An opponent may meet the ball where it passes nearest, or at one of so many places from there on. */
const MEETINGS = 4;

/**
 * How safe the lane is for a ball that rolls from one point to another and sets off now. The agent itself is no obstacle.
 *
 * @example
 * ```ts
 * import { passLane } from "pitchsight/tactics";
 * import { buildWorld } from "pitchsight/testing";
 *
 * const world = buildWorld({ self: { at: [-1, 0] }, players: [{ side: "right", unum: 4, at: [2, 3] }] });
 * const { margin, clearance } = passLane(world, [0, 0], [5, 0]);
 * const isSafe = margin > 0 && clearance > 5;
 * ```
 * @category Tactics
 */
export function passLane(
  world: WorldModel,
  from: PointInput<"team">,
  to: PointInput<"team">,
  options: LaneOptions = {},
): Lane {
  const start = toVector(from, "passLane()", "INVALID_OPTIONS");
  const way = toVector(to, "passLane()", "INVALID_OPTIONS").minus(start);
  const length = Math.sqrt(way.x ** 2 + way.y ** 2);
  const distance = Math.max(length, options.distance ?? 0);
  if (!Number.isFinite(distance)) throw new PitchsightError("INVALID_OPTIONS", "passLane() needs a finite distance.");
  const [cos, sin] = length > 0 ? [way.x / length, way.y / length] : [1, 0];
  const pace = paceOf(world, options);
  const { ballPhysics } = world;
  const rolling = secondsToRest(ballPhysics, distance);
  const secondsAt = (metres: number): number => rolling - secondsToRest(ballPhysics, distance - metres);

  let [margin, clearance] = [Infinity, 90];
  let interceptor: PitchPlayer | undefined;
  let obstacle: PitchPlayer | undefined;
  for (const player of othersOf(world, options)) {
    const dx = player.position.x - start.x;
    const dy = player.position.y - start.y;
    const ahead = dx * cos + dy * sin;
    const aside = Math.abs(dy * cos - dx * sin);
    if (ahead > 0 && ahead < length) {
      const halfWidth = Math.asin(Math.min(1, blockingRadius(world, player) / Math.sqrt(dx * dx + dy * dy)));
      const room = (Math.atan2(aside, ahead) - halfWidth) * DEGREES_PER_RADIAN;
      if (room < clearance) [clearance, obstacle] = [room, player];
    }
    // Even the whole time would not bring this one nearer than the best so far.
    if (player.teammate || (aside - pace.reach) / pace.speed - rolling > margin) continue;
    const nearest = clamp(ahead, 0, length);
    for (let meeting = 0; meeting <= MEETINGS; meeting++) {
      const metres = nearest + ((length - nearest) * meeting) / MEETINGS;
      const lead = secondsTo(player, start.x + metres * cos, start.y + metres * sin, pace) - secondsAt(metres);
      if (lead < margin) [margin, interceptor] = [lead, player];
    }
  }
  return { seconds: secondsAt(length), margin, interceptor, clearance, obstacle };
}
