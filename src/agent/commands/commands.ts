// What every server's commands share. Each value is checked here, because servers read junk as 0 or die of it.
import { z } from "zod";
import { PitchsightError } from "../../core/errors/pitchsight-error.js";
import { quote } from "../../core/errors/printable.js";
import { validate } from "../../core/errors/validate.js";
import type { RobotLink, RobotModel } from "../../core/soccer/robot.js";
import { SArray } from "../../core/wire/s-array.js";

/** Ends the answer to a percept. A sync-mode server waits for it. */
export const SYN = "(syn)";

/** To SimSpark's parser, spaces, brackets and quotes end a word, `\` escapes and a leading `;` opens a comment. */
export function wireWord(longest: number): z.ZodString {
  return z
    .string()
    .min(1, "must not be empty")
    .max(longest, `must have at most ${longest} characters`)
    .regex(/^[!-~]*$/, "must be printable ASCII without spaces")
    .regex(/^(?!;)[^()"'\\]*$/, `must not contain ( ) " ' or \\, nor start with ;`);
}

/** A team name that both servers read as one word. */
export const teamNameSchema = wireWord(64);

const rawSchema = z
  .string()
  .max(4096)
  .regex(/^[ -~]*$/, "must be one line of printable ASCII")
  .refine((text) => !/["'\\]|[ ()];/.test(text), `must not contain " ' or \\, nor a word that starts with ;`)
  .refine(isListOfCommands, "must be one or more whole (name ...) lists")
  .refine((text) => !/\(\s*syn[\s()]/.test(text), "must not contain (syn), which the agent sends itself");

function isListOfCommands(text: string): boolean {
  const commands = SArray.from(text);
  const isBalanced = commands.index.unclosedLists + commands.index.strayClosers === 0;
  const hasNames = commands.lists().every(({ tag }) => tag !== "");
  return isBalanced && hasNames && commands.length > 0 && commands.firstAtom() === undefined;
}

/** The commands in a user's own text, once it is known not to damage the rest of the frame. */
export function splitRawCommands(text: string): SArray[] {
  return SArray.from(validate(rawSchema, text, "raw command", "INVALID_COMMAND")).lists();
}

const padded = (count: number, digits: number): string[] =>
  Array.from({ length: count }, (_, value) => String(value).padStart(digits, "0"));
/** 0, -0, 1, -1, ... */
const WHOLES = Array.from({ length: 200 }, (_, k) => `${k % 2 ? "-" : ""}${k >> 1}`);
/** The point with the first two decimals, and the last three. Where they end a number they have no trailing zeros. */
const HUNDREDTHS = padded(100, 2).map((digits) => `.${digits}`);
const FINAL_HUNDREDTHS = HUNDREDTHS.map((text) => text.replace(/\.?0+$/, ""));
const FINAL_DECIMALS = padded(1000, 3).map((text) => text.replace(/0+$/, ""));

/**
 * A number as a command carries it: fixed notation, at most five decimals. An answer has up to a hundred, and looking
 * the decimals up is four times faster than `String`.
 */
export function formatNumber(value: number): string {
  const scaled = Math.round(Math.abs(value) * 1e5);
  const whole = Math.floor(scaled / 1e5);
  const fraction = (scaled - whole * 1e5) | 0;
  const hundredths = (fraction / 1000) | 0;
  const rest = fraction - 1000 * hundredths;
  const decimals = rest === 0 ? FINAL_HUNDREDTHS[hundredths]! : HUNDREDTHS[hundredths]! + FINAL_DECIMALS[rest]!;
  return wholeText(whole, value < 0 && scaled > 0) + decimals;
}

/** The sign and the digits before the point. */
export function wholeText(whole: number, isNegative: boolean): string {
  return whole < 100 ? WHOLES[2 * whole + +isNegative]! : `${isNegative ? "-" : ""}${whole}`;
}

/** The robot's joint of this name, or an `INVALID_COMMAND` error that lists them. */
export function linkNamed(robot: RobotModel, joint: string): RobotLink {
  const link = robot.joints.get(joint);
  if (link) return link;
  const names = [...robot.joints.keys()].join(", ");
  const message = `Robot type ${robot.type} has no joint ${quote(String(joint))}. Use one of ${names}.`;
  throw new PitchsightError("INVALID_COMMAND", message);
}

/** A joint's angle or speed, or an `INVALID_COMMAND` error if it is no finite number. */
export function finiteFor({ joint }: RobotLink, value: number): number {
  if (Number.isFinite(value)) return value;
  throw new PitchsightError("INVALID_COMMAND", `Joint ${joint} needs a finite number, not ${quote(String(value))}.`);
}
