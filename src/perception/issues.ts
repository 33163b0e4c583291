import { printable, quote } from "../core/errors/printable.js";
import type { SArray } from "../core/wire/s-array.js";

/**
 * Something in a message that could not be used. The rest of the message is not affected.
 *
 * @category Perception
 */
export interface ParseIssue {
  /**
   * `invalid`: a number or name is missing or is junk, such as `nan`. `unknown`: a tag that the parser does not know.
   * `unbalanced`: brackets do not match, or the text is cut off. `repeated`: a second `See`, `GYR` or `ACC`.
   * `other-server`: the message is the other server's, and none of it was read. `overflow`: further issues are not listed.
   */
  readonly kind: "invalid" | "unknown" | "unbalanced" | "repeated" | "other-server" | "overflow";
  /** The path of tags to the item, such as `See/L` or `HJ/hj1`. */
  readonly item: string;
  /** One printable sentence that quotes the item. */
  readonly message: string;
}

const MOST_ISSUES = 100;
const LONGEST_PATH = 40;
const REASONS = {
  invalid: "has a missing or unusable value",
  unknown: "is unknown",
  repeated: "is the second of its kind, and only one is kept",
  unbalanced: "is cut off or lacks a closing bracket",
};

/** Lists `source` as dropped. An item without its `)` counts as unbalanced, whatever else is wrong with it. */
export function reportDropped(
  issues: ParseIssue[],
  kind: keyof typeof REASONS,
  path: string,
  source: SArray,
  reason?: string,
): void {
  if (issues.length > MOST_ISSUES) return;
  if (issues.length === MOST_ISSUES) {
    issues.push({ kind: "overflow", item: "message", message: `More than ${MOST_ISSUES} items were dropped.` });
    return;
  }
  const cause = source.isClosed ? kind : "unbalanced";
  const item = printable(path.slice(0, LONGEST_PATH));
  issues.push({
    kind: cause,
    item,
    message: `${item || "An item"} ${reason ?? REASONS[cause]}: ${quote(source.toString())}`,
  });
}

/** Lists the first bare word of a perceptor whose items are all lists, such as the `t` of `(GS t 1.00)`. */
export function reportBareWord(issues: ParseIssue[], part: SArray): void {
  const word = part.firstAtom();
  if (word !== undefined) reportDropped(issues, "unknown", `${part.tag}/${word}`, part);
}
