import { PitchsightError } from "../core/errors/pitchsight-error.js";
import { printable } from "../core/errors/printable.js";
import { type LogEntry, type LogInfo, type ReadLogOptions, readLogMessages } from "./log-messages.js";

export type { LogInfo };

/**
 * Reads a log's first line to tell its kind and header. Throws if the file is missing, empty or no log.
 *
 * @category Recordings
 */
export async function readLogInfo(path: string): Promise<LogInfo> {
  const messages = readLogMessages(path);
  const { kind, header } = (await messages.next()).value as LogEntry;
  await messages.return(undefined);
  return { kind, header };
}

/**
 * Streams the messages of a recording or of a plain log with one message per line, gzipped if the name ends in `.gz`.
 * Other lines, such as an agent's own output, are skipped.
 *
 * @example
 * ```ts
 * const parser = new Parser();
 * for await (const message of readRecording("match.msgs.gz")) console.log(parser.parse(message).time);
 * ```
 * @category Recordings
 */
export async function* readRecording(path: string, options: ReadLogOptions = {}): AsyncGenerator<Uint8Array> {
  for await (const { bytes, header, isAnswer } of readLogOfKind(path, options, "agent"))
    if (!header && !isAnswer) yield bytes;
}

/** Streams every entry of a log, and refuses one of another kind. */
export async function* readLogOfKind(
  path: string,
  options: ReadLogOptions,
  wanted: LogInfo["kind"],
): AsyncGenerator<LogEntry> {
  for await (const entry of readLogMessages(path, options)) {
    if (entry.kind !== wanted) throw wanted === "agent" ? monitorLogGiven(path) : agentLogGiven(path);
    yield entry;
  }
}

/** The refusal of a monitor log where percepts are needed. */
export function monitorLogGiven(path: string): PitchsightError {
  return new PitchsightError(
    "WRONG_LOG_KIND",
    `${printable(path)} is a monitor log, and an agent's log is needed here. Make one with the "record" option.`,
  );
}

function agentLogGiven(path: string): PitchsightError {
  const message = `${printable(path)} is an agent's log, and a monitor log is needed here, such as sparkmonitor.log.`;
  return new PitchsightError("WRONG_LOG_KIND", message);
}
