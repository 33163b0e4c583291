// The names and messages that the parts of a packed folder agree on.
import type { ServerName } from "../../../core/soccer/server.js";

/** The programs in the folder. The socket's keeper needs the runtime to have its usual name. */
export const PROGRAMS = { runtime: "node", squad: "squad.mjs", player: "player.mjs" } as const;

/** What `pack` fixes. It is part of the programs, so no shell ever reads the team's name. */
export interface Entry {
  readonly server: ServerName;
  readonly teamName: string;
  /** Unless `TEAM_SIZE` says another. */
  readonly size: number;
  /** The players' working directory, from the folder. */
  readonly home: string;
}

/** What a player's process is told. It comes over a channel, since `ps` shows arguments and the environment. */
export interface Order extends Pick<Entry, "server" | "teamName"> {
  readonly host: string;
  readonly port: number;
  /** One at a competition, and the whole team in a trial. */
  readonly numbers: readonly number[];
  readonly secret: string;
  readonly shootOut?: boolean;
  /** Each player sends a message when it has played this many cycles. */
  readonly reportAfter?: number;
}

/** After this a process that was asked to end is killed. An orderly leave may take 6 s on a busy server. */
export const LEAVING_MS = 7000;

export function stamped(text: string): string {
  return `${new Date().toISOString()} ${text}`;
}
