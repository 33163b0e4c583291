import type { Side } from "../core/soccer/side.js";

/** What a client's handshake says of it. What it does not say is `undefined`. */
export interface Introduction {
  readonly teamName?: string;
  readonly robotType?: number | string;
  readonly unum?: number;
  /** Whether it only asks if the server is running, and expects to be closed. */
  readonly isProbe?: boolean;
}

/** A server's side of the handshake, as far as a replay must play it. */
export interface Greeting {
  /** Reads all that the client has sent so far. */
  read(handshake: string): Introduction;
  /** Whether in sync mode only `(syn)` ends an answer. Otherwise each frame is one. */
  readonly waitsForSyn: boolean;
  /** For a server that tells an agent its place, once, in a percept. A client then waits for a percept before `init`. */
  readonly notice?: {
    format(place: { side: Side; unum: number }): string;
    /** A percept that tells nothing. */
    readonly blank: string;
  };
}
