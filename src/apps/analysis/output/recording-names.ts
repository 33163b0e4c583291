import { basename } from "node:path";
import type { ScoredRecording } from "../report.js";

/** The file's name, or its path if another recording has the same name. */
export function nameOf(path: string, recordings: readonly ScoredRecording[]): string {
  const isShared = recordings.some(({ recording }) => recording !== path && basename(recording) === basename(path));
  return isShared ? path : basename(path);
}

/** A name for each recording. One that is scored more than once, as with two files of estimates, is numbered. */
export function distinctNames(recordings: readonly ScoredRecording[]): string[] {
  return recordings.map((one) => {
    const same = recordings.filter(({ recording }) => recording === one.recording);
    return nameOf(one.recording, recordings) + (same.length > 1 ? ` (${same.indexOf(one) + 1})` : "");
  });
}
