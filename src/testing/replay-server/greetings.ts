import type { ServerName } from "../../core/soccer/server.js";
import type { Side } from "../../core/soccer/side.js";

/** What a client's handshake says of it. What it does not say is `undefined`. */
export interface Introduction {
  readonly teamName?: string;
  readonly robotType?: number | string;
  readonly unum?: number;
}

/** A server's side of the handshake, as far as a replay must play it. */
export interface Greeting {
  /** Reads all that the client has sent so far. */
  read(handshake: string): Introduction;
  /** For a server that tells an agent its place, once, in a percept. A client then waits for a percept before `init`. */
  readonly notice?: {
    format(place: { side: Side; unum: number }): string;
    /** A percept that tells nothing. */
    readonly blank: string;
  };
}

const numberOf = (digits: string | undefined): number | undefined => (digits ? Number(digits) : undefined);

/** Each server's greeting. */
export const GREETINGS: Readonly<Record<ServerName, Greeting>> = {
  simspark: {
    read: (handshake) => ({
      teamName: /\(teamname ([^\s()]+)\)/.exec(handshake)?.[1],
      robotType: numberOf(/nao_hetero\.rsg (\d+)\)/.exec(handshake)?.[1]),
    }),
    notice: { format: ({ side, unum }) => `(GS (unum ${unum}) (team ${side}))`, blank: "(GS)" },
  },
  mujoco: {
    read(handshake) {
      const [, robotType, teamName, unum] = /^\(init ([^\s()]+) ([^\s()]+) (\d+)\)/.exec(handshake) ?? [];
      return { teamName, robotType, unum: numberOf(unum) };
    },
  },
};
