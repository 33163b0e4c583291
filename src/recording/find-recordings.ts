import { readdir, stat } from "node:fs/promises";
import { join } from "node:path";
import { unreadable } from "../core/errors/file-errors.js";
import { PitchsightError } from "../core/errors/pitchsight-error.js";
import { printable } from "../core/errors/printable.js";
import { readLogInfo } from "./read-recording.js";

const RECORDING_NAME = /\.msgs(?:\.gz)?$/i;
const LOG_NAME = /\.log(?:\.gz)?$/i;

/** The recordings and agent logs in a folder, by name. Any other path is returned as it is. */
export async function findRecordings(path: string): Promise<string[]> {
  if (!(await stat(path).catch(() => undefined))?.isDirectory()) return [path];
  const entries = await readdir(path, { withFileTypes: true }).catch((cause) => unreadable(path, cause));
  const names = entries.filter((entry) => !entry.name.startsWith(".") && (entry.isFile() || entry.isSymbolicLink()));
  const found: string[] = [];
  for (const { name } of names) if (await isRecording(join(path, name))) found.push(join(path, name));
  if (found.length > 0) return found.sort(new Intl.Collator("en", { numeric: true }).compare);
  const message = `The folder ${printable(path)} holds no recording, such as run.msgs.gz. Folders inside it are not searched.`;
  throw new PitchsightError("FILE_UNREADABLE", message);
}

/** A damaged file with a recording's name counts, so that it is reported and not passed over. */
function isRecording(path: string): Promise<boolean> {
  return readLogInfo(path).then(
    ({ kind, header }) => kind === "agent" && (!!header || RECORDING_NAME.test(path) || LOG_NAME.test(path)),
    () => RECORDING_NAME.test(path),
  );
}
