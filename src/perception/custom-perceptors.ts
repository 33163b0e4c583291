import { z } from "zod";
import { messageOf } from "../core/errors/pitchsight-error.js";
import { quote } from "../core/errors/printable.js";
import type { SArray } from "../core/wire/s-array.js";
import { reportDropped } from "./issues.js";
import type { ParsedData } from "./parsed-data.js";

/**
 * Readers for perceptors of your own, by tag. Each gets the perceptor's list and returns the value for `data.custom`.
 * The list lasts only for that call. A reader that throws gives an issue. One for a tag that the parser knows runs
 * beside the built-in one.
 *
 * @example
 * ```ts
 * const parser = new Parser({ perceptors: { Sonar: (list) => list.find("range")?.number(1) } });
 * parser.parse("(Sonar (range 0.42))").custom.Sonar; // 0.42
 * ```
 * @category Perception
 */
export type CustomPerceptors<Custom extends object> = {
  readonly [Tag in keyof Custom]: (list: SArray) => Custom[Tag];
};

/** The readers after the check. */
export type CustomReaders = ReadonlyMap<string, (list: SArray) => unknown>;

/** Checks a `perceptors` option. */
export const customPerceptorsSchema = z.record(
  z.string().regex(/^[^\s()]+$/),
  z.custom<(list: SArray) => unknown>((reader) => typeof reader === "function", "must be a function of the list"),
  { error: (issue) => (issue.code === "invalid_key" ? "must be a tag, without spaces or brackets" : undefined) },
);

/** Runs the user's reader for this part, and returns whether there is one. */
export function readCustom(readers: CustomReaders, part: SArray, data: ParsedData): boolean {
  const { tag } = part;
  const read = readers.get(tag);
  if (!read) return false;
  try {
    if (part.isClosed) data.custom = { ...data.custom, [tag]: read(part) };
    else reportDropped(data.issues, "unbalanced", tag, part);
  } catch (error) {
    reportDropped(data.issues, "invalid", tag, part, `made your perceptor throw ${quote(messageOf(error))}`);
  }
  return true;
}
