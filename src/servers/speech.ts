import type { HeardMessage } from "../perception/parsed-data.js";

/** What a server does with speech, as far as a team's radio needs to know it. */
export interface SpeechChannel {
  /** How many different messages of full length there are. */
  readonly capacity: bigint;
  /** A team gets one message through in this many cycles, whatever the opponents say. */
  readonly cyclesPerMessage: number;
  /** Of a team's messages in one cycle, all others get the same one and no other, whatever the opponents say. */
  readonly deliversFirstOnly: boolean;
  /** The cycles from the percept that a speaker answers to the percept in which the others hear it. */
  readonly delayCycles: number;
  /** The message with this number, which is below {@link capacity}, for `agent.say`. */
  encode(value: bigint): string | Uint8Array;
  /** The number of a message. `undefined` if it has none, or if the server tells that no teammate said it. */
  decode(heard: HeardMessage, teamName: string): bigint | undefined;
}
