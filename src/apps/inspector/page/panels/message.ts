// The raw message, with the items that the parser dropped, beside its ParsedData.
import { printable } from "../../../../core/errors/printable.js";
import type { ParseIssue } from "../../../../perception/issues.js";
import type { FrameView } from "../../protocol.js";
import { byId, fill, fillRows, html } from "../dom.js";
import { jsonRows } from "./json-rows.js";

/** A new row starts at each perceptor and each seen object. */
const ROW_START =
  /(?=\((?:GS|hear|MIC|GYR|ACC|HJ|FRP|TCH|quat|pos|See|P \(team)\b|\((?![lr](?:foot|lowerarm)|head)\w+ ?\(pol )|\n/;

export function showMessage({ message, issues, data }: FrameView): void {
  const raw = byId("raw");
  const rows = message.split(ROW_START).map(printable);
  fill(
    byId("issues"),
    issues.map((issue) => html("li", "", issue.message)),
  );
  fillRows(raw, rows);
  fillRows(byId("parsed"), jsonRows(data));
  if (issues.length > 0) highlight(raw, rows, badItems(rows.join(""), issues));
}

/** Where the reader had the raw message scrolled to, and where a dropped item has taken it. */
let detour: { from: number; to: number } | undefined;

/** Scrolls the first dropped item into view, if there is one. */
export function revealBadItem(): void {
  const raw = byId("raw");
  const [first, from] = [raw.querySelector("mark"), raw.scrollTop];
  if (!first) return;
  raw.scrollTop = first.offsetTop - (raw.clientHeight - first.offsetHeight) / 2;
  detour = { from, to: raw.scrollTop };
}

/** Scrolls back for the next message, unless the reader has scrolled since. */
export function leaveBadItem(): void {
  const raw = byId("raw");
  if (raw.scrollTop === detour?.to) raw.scrollTop = detour.from;
  detour = undefined;
}

/** For each character, whether it belongs to an item that an issue quotes. */
function badItems(text: string, issues: readonly ParseIssue[]): Uint8Array {
  const isBad = new Uint8Array(text.length);
  for (const { message, kind } of issues) {
    const quoted = /^.*: "(.+?)(?:\.\.\.)?"$/.exec(message)?.[1];
    if (!quoted) continue;
    // Equal items give equal issues, and of a repeated one the later is meant.
    let start = kind === "repeated" ? text.lastIndexOf(quoted) : text.indexOf(quoted);
    while (start >= 0 && isBad[start]) start = text.indexOf(quoted, start + 1);
    if (start >= 0) isBad.fill(1, start, Math.max(start + quoted.length, endOfList(text, start)));
  }
  return isBad;
}

/** Just past the bracket that closes the list at `start`, or `start` if none does. */
function endOfList(text: string, start: number): number {
  for (let at = start, depth = 0; at < text.length; at++) {
    depth += text[at] === "(" ? 1 : text[at] === ")" ? -1 : 0;
    if (depth <= 0) return at + 1;
  }
  return start;
}

function highlight(raw: Element, rows: readonly string[], isBad: Uint8Array): void {
  let rowStart = 0;
  rows.forEach((row, k) => {
    const flags = isBad.subarray(rowStart, (rowStart += row.length));
    if (!flags.includes(1)) return;
    const runs = [...flags.join("").matchAll(/0+|1+/g)].map(({ 0: run, index }) => {
      const part = row.slice(index, index + run.length);
      return run.startsWith("1") ? html("mark", "", part) : part;
    });
    fill(raw.children[k]!, runs);
  });
}
