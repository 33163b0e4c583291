import type { Agent } from "../../agent/connect/agent.js";
import type { CycleHandler } from "../../agent/cycle.js";
import { PitchsightError } from "../../core/errors/pitchsight-error.js";
import type { ServerName } from "../../core/soccer/server.js";
import { TEAM_SIZE } from "../../core/soccer/side.js";
import type { JoinOptions } from "../arena.js";

/**
 * The default export of a team's module, which `pitchsight match` plays and `pitchsight pack` packs.
 *
 * @example
 * ```ts
 * const team: Team = {
 *   options: (unum, server) => ({ robotType: server === "mujoco" ? "T1" : 0, radio: true }),
 *   player: (agent) => () => agent.lookAround(),
 * };
 * export default team;
 * ```
 * @category Matches
 */
export interface Team<Player = Agent> {
  /** One player's options, as for `Agent.connect`. The match sets the server, the team's name and the number. */
  options?(unum: number, server: ServerName): Partial<JoinOptions> | undefined;
  /** Makes one player's handler. */
  player(agent: Player): CycleHandler | Promise<CycleHandler>;
}

/** The players of a team at a competition. */
export const LEAGUE_SIZES: Record<ServerName, number> = { simspark: TEAM_SIZE, mujoco: 7 };

/** A module's default export. Throws `INVALID_OPTIONS` if that is no `Team`. */
export function teamOf({ default: team }: { default?: Team }): Team {
  if (typeof team?.player === "function" && ["function", "undefined"].includes(typeof team.options)) return team;
  const message = "This module is no Team. Its default export must be { player(agent), options?(unum, server) }.";
  throw new PitchsightError("INVALID_OPTIONS", message);
}
