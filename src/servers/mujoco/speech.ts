import { fromBytes } from "../../core/wire/big-numbers.js";
import type { SpeechChannel } from "../speech.js";
import { MOST_SPEECH_BYTES } from "./encoder.js";

/**
 * Any bytes, from every player in every cycle, with no word of who spoke. A listener is sure to get only the three
 * loudest, so a team that says one at a time loses none against a team that does the same.
 */
export const MUJOCO_SPEECH: SpeechChannel = {
  capacity: 256n ** BigInt(MOST_SPEECH_BYTES),
  cyclesPerMessage: 1,
  deliversFirstOnly: false,
  delayCycles: 2,
  encode: (value) => Buffer.from(value.toString(16).padStart(2 * MOST_SPEECH_BYTES, "0"), "hex"),
  decode: ({ bytes }) => (bytes?.length === MOST_SPEECH_BYTES ? fromBytes(bytes.length, (k) => bytes[k]!) : undefined),
};
