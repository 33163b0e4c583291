import { PitchsightError } from "../../core/errors/pitchsight-error.js";
import { Vector3D } from "../../core/geometry/vector.js";
import { GRAVITY } from "../../core/soccer/physics.js";
import type { WorldModel } from "../world-model.js";

/**
 * What the queries need to know of a player. A {@link pitchsight!PlayerEstimate} is one.
 *
 * @category Tactics
 */
export interface PitchPlayer {
  /** Whether it is of the agent's team. The agent itself is. */
  readonly teammate: boolean;
  /** Its shirt number. */
  readonly unum: number;
  /** In metres in the team frame. The height is ignored. */
  readonly position: Vector3D<"team">;
  /** Where its body faces, in degrees. Without one it is taken to need no turn. */
  readonly heading?: number | undefined;
  /** Whether it must get up first. */
  readonly fallen?: boolean | undefined;
}

/**
 * How a player is taken to move: it gets up, turns, and walks straight.
 *
 * @category Tactics
 */
export interface Pace {
  /** In m/s. By default a little below the built-in walk's top speed: 0.87 for a standard Nao, 1.17 for the T1. */
  readonly speed: number;
  /** In deg/s. Default 150. */
  readonly turnRate: number;
  /** Default 3. */
  readonly getUpSeconds: number;
  /** From how many metres it can play the ball. By default half of the robot's standing height. */
  readonly reach: number;
}

/**
 * What a query assumes.
 *
 * @category Tactics
 */
export interface TacticsOptions extends Partial<Pace> {
  /** Who is on the pitch, to leave some out or to ask about other places. Default: {@link knownPlayers}. */
  readonly players?: readonly PitchPlayer[];
}

/** Walkers of any size have about this Froude number: their speed over the root of gravity times their height. */
const FROUDE = 0.45;
/** In standing heights: half the width of a robot that stands with its feet apart. */
const BODY_RADIUS = 0.35;

/**
 * The agent, if it knows where it is, and the players that it has observed in the last `maxAge` seconds.
 *
 * @category Tactics
 */
export function knownPlayers({ self, unum = 0, players }: WorldModel, maxAge = 5): PitchPlayer[] {
  const others = players.filter(({ age }) => age <= maxAge);
  if (!self) return others;
  const { position, heading } = self.torso;
  return [{ teammate: true, unum, position, heading, fallen: self.posture !== "upright" }, ...others];
}

/** Throws `INVALID_OPTIONS`. */
export function paceOf({ robot: { standingHeight } }: WorldModel, options: Partial<Pace>): Pace {
  const { speed = FROUDE * Math.sqrt(GRAVITY * standingHeight), reach = standingHeight / 2 } = options;
  const { turnRate = 150, getUpSeconds = 3 } = options;
  if (speed > 0 && turnRate > 0 && getUpSeconds >= 0 && reach >= 0) return { speed, turnRate, getUpSeconds, reach };
  throw new PitchsightError(
    "INVALID_OPTIONS",
    "A speed and turnRate must be above 0, and getUpSeconds and reach 0 or more.",
  );
}

/** The players that a query is about. Throws `INVALID_OPTIONS`. */
export function playersOf(world: WorldModel, { players }: TacticsOptions): readonly PitchPlayer[] {
  players?.forEach(checkPlayer);
  return players ?? knownPlayers(world);
}

/** Throws `INVALID_OPTIONS` for a player of whom every answer would be `NaN`, or wrong. */
export function checkPlayer(player: PitchPlayer | undefined): void {
  if (player?.position instanceof Vector3D && player.position.isFinite() && Number.isFinite(player.heading ?? 0))
    return;
  throw new PitchsightError(
    "INVALID_OPTIONS",
    "A player needs a finite Vector3D as its position, and a finite heading.",
  );
}

/** Those who can be in a ball's way: all but the agent, which is taken to be the one who kicks. */
export function othersOf(world: WorldModel, options: TacticsOptions): PitchPlayer[] {
  return playersOf(world, options).filter(({ teammate, unum }) => !teammate || unum !== (world.unum ?? 0));
}

/** Metres: a ball whose centre passes nearer than this to a player's hits it. One that lies takes twice the room. */
export function blockingRadius(world: WorldModel, { fallen }: PitchPlayer): number {
  return (fallen ? 2 : 1) * BODY_RADIUS * world.robot.standingHeight + world.ballPhysics.radius;
}
