import { z } from "zod";
import type { Dialect } from "../servers/dialect.js";
import { adviceFor, dialectOfPercept, DIALECTS } from "../servers/index.js";
import { PitchsightError } from "../core/errors/pitchsight-error.js";
import { quote } from "../core/errors/printable.js";
import { validate } from "../core/errors/validate.js";
import { type CustomPerceptors, customPerceptorsSchema, type CustomReaders, readCustom } from "./custom-perceptors.js";
import type { ParseIssue } from "./issues.js";
import { ParsedData } from "./parsed-data.js";
import { isSeenTag } from "./seen-perceptor.js";
import { DEFAULT_SERVER, type ServerName, serverNameSchema } from "../core/soccer/server.js";
import { SArray } from "../core/wire/s-array.js";
import { TokenIndex } from "../core/wire/token-index.js";
import { Perceptors } from "./perceptors.js";

/**
 * The options of a {@link Parser}.
 *
 * @category Perception
 */
export interface ParserOptions<Custom extends object = object> {
  /** Whose percepts it reads. Default `"simspark"`. */
  server?: ServerName;
  /** Readers for perceptors of your own, which fill `data.custom`. */
  perceptors?: CustomPerceptors<Custom>;
}

const optionsSchema = z.strictObject({
  server: serverNameSchema.default(DEFAULT_SERVER),
  perceptors: customPerceptorsSchema.optional(),
});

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
export class Parser<Custom extends object = object> {
  readonly #index = new TokenIndex();
  readonly #dialect: Dialect;
  readonly #custom: CustomReaders | undefined;

  /** Throws `INVALID_OPTIONS`. */
  constructor(options: ParserOptions<Custom> = {}) {
    const { server, perceptors } = validate(optionsSchema, options, "options for Parser");
    this.#dialect = DIALECTS[server];
    this.#custom = perceptors && new Map(Object.entries(perceptors));
  }

  /**
   * Parses one message, without its length prefix. A bad item is dropped alone and listed in `issues`.
   * It throws only past 16 MiB or 500,000 lists and values (`FRAME_TOO_LARGE`), or 64 levels of
   * nesting (`NESTING_TOO_DEEP`).
   */
  parse(message: string | Uint8Array): ParsedData<Custom> {
    const data = new ParsedData<Custom>();
    const parts = this.breakDown(message, data.issues);
    const { name, perceptors } = this.#dialect;
    const custom = this.#custom;
    const sender = dialectOfPercept(custom ? parts.filter(({ tag }) => !custom.has(tag)) : parts) ?? this.#dialect;
    if (sender !== this.#dialect) {
      // Axes and names differ, so reading on would give wrong values.
      data.issues.push({
        kind: "other-server",
        item: "message",
        message: `The message was not read. ${adviceFor(sender)}`,
      });
      return data;
    }
    for (const part of parts) {
      const isOnlyCustom = custom && readCustom(custom, part, data) && !perceptors.readers.has(part.tag);
      if (!isOnlyCustom) Perceptors.processPerceptor(part, data, name);
    }
    perceptors.finish?.(data);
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
    if (unclosedLists > 0) index.regroup((tag) => this.#depthOf(tag));
    const parts = whole.lists();
    const strayText = whole.firstAtom();
    if (strayText !== undefined) {
      issues.push({ kind: "unknown", item: "message", message: `Text outside any perceptor: ${quote(strayText)}` });
    }
    return parts;
  }

  /** Perceptors lie at the top, and seen objects inside `See`. */
  #depthOf(tag: string): number {
    const { name, perceptors } = this.#dialect;
    return perceptors.readers.has(tag) || this.#custom?.has(tag) ? 1 : isSeenTag(tag, name) ? 2 : Infinity;
  }
}
