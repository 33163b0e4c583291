// The line that follows an answered message in a recording of version 2. What is empty or usual is left out.
import { z } from "zod";
import type { DebugData } from "../debug/debug-log.js";
import { type Command, USER } from "../effectors/command-frame.js";
import { PitchsightError } from "../errors/pitchsight-error.js";
import { validate } from "../errors/validate.js";
import type { WorldInput } from "../world/world-input.js";
import { type LogLine, placeIn } from "./log-lines.js";

/**
 * What a recording holds of the agent's answer to one message.
 *
 * @category Recordings
 */
export interface RecordedAnswer {
  /** The commands as they went out, without the closing `(syn)`. */
  readonly text: string;
  /** Whether the user's code was handed the cycle. */
  readonly wasHandled: boolean;
  /** Whether `agent.reset()` sent it. */
  readonly isResetting: boolean;
  /** The owner of each slot that was not the user's, such as `{ speech: "radio" }`. */
  readonly owners: Readonly<Record<string, string>>;
  /** What lost its slot to another command, and was not sent. */
  readonly overridden: readonly Command[];
  readonly debug: DebugData;
  /** What the world model was told since the answer before. */
  readonly inputs: readonly WorldInput[];
}

const START = /^\{\s*"sent"\s*:/;
/** The most debug data that one cycle can have, and a margin. What `JSON.parse` builds is larger than its text. */
const LONGEST_LINE = 8 * 1024 * 1024;

const number = z.number();
const triple = z.tuple([number, number, number]);
const list = <Item extends z.ZodType>(item: Item): z.ZodType<z.output<Item>[]> => z.array(item).default([]);
const lineSchema = z.object({
  sent: z.string(),
  /** How many messages had come after the answered one. */
  behind: z.int().min(0).default(0),
  idle: z.boolean().default(false),
  resetting: z.boolean().default(false),
  owners: z.record(z.string(), z.string()).default({}),
  overridden: list(z.object({ slot: z.string(), owner: z.string(), text: z.string() })),
  // What JSON.parse made is JSON, and a record schema would drop a value named `__proto__`.
  debug: z
    .custom<DebugData["values"]>((values) => values?.constructor !== Array && values instanceof Object)
    .default({}),
  shapes: list(
    z.object({
      kind: z.enum(["circle", "line", "point", "sphere", "polygon", "text"]),
      points: z.array(triple).min(1),
      color: triple,
      radius: number.optional(),
      thickness: number.optional(),
      opacity: number.optional(),
      text: z.string().optional(),
    }),
  ),
  issues: list(z.object({ kind: z.literal("invalid"), item: z.string(), message: z.string() })),
  inputs: list(
    z.discriminatedUnion("kind", [
      z.object({ kind: z.literal("observation"), observation: z.looseObject({}) }),
      z.object({ kind: z.literal("beam"), x: number, y: number, heading: number }),
      z.object({ kind: z.literal("reset") }),
    ]),
  ),
});

/** The owner of each of these commands that is not the user's, by slot. */
export function ownersOf(commands: readonly Command[]): RecordedAnswer["owners"] {
  return Object.fromEntries(commands.filter(({ owner }) => owner !== USER).map(({ slot, owner }) => [slot, owner]));
}

/** The line for the answer to a message after which `behind` more have been written. */
export function formatAnswer(answer: RecordedAnswer, behind: number): string {
  const { text, wasHandled, isResetting, owners, overridden, debug, inputs } = answer;
  const parts = { owners, overridden, debug: debug.values, shapes: debug.shapes, issues: debug.issues, inputs };
  const filled = Object.entries(parts).filter(([, part]) => Object.keys(part).length > 0);
  return JSON.stringify({
    sent: text,
    behind: behind || undefined,
    idle: !wasHandled || undefined,
    resetting: isResetting || undefined,
    ...Object.fromEntries(filled),
  });
}

/** Whether a line of a recording is an answer's. */
export function isAnswerLine(line: Buffer): boolean {
  return line[0] === "{".charCodeAt(0) && START.test(line.toString("latin1", 0, 32));
}

/** Reads a line that {@link isAnswerLine}. Returns `undefined` if it is not JSON, as when it is cut off. */
export function parseAnswer(
  { bytes, number }: LogLine,
  path: string,
): (RecordedAnswer & { behind: number }) | undefined {
  const place = placeIn(path, number);
  if (bytes.length > LONGEST_LINE)
    throw new PitchsightError("LOG_INVALID", `The answer in ${place} is over 8 MiB long.`);
  let json: unknown;
  try {
    json = JSON.parse(bytes.toString());
  } catch {
    return undefined;
  }
  const line = validate(lineSchema, json, `answer in ${place}`, "LOG_INVALID");
  return {
    text: line.sent,
    behind: line.behind,
    wasHandled: !line.idle,
    isResetting: line.resetting,
    owners: line.owners,
    overridden: line.overridden as Command[],
    debug: { values: line.debug, shapes: line.shapes, issues: line.issues },
    inputs: line.inputs as WorldInput[],
  };
}
