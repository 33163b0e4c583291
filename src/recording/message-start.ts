// Tells the server's messages from the other lines of a log, such as what an agent prints between its percepts.
import { DIALECTS } from "../servers/index.js";
import { SArray } from "../core/wire/s-array.js";

const PERCEPTOR_TAGS = new Set(Object.values(DIALECTS).flatMap(({ perceptors }) => [...perceptors.readers.keys()]));
const PERCEPTOR = new RegExp(`\\(\\s*(?:${[...PERCEPTOR_TAGS].join("|")})(?![^\\s()])`);
/** After a logger's prefix, a clock counts only if more perceptors follow: a note may quote the clock alone. */
const WHOLE_PERCEPT = /\(time ?\([^()]*\)\) ?\(/;
/** A frame opens with its list of settings, which an editor may put on the next line. */
const FRAME = /^\(\s*(?:\(\s*[A-Za-z]|$)/;
/** RoboViz writes drawing packets, which are lists of numbers, before some frames. */
const DRAWING = /^\[\s*-?\d+\s*[,\]]/;
/** A closing quote, perhaps after an escaped line break or zero. */
const STRING_END = /^(?:\\\w+)*['"]/;
/** Characters of a line that are looked at. */
const LOOK_AHEAD = 256;

/** The start of a line, as text with one character to a byte. */
export const headOf = (bytes: Buffer): string => bytes.toString("latin1", 0, LOOK_AHEAD);

/** Whether a message is from the agent port or the monitor port. */
export const kindOf = (message: Buffer): "agent" | "monitor" => (FRAME.test(headOf(message)) ? "monitor" : "agent");

/** Whether the line starts with RoboViz's drawing packets. */
export const hasDrawing = (line: Buffer): boolean => DRAWING.test(headOf(line));

/** Whether a line ends before it shows that it is a percept. */
export const isPerceptStump = (line: Buffer): boolean => "(time".startsWith(headOf(line));

/** The tag and name of each of a percept's perceptors, but for speech, which comes at any time. */
export function regularPartsOf(percept: Buffer): string[] {
  const parts = SArray.from(percept)
    .lists()
    .filter(({ tag }) => tag !== "hear" && tag !== "MIC");
  return parts.map((part) => `${part.tag} ${part.find("n")?.text(1)}`);
}

/** The message that starts in a line, without what a logger has put around it. `kind` is the log's, once that is known. */
export function messageIn(line: Buffer, kind: "agent" | "monitor" | undefined): Buffer | undefined {
  const start = messageStart(line, kind);
  if (start < 0) return undefined;
  const message = line.subarray(start);
  return start === 0 || kindOf(message) === "monitor" ? message : unwrapped(message);
}

/** A percept without what follows its last perceptor. If that closes a string, as Python's or JSON's, without escapes too. */
function unwrapped(percept: Buffer): Buffer {
  const text = percept.toString("latin1");
  let [at, end, depth] = [0, 0, 0];
  for (; at < text.length && (depth > 0 || text[at] === "(" || text[at] === " "); at++) {
    if (text[at] === "(") depth++;
    else if (text[at] === ")" && --depth === 0) end = at + 1;
  }
  const rest = text.slice(at);
  // Damage inside the percept is the parser's to report.
  if (rest === "" || PERCEPTOR.test(rest)) return percept;
  const body = text.slice(0, end);
  return Buffer.from(STRING_END.test(rest) ? body.replace(/\\(['"\\/])/g, "$1") : body, "latin1");
}

/** Where in the line a message starts, or -1. */
function messageStart(line: Buffer, kind: "agent" | "monitor" | undefined): number {
  if (kind !== "agent") {
    const start = hasDrawing(line) ? line.indexOf("(") : 0;
    const head = start < 0 ? "" : headOf(line.subarray(start));
    if (kind === "monitor") return head.startsWith("(") ? start : -1;
    if (FRAME.test(head)) return start;
  }
  const head = headOf(line);
  return head.startsWith("(") && (head === "(" || PERCEPTOR.test(head)) ? 0 : head.search(WHOLE_PERCEPT);
}
