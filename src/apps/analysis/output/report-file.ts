import { createReadStream } from "node:fs";
import { stat, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { text } from "node:stream/consumers";
import { unwritable } from "../../../core/errors/file-errors.js";
import { PitchsightError } from "../../../core/errors/pitchsight-error.js";
import { printable } from "../../../core/errors/printable.js";
import type { Report } from "../report.js";
import { PAGE_START, renderHtmlReport } from "./html-report.js";

/**
 * Checks that a report may go to `path`, and returns the function that writes it there. Only an earlier report or an
 * empty file is replaced. That guards the inputs under any name, and also the recording that `--html *.gz` would take.
 */
export async function reserveReportFile(path: string): Promise<(report: Report) => Promise<void>> {
  const refuse = (cause: unknown): never => unwritable(path, cause);
  await stat(dirname(path)).catch(refuse);
  const existing = await stat(path).catch(() => undefined);
  const start = existing?.size ? await text(createReadStream(path, { end: PAGE_START.length - 1 })).catch(refuse) : "";
  if (start !== "" && start !== PAGE_START) {
    const message = `${printable(path)} exists and is not an earlier report, so it stays as it is. Choose another name for --html.`;
    throw new PitchsightError("FILE_EXISTS", message);
  }
  return (report) => writeFile(path, renderHtmlReport(report)).catch(refuse);
}
