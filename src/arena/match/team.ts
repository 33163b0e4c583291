import type { Agent } from "../../agent/connect/agent.js";
import type { CycleHandler } from "../../agent/cycle.js";
import type { ServerName } from "../../core/soccer/server.js";
import type { JoinOptions } from "../arena.js";

/**
 * The default export of a team's module, which `pitchsight match` plays.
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
