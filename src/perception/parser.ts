import { PitchsightError } from "../errors/pitchsight-error.js";
import { quote } from "../errors/printable.js";
import { SArray } from "../wire/s-array.js";
import { TokenIndex } from "../wire/token-index.js";
import type { ParseIssue } from "./issues.js";
import { ParsedData } from "./parsed-data.js";
import { PERCEPTOR_TAGS, Perceptors } from "./perceptors.js";
import { SEEN_TAGS } from "./seen-perceptor.js";

/** A full percept has about 1,000. Each may become an object, so this bounds the memory that one message takes. */
const MOST_TOKENS = 500_000;

/**
 * Turns the server's messages into {@link ParsedData}. Keep one and reuse it: it reuses its buffers.
 *
 * @example
 * ```ts
 * const data = new Parser().parse("(time (now 1.50))(See (F1R (pol 18.52 18.94 -1.67)))");
 * data.fixedObjects.get("F1R")?.r; // 18.52
 * ```
 * @category Perception
 */
export class Parser {
  readonly #index = new TokenIndex();

  /**
   * Parses one message, without its length prefix. A bad item is dropped alone and listed in `issues`.
   * It throws only past 16 MiB or 500,000 lists and values (`FRAME_TOO_LARGE`), or 64 levels of
   * nesting (`NESTING_TOO_DEEP`).
   */
  parse(message: string | Uint8Array): ParsedData {
    const data = new ParsedData();
    for (const part of this.breakDown(message, data.issues)) Perceptors.processPerceptor(part, data);
    return data;
  }

  /**
   * Splits a message into its perceptors, and adds to `issues` if its brackets do not match.
   * The parts are views that last until this parser's next call.
   */
  breakDown(message: string | Uint8Array, issues: ParseIssue[] = []): SArray[] {
    const index = this.#index;
    const whole = SArray.from(message, index);
    if (index.count > MOST_TOKENS) {
      throw new PitchsightError(
        "FRAME_TOO_LARGE",
        `A message with ${index.count} lists and values is over the limit of ${MOST_TOKENS}. A real percept has about 1000.`,
      );
    }
    const { unclosedLists, strayClosers } = index;
    if (unclosedLists > 0 || strayClosers > 0) {
      const problems = [
        unclosedLists > 0 && `${unclosedLists} "(" never closed`,
        strayClosers > 0 && `${strayClosers} ")" too many`,
      ];
      issues.push({
        kind: "unbalanced",
        item: "message",
        message: `The message is cut off or mistyped: ${problems.filter(Boolean).join(" and ")}.`,
      });
    }
    if (unclosedLists > 0) index.regroup(depthOfTag);
    const parts = whole.lists();
    const strayText = whole.firstAtom();
    if (strayText !== undefined) {
      issues.push({ kind: "unknown", item: "message", message: `Text outside any perceptor: ${quote(strayText)}` });
    }
    return parts;
  }
}

/** Perceptors lie at the top, and seen objects inside `See`. */
function depthOfTag(tag: string): number {
  return PERCEPTOR_TAGS.has(tag) ? 1 : SEEN_TAGS.has(tag) ? 2 : Infinity;
}
