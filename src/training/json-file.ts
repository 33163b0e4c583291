import { access, constants, readFile, realpath, rename, rm, stat, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { unwritable } from "../core/errors/file-errors.js";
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

/** Fails now as {@link replaceFile} would after hours of work. */
export async function assertReplaceable(path: string): Promise<void> {
  try {
    await access(`${dirname(await targetOf(path))}/`, constants.W_OK);
    const found = await stat(path).catch(() => undefined);
    if (found ? !found.isFile() : /[/\\]$/.test(path)) throw new Error("it is not a file");
  } catch (cause) {
    unwritable(path, cause);
  }
}

/** Replaces the file in one step, so that an interruption leaves the old one whole. */
export async function replaceFile(path: string, text: string): Promise<void> {
  const target = await targetOf(path);
  const draft = `${target}.${process.pid}.tmp`;
  try {
    await writeFile(draft, text, { flush: true });
    await rename(draft, target);
  } catch (cause) {
    await rm(draft, { force: true });
    unwritable(path, cause);
  }
}

/** A link stays a link. */
function targetOf(path: string): Promise<string> {
  return realpath(path).catch(() => path);
}
