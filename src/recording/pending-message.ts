import { PitchsightError } from "../core/errors/pitchsight-error.js";
import { MAX_MESSAGE_BYTES, messageTooLarge } from "../core/wire/framing.js";
import { type LogLine, placeIn } from "./log-lines.js";
import { hasDrawing, headOf, kindOf } from "./message-start.js";

const OPEN = 0x28;
const CLOSE = 0x29;
const LINE_BREAK = Buffer.from("\n");
/** A percept starts with its clock, perhaps after a logger's prefix. */
const NEW_PERCEPT = /^[^(]*\(\s*time\b/;
/** A monitor frame starts with a list of settings. Its later parts look alike, and are told by their tags. */
const NEW_FRAME = /^\(\s*\(\s*(?!(?:nd|gt|sg|gs|ge)\b)[A-Za-z]/;
/** The server never sends its clock alone, so such a line opens a percept that is typed one perceptor to a line. */
const BARE_CLOCK = /^\(\s*time\s*(?:\([^()]*\)\s*\))?$/;
/** A monitor frame is three lists: settings, the scene's version and the scene. */
const LISTS_IN_FRAME = 3;
/** Several times a full monitor frame with every list on a line of its own. */
const MOST_LINES = 200_000;

/** The lines of the message that is being read. */
export class PendingMessage {
  readonly #lines: Buffer[];
  #bytes: number;
  #countedLines = 0;
  #depth = 0;
  #closedLists = 0;

  constructor(
    readonly first: LogLine,
    private readonly path: string,
  ) {
    this.#lines = [first.bytes];
    this.#bytes = first.bytes.length;
  }

  /** Whether a bracket is still open. Counted on demand, which the lines of a real log never need. */
  get isOpen(): boolean {
    for (; this.#countedLines < this.#lines.length; this.#countedLines++) {
      for (const byte of this.#lines[this.#countedLines]!) {
        if (byte === OPEN) this.#depth++;
        else if (byte === CLOSE && --this.#depth === 0) this.#closedLists++;
      }
    }
    return this.#depth > 0;
  }

  /** Whether `line` belongs to this message. */
  goesOnWith(line: Buffer): boolean {
    const head = headOf(line);
    if (kindOf(this.first.bytes) === "monitor") {
      if (NEW_FRAME.test(head) || hasDrawing(line)) return false;
      return this.isOpen || (head.startsWith("(") && this.#closedLists < LISTS_IN_FRAME);
    }
    if (NEW_PERCEPT.test(head)) return false;
    // A `See` is never inside another list, so an open bracket before it was cut and must not swallow the log.
    if (this.isOpen) return !/^\(\s*See\b/.test(head);
    return head.startsWith("(") && BARE_CLOCK.test(headOf(this.first.bytes));
  }

  add({ bytes, number }: LogLine): void {
    // A copy, because a line is a view that would keep its whole chunk of the file alive.
    this.#lines.push(Buffer.from(bytes));
    this.#bytes += bytes.length;
    if (this.#bytes > MAX_MESSAGE_BYTES) throw messageTooLarge(this.#bytes, ` See ${placeIn(this.path, number)}.`);
    if (this.#lines.length > MOST_LINES) {
      const message = `The message in ${placeIn(this.path, this.first.number)} goes on for over ${MOST_LINES} lines. Is a ")" missing?`;
      throw new PitchsightError("FRAME_TOO_LARGE", message);
    }
  }

  join(): LogLine {
    if (this.#lines.length === 1) return this.first;
    return {
      number: this.first.number,
      bytes: Buffer.concat(this.#lines.flatMap((line) => [LINE_BREAK, line]).slice(1)),
    };
  }
}
