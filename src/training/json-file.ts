import { readFile } from "node:fs/promises";
import { messageOf, PitchsightError } from "../core/errors/pitchsight-error.js";
import { printable } from "../core/errors/printable.js";

/** The value in a JSON file. */
export async function readJson(path: string): Promise<unknown> {
  try {
    return JSON.parse(new TextDecoder().decode(await readFile(path)));
  } catch (cause) {
    const message = printable(`Cannot read ${path} as JSON: ${messageOf(cause)}`);
    throw new PitchsightError("FILE_UNREADABLE", message, { cause });
  }
}
