import type { JointAngles } from "../../core/soccer/robot.js";
import type { ArenaFoul, ArenaTruth, TruePlayer } from "../../simulation/truth.js";

/**
 * One cycle of a match, in the global frame. Each half has a server of its own, so `time` and `score` start again with
 * it, as its players see them.
 *
 * @category Matches
 */
export interface MatchFrame extends ArenaTruth {
  /** 1 or 2. */
  readonly half: number;
  /** Seconds since this half's kick-off. */
  readonly gameTime: number;
  /** Who plays on the left: 0 is team A, and 1 is team B. */
  readonly leftTeam: 0 | 1;
  /** Of the whole game so far: team A's, and team B's. */
  readonly goals: readonly [a: number, b: number];
  /** Those that were called in this cycle. */
  readonly fouls: readonly ArenaFoul[];
  /** Players of a `Team` module have their joint angles, in degrees. */
  readonly players: readonly (TruePlayer<"global"> & { readonly joints?: JointAngles })[];
}
