import { DEGREES_PER_RADIAN, turnBetween } from "../../core/geometry/angles.js";
import { type PointInput, toVector, type Vector3D } from "../../core/geometry/vector.js";
import { CYCLE_SECONDS } from "../../core/soccer/physics.js";
import type { WorldModel } from "../world-model.js";
import { checkPlayer, type Pace, paceOf, type PitchPlayer, playersOf, type TacticsOptions } from "./players.js";

/**
 * Where and when one player can first reach the ball.
 *
 * @category Tactics
 */
export interface Arrival {
  /** Who. */
  readonly player: PitchPlayer;
  /** From now. */
  readonly seconds: number;
  /** The ball's centre then, in metres in the team frame. */
  readonly position: Vector3D<"team">;
}

/** The ball's path is looked at every so many cycles. */
const STRIDE = 5;

/**
 * The seconds that a player takes to come within reach of a point.
 *
 * @category Tactics
 */
export function timeToReach(
  world: WorldModel,
  player: PitchPlayer,
  point: PointInput<"team">,
  pace: Partial<Pace> = {},
): number {
  const { x, y } = toVector(point, "timeToReach()", "INVALID_OPTIONS");
  checkPlayer(player);
  return secondsTo(player, x, y, paceOf(world, pace));
}

/**
 * When each player can first reach the ball, the soonest first. It follows the ball's predicted path, in steps of 0.1 s,
 * and lets a ball that is higher than a robot's torso pass. It is empty while the ball is unknown.
 *
 * @example
 * ```ts
 * import { timesToBall } from "pitchsight/tactics";
 * import { buildWorld } from "pitchsight/testing";
 *
 * const world = buildWorld({ self: { at: [0, 0] }, ball: [3, 0], players: [{ side: "right", unum: 4, at: [8, 0] }] });
 * const isOurs = timesToBall(world)[0]?.player.teammate; // true
 * ```
 * @category Tactics
 */
export function timesToBall(world: WorldModel, options: TacticsOptions = {}): Arrival[] {
  const { ball, robot } = world;
  const pace = paceOf(world, options);
  if (!ball) return [];
  const arrivals: Arrival[] = [];
  const waiting = new Set(playersOf(world, options));
  const { path } = ball;
  const isResting = ball.motion === "resting";
  for (let cycles = 0; !isResting && waiting.size > 0 && path.movesAfter(cycles); cycles += STRIDE) {
    const [position, seconds] = [path.positionAt(cycles), cycles * CYCLE_SECONDS];
    if (position.z > robot.standingHeight) continue;
    for (const player of waiting) {
      if (secondsTo(player, position.x, position.y, pace) > seconds) continue;
      arrivals.push({ player, seconds, position });
      waiting.delete(player);
    }
  }
  const end = isResting ? 0 : path.cycles;
  const position = path.positionAt(end);
  for (const player of waiting) {
    const seconds = Math.max(end * CYCLE_SECONDS, secondsTo(player, position.x, position.y, pace));
    arrivals.push({ player, seconds, position });
  }
  return arrivals.sort((a, b) => a.seconds - b.seconds);
}

/** {@link timeToReach} without its checks. */
export function secondsTo({ position, heading, fallen }: PitchPlayer, x: number, y: number, pace: Pace): number {
  const dx = x - position.x;
  const dy = y - position.y;
  const way = Math.sqrt(dx * dx + dy * dy) - pace.reach;
  const rising = fallen ? pace.getUpSeconds : 0;
  if (way <= 0) return rising;
  const turn = heading === undefined ? 0 : Math.abs(turnBetween(heading, Math.atan2(dy, dx) * DEGREES_PER_RADIAN));
  // To a near point it steps sideways or back, at half its speed, and does not turn.
  return rising + way / pace.speed + Math.min(turn / pace.turnRate, way / pace.speed);
}
