import { messageOf, PitchsightError } from "./pitchsight-error.js";
import { printable } from "./printable.js";

/** Throws `FILE_UNREADABLE`. */
export function unreadable(path: string, cause: unknown): never {
  throw new PitchsightError("FILE_UNREADABLE", printable(`Cannot read ${path}: ${messageOf(cause)}.`), { cause });
}

/** Throws `FILE_UNWRITABLE`. */
export function unwritable(path: string, cause: unknown): never {
  throw new PitchsightError("FILE_UNWRITABLE", printable(`Cannot write ${path}: ${messageOf(cause)}.`), { cause });
}
