import type { SpeechChannel } from "../speech.js";
import { MOST_SPEECH_BYTES } from "./encoder.js";

const HALF = MOST_SPEECH_BYTES / 2;
const HALF_BITS = BigInt(8 * HALF);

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
  decode({ bytes }) {
    if (bytes?.length !== MOST_SPEECH_BYTES) return undefined;
    // Each half fits in a double.
    let [high, low] = [0, 0];
    for (let k = 0; k < HALF; k++) {
      high = 256 * high + bytes[k]!;
      low = 256 * low + bytes[HALF + k]!;
    }
    return (BigInt(high) << HALF_BITS) + BigInt(low);
  },
};
