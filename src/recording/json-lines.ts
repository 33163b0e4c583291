import type { z } from "zod";
import { PitchsightError } from "../core/errors/pitchsight-error.js";
import { validate } from "../core/errors/validate.js";
import { placeIn, readLogLines } from "./log-lines.js";
import type { ReadLogOptions } from "./log-messages.js";

/** What Python and C write for a number that is not finite. */
const NOT_A_JSON_NUMBER = /[:,[]\s*-?(?:nan|inf(?:inity)?)\s*[,\]}]/i;
/** Hundreds of real lines. What `JSON.parse` builds can be twenty times larger than its text. */
const LONGEST_LINE = 1024 * 1024;

function isUnfinishedObject(text: string): boolean {
  return text.startsWith("{") && text.split("{").length > text.split("}").length;
}

/** Streams a file with one JSON value per line. `subject` says what a line should be, for messages. */
export async function* readJsonLines<Line>(
  path: string,
  schema: z.ZodType<Line>,
  subject: string,
  options: ReadLogOptions,
): AsyncGenerator<Line> {
  let broken: { number: number; text: string } | undefined;
  const notJson = ({ number, text }: { number: number; text: string }): PitchsightError => {
    const advice = NOT_A_JSON_NUMBER.test(text)
      ? "JSON has no NaN or Infinity: leave out what is unknown."
      : `A file of ${subject} has one JSON object per line, in UTF-8.`;
    return new PitchsightError("LOG_INVALID", `${placeIn(path, number)} is not JSON. ${advice}`);
  };
  try {
    for await (const { bytes, number } of readLogLines(path, options.onProgress)) {
      if (broken) throw notJson(broken);
      if (bytes.length > LONGEST_LINE) {
        const message = `${placeIn(path, number)} is over 1 MiB long. A file of ${subject} has one JSON object per line.`;
        throw new PitchsightError("LOG_INVALID", message);
      }
      let json: unknown;
      try {
        json = JSON.parse(bytes.toString());
      } catch {
        broken = { number, text: bytes.toString() };
        continue;
      }
      yield validate(schema, json, `${subject} in ${placeIn(path, number)}`, "LOG_INVALID");
    }
    if (broken && !(broken.number > 1 && isUnfinishedObject(broken.text))) throw notJson(broken);
    if (broken)
      throw new PitchsightError(
        "LOG_CUT_OFF",
        `The last line is cut off in ${placeIn(path, broken.number)}. Everything before it was read.`,
      );
  } catch (error) {
    if (!(options.onCut && error instanceof PitchsightError && error.code === "LOG_CUT_OFF")) throw error;
    options.onCut(error);
  }
}
