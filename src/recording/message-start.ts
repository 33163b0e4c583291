// Tells the server's messages from the other lines of a log, such as what an agent prints between its percepts.
import { DIALECTS } from "../dialects/dialects.js";

const PERCEPTOR_TAGS = new Set(Object.values(DIALECTS).flatMap(({ perceptors }) => [...perceptors.readers.keys()]));
const PERCEPTOR = new RegExp(`\\(\\s*(?:${[...PERCEPTOR_TAGS].join("|")})(?![^\\s()])`);
/** After a logger's prefix, a clock counts only if more perceptors follow: a note may quote the clock alone. */
const WHOLE_PERCEPT = /\(time ?\([^()]*\)\) ?\(/;
/** A frame opens with its list of settings, which an editor may put on the next line. */
const FRAME = /^\(\s*(?:\(\s*[A-Za-z]|$)/;
/** RoboViz writes drawing packets, which are lists of numbers, before some frames. */
const DRAWING = /^\[\s*-?\d+\s*[,\]]/;
/** Characters of a line that are looked at. */
const LOOK_AHEAD = 256;

/** The start of a line, as text with one character to a byte. */
export const headOf = (bytes: Buffer): string => bytes.toString("latin1", 0, LOOK_AHEAD);

/** Whether a message is from the agent port or the monitor port. */
export const kindOf = (message: Buffer): "agent" | "monitor" => (FRAME.test(headOf(message)) ? "monitor" : "agent");

/** Whether the line starts with RoboViz's drawing packets. */
export const hasDrawing = (line: Buffer): boolean => DRAWING.test(headOf(line));

/** Where in the line a message starts, or -1. `kind` is the log's, once that is known. */
export function messageStart(line: Buffer, kind: "agent" | "monitor" | undefined): number {
  if (kind !== "agent") {
    const start = hasDrawing(line) ? line.indexOf("(") : 0;
    const head = start < 0 ? "" : headOf(line.subarray(start));
    if (kind === "monitor") return head.startsWith("(") ? start : -1;
    if (FRAME.test(head)) return start;
  }
  const head = headOf(line);
  return head.startsWith("(") && (head === "(" || PERCEPTOR.test(head)) ? 0 : head.search(WHOLE_PERCEPT);
}
