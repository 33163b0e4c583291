// The line that follows an answered message in a recording of version 2 or later. What is empty or usual is left out.
import { z } from "zod";
import { DEBUG_LIMITS, type DebugData } from "../agent/debug/debug-log.js";
import { type Command, USER } from "../agent/commands/command-frame.js";
import type { Hold } from "../agent/cycle.js";
import { PitchsightError } from "../core/errors/pitchsight-error.js";
import { validate } from "../core/errors/validate.js";
import { matchSettingsShape } from "../world/match-settings.js";
import type { WorldInput } from "../world/world-input.js";
import { type LogLine, placeIn } from "./log-lines.js";

/** A message that the radio sealed or opened in a cycle. Both numbers are in hexadecimal. */
export type RadioNote = readonly [cycle: number, sealed: string, content: string];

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
  /** @internal Left out if the reset drives every joint to 0. */
  readonly hold?: Hold | undefined;
  /** The owner of each slot that was not the user's, such as `{ speech: "radio" }`. */
  readonly owners: Readonly<Record<string, string>>;
  /** What lost its slot to another command, and was not sent. */
  readonly overridden: readonly Command[];
  readonly debug: DebugData;
  /** What the world model was told since the answer before. */
  readonly inputs: readonly WorldInput[];
  /** @internal The place in `inputs` from which on any settings came while the user's code held the cycle. */
  readonly ownSettingsAt?: number | undefined;
  /** @internal What the radio sealed and opened since the answer before, so that a replay needs no key. */
  readonly radio: readonly RadioNote[];
  /** @internal Whether the user's code was handed the cycle before, after the agent had answered that by itself. */
  readonly followsLateStep?: boolean;
  /** @internal For an idle one: whether a radio field had been set, by which a replay tells that the setup had run. */
  readonly hasRadioFields?: boolean;
}

