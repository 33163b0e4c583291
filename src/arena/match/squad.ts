import { mkdir } from "node:fs/promises";
import { dirname, join } from "node:path";
import type { Agent } from "../../agent/connect/agent.js";
import type { CycleHandler } from "../../agent/cycle.js";
import type { Arena, JoinOptions } from "../arena.js";
import { type GameSettings, TeamError, type TeamIndex } from "./settings.js";
import type { Team } from "./team.js";

/** The names under which modules play, whatever their options say: the two may be the same module. */
export const TEAM_NAMES = ["Blue", "Red"] as const;
/** `record` takes team A's players up to this number. */
const LAST_RECORDED = 3;

/** Where and when a team plays. */
export interface Call {
  readonly arena: Arena;
  readonly game: GameSettings;
  readonly team: TeamIndex;
  /** From 1. */
  readonly half: number;
}

/** A team on the pitch, for one half. */
export interface Squad {
  /** Its players in this process. */
  readonly agents: readonly Agent[];
  /** Keeps players in other processes, which the arena does not drive, from running ahead between its steps. */
  hold?(isHeld: boolean): void;
  /** Takes it off the pitch, and gives a sentence for each thing that went wrong without stopping the game. */
  close?(): Promise<string[]>;
}

/** A player's recording, from the folder of its game. */
export function recordingPath(half: number, teamName: string, unum: number): string {
  return `half-${half}/${teamName}-${unum}.msgs.gz`;
}

/** Lets a module's players join. */
export async function fieldModule(module: Team, call: Call): Promise<Squad> {
  const { arena, game, team } = call;
  const agents: Agent[] = [];
  for (let unum = 1; unum <= game.teams[team].size; unum++) {
    const own = module.options?.(unum, game.server);
    const options = { ...own, server: game.server, teamName: TEAM_NAMES[team], unum, ...recordingOf(call, unum) };
    if (options.record) await mkdir(dirname(options.record), { recursive: true });
    agents.push(await arena.join(options, async (agent) => answerable(await module.player(agent), team)));
  }
  return { agents };
}

function recordingOf({ game, team, half }: Call, unum: number): Pick<JoinOptions, "record" | "monitor"> {
  const teamName = TEAM_NAMES[team];
  if (game.isLogged) return { record: join(game.folder, recordingPath(half, teamName, unum)) };
  if (game.record === undefined || team !== 0 || unum > LAST_RECORDED) return {};
  return { record: join(game.record, `${teamName}-${unum}-half-${half}.msgs.gz`), monitor: true };
}

/** The same handler, whose errors name its team. */
function answerable(handler: CycleHandler, team: TeamIndex): CycleHandler {
  if (typeof handler !== "function") throw new Error("player(agent) must return the handler: (cycle) => ...");
  const blame = (error: unknown): never => {
    throw new TeamError(team, error);
  };
  return (cycle) => {
    try {
      const result = handler(cycle);
      return result instanceof Promise ? result.catch(blame) : undefined;
    } catch (error) {
      return blame(error);
    }
  };
}
