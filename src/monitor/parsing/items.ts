import { quote } from "../../core/errors/printable.js";
import type { SArray } from "../../core/wire/s-array.js";
import { type MonitorIssue, report } from "../state/issue.js";

/** Lists a header item whose value cannot be used. */
export function reportItem(issues: MonitorIssue[], item: SArray): void {
  report(issues, { kind: "invalid", message: `A header item has an unusable value: ${quote(item.toString())}` });
}

/** Copies the number of `(Tag 1.5)` to `values[name]`, or lists the item as unusable. */
export function copyNumber<Name extends string>(
  item: SArray,
  values: { [Key in Name]?: number },
  name: Name,
  issues: MonitorIssue[],
): void {
  const value = item.number(1);
  if (Number.isNaN(value)) reportItem(issues, item);
  else values[name] = value;
}

/** The atoms that follow a list's tag. */
export function wordsOf({ index, token }: SArray): readonly string[] {
  const words: string[] = [];
  for (let item = index.later(token, 1), end = index.next(token); item < end; item = index.next(item)) {
    if (!index.isList(item)) words.push(index.word(item));
  }
  return Object.freeze(words);
}