const START = /^\{\s*"sent"\s*:/;
/**
 * What `JSON.parse` builds grows with a text's brackets, commas, colons and quotes, and can be twenty times its size.
 * This is as many as the most debug values and shapes of one cycle can have, and a margin.
 */
const MOST_PUNCTUATION = DEBUG_LIMITS.names * DEBUG_LIMITS.value + 1_200_000;
const [QUOTE, BACKSLASH] = Buffer.from('"\\');
const PUNCTUATION = new Set(Buffer.from("{}[],:"));

const number = z.number();
const triple = z.tuple([number, number, number]);
const hex = z.string().regex(/^[\da-f]{1,40}$/);
/** Unlike `z.array`, it stops at the first bad item: an issue for each of millions would fill the heap. */
const array = <Item extends z.ZodType>(item: Item): z.ZodType<z.output<Item>[]> =>
  z.custom<z.output<Item>[]>(Array.isArray, { error: "must be a list", abort: true }).superRefine((items, context) => {
    const bad = items.findIndex((each) => !item.safeParse(each).success);
    if (bad < 0) return;
    for (const { path, message } of item.safeParse(items[bad]).error!.issues) {
      context.addIssue({ code: "custom", path: [bad, ...path], message });
    }
  });
const list = <Item extends z.ZodType>(item: Item): z.ZodType<z.output<Item>[]> => array(item).default([]);
const isObject = (value: unknown): value is object => value instanceof Object && !Array.isArray(value);
const lineSchema = z.object({
  sent: z.string(),
  /** How many messages had come after the answered one. */
  behind: z.int().min(0).default(0),
  idle: z.boolean().default(false),
  resetting: z.boolean().default(false),
  hold: z.object({ joints: z.record(z.string(), number), isPlaced: z.boolean() }).optional(),
  fieldsSet: z.boolean().default(false),
  ownSettingsAt: z.int().min(0).optional(),
  late: z.boolean().default(false),
  owners: z
    .custom<RecordedAnswer["owners"]>(
      (owners) => isObject(owners) && Object.values(owners).every((owner) => typeof owner === "string"),
    )
    .default({}),
  overridden: list(z.object({ slot: z.string(), owner: z.string(), text: z.string() })),
  // What JSON.parse made is JSON, and a record schema would drop a value named `__proto__`.
  debug: z.custom<DebugData["values"]>(isObject).default({}),
  shapes: list(
    z.object({
      kind: z.enum(["circle", "line", "point", "sphere", "polygon", "text"]),
      points: array(triple).refine((points) => points.length > 0, "must not be empty"),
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
      z.object({ kind: z.literal("observation"), observation: z.custom(isObject) }),
      z.object({ kind: z.literal("beam"), x: number, y: number, heading: number }),
      z.object({ kind: z.literal("settings"), ...matchSettingsShape }),
      z.object({ kind: z.literal("reset") }),
    ]),
  ),
  radio: list(z.tuple([z.int(), hex, hex])),
});

/** The owner of each of these commands that is not the user's, by slot. */
export function ownersOf(commands: readonly Command[]): RecordedAnswer["owners"] {
  return Object.fromEntries(commands.filter(({ owner }) => owner !== USER).map(({ slot, owner }) => [slot, owner]));
}

/** The line for the answer to a message after which `behind` more have been written. */
export function formatAnswer(answer: RecordedAnswer, behind: number): string {
  const { text, wasHandled, isResetting, hold, owners, overridden, debug, inputs, radio } = answer;
  const parts = { owners, overridden, debug: debug.values, shapes: debug.shapes, issues: debug.issues, inputs, radio };
  const filled = Object.entries(parts).filter(([, part]) => Object.keys(part).length > 0);
  return JSON.stringify({
    sent: text,
    behind: behind || undefined,
    idle: !wasHandled || undefined,
    resetting: isResetting || undefined,
    hold: hold && (hold.isPlaced || Object.keys(hold.joints).length > 0) ? hold : undefined,
    fieldsSet: (!wasHandled && answer.hasRadioFields) || undefined,
    ownSettingsAt: answer.ownSettingsAt,
    late: answer.followsLateStep || undefined,
    ...Object.fromEntries(filled),
  });
}

/** Whether a line of a recording is an answer's. */
export function isAnswerLine(line: Buffer): boolean {
  return line[0] === "{".charCodeAt(0) && START.test(line.toString("latin1", 0, 32));
}

/** Whether a line ends before it shows that it is an answer's. */
export function isAnswerStump(line: Buffer): boolean {
  return line.length < 8 && '{"sent":'.startsWith(line.toString());
}

/** Reads a line that {@link isAnswerLine}. Returns `undefined` if it is not JSON, as when it is cut off. */
export function parseAnswer(
  { bytes, number }: LogLine,
  path: string,
): (RecordedAnswer & { behind: number }) | undefined {
  const place = placeIn(path, number);
  if (bytes.length > MOST_PUNCTUATION && countPunctuation(bytes) > MOST_PUNCTUATION) {
    throw new PitchsightError("LOG_INVALID", `The answer in ${place} holds more values than one cycle can have.`);
  }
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
    hold: line.hold,
    owners: line.owners,
    overridden: line.overridden as Command[],
    debug: { values: line.debug, shapes: line.shapes, issues: line.issues },
    inputs: line.inputs as WorldInput[],
    ownSettingsAt: line.ownSettingsAt,
    radio: line.radio,
    hasRadioFields: line.fieldsSet,
    followsLateStep: line.late,
  };
}

/** Of JSON, without what is inside its strings. */
function countPunctuation(json: Buffer): number {
  let [count, isInString] = [0, false];
  for (let at = 0; at < json.length; at++) {
    const byte = json[at]!;
    if (byte === BACKSLASH) at++;
    else if (byte === QUOTE) isInString = !isInString;
    if (byte === QUOTE || (!isInString && PUNCTUATION.has(byte))) count++;
  }
  return count;
}
