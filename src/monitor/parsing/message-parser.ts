import { PitchsightError } from "../../core/errors/pitchsight-error.js";
import { quote } from "../../core/errors/printable.js";
import { SArray } from "../../core/wire/s-array.js";
import { TokenIndex } from "../../core/wire/token-index.js";
import { MONITOR_DIALECTS } from "../../servers/monitors.js";
import type { Message } from "./message.js";

/**
 * Turns either server's monitor frames into {@link Message} values. Keep one and reuse it: it reuses its buffers.
 *
 * @example
 * ```ts
 * const message = new MessageParser().parse("((time 12.5))(RDS 0 1)((nd(nd)))");
 * message.gameState.time; // 12.5
 * ```
 * @category Monitor parsing
 */
export class MessageParser {
  readonly #index = new TokenIndex();
  readonly #readers = Object.values(MONITOR_DIALECTS).map((dialect) => dialect.createReader());

  /**
   * Parses one frame, without its length prefix. The result stays valid after later calls.
   * Throws `INVALID_DATA` if the frame is cut off or is no monitor frame.
   */
  parse(frame: string | Uint8Array): Message {
    const whole = SArray.from(frame, this.#index);
    if (this.#index.unclosedLists + this.#index.strayClosers > 0) throw unusable(whole, "its brackets do not match");
    for (const reader of this.#readers) {
      const message = reader.read(whole);
      if (message) return message;
    }
    throw unusable(whole, "it is not a header, (RSG 0 1) or (RDS 0 1), and nodes, nor a whole (RSMP 1 0) frame");
  }
}

function unusable(frame: SArray, reason: string): PitchsightError {
  return new PitchsightError("INVALID_DATA", `Cannot read the monitor frame ${quote(frame.toString())}: ${reason}.`);
}
