import { PitchsightError } from "../core/errors/pitchsight-error.js";
import { printable, quote } from "../core/errors/printable.js";
import { isAnswerLine, isAnswerStump, parseAnswer } from "./answer-line.js";
import { isHeader, parseHeader, type RecordingHeader } from "./header.js";
import { type LogLine, placeIn, readLogLines } from "./log-lines.js";
import { hasDrawing, headOf, isPerceptStump, kindOf, messageIn, regularPartsOf } from "./message-start.js";
import { PendingMessage } from "./pending-message.js";

/** A file that starts with more lines of other text is no log. */
const MOST_LINES_BEFORE_START = 10_000;
/** The servers send a view every second or third cycle, so percepts this far apart have the same parts. */
const PERCEPT_PERIOD = 6;

/**
 * What a log's start says about it.
 *
 * @category Recordings
 */
export interface LogInfo {
  /** Whether it holds the messages of the agent port or of the monitor port. */
  readonly kind: "agent" | "monitor";
  /** The first line of a recording. A plain log has none. */
  readonly header: RecordingHeader | undefined;
}

/**
 * How to read a log.
 *
 * @category Recordings
 */
export interface ReadLogOptions {
  /**
   * Told if the file ends in the middle of a message or of its gzip stream, as after a crash. Everything before the
   * cut has been delivered by then. Without it, the same `LOG_CUT_OFF` error is thrown at that point.
   */
  onCut?: (error: PitchsightError) => void;
  /** Told once, at the end, if lines were skipped as no server messages, such as an agent's own output. */
  onWarning?: (warning: string) => void;
  /** Told how many bytes of the file have been read. */
  onProgress?: (bytesRead: number) => void;
}

/** A message, the line that holds a recording's `header`, or that of an answer. */
export type LogEntry = LogLine & LogInfo & { readonly isAnswer?: true };

/**
 * Streams the header, messages and answers of an agent or monitor log, and skips all other text. A message that is typed over
 * several lines is joined. Throws `LOG_INVALID` or `WRONG_LOG_KIND` if the file holds neither.
 */
export async function* readLogMessages(path: string, options: ReadLogOptions = {}): AsyncGenerator<LogEntry> {
  let kind: LogInfo["kind"] | undefined;
  let message: PendingMessage | undefined;
  /** Held back until the next line, because only the last can be cut off. */
  let answer: LogEntry | undefined;
  let cut: PitchsightError | undefined;
  let firstSkipped: LogLine | undefined;
  let skipped = 0;
  let [isRecording, hasAnswers] = [false, false];
  /** The latest messages, oldest first. */
  const recent: Buffer[] = [];
  const entryOf = (line: LogLine): LogEntry => {
    if (recent.push(line.bytes) > PERCEPT_PERIOD + 1) recent.shift();
    return { ...line, kind: (kind ??= kindOf(line.bytes)), header: undefined };
  };
  const cutOff = (what: string, { number }: LogLine): PitchsightError =>
    new PitchsightError(
      "LOG_CUT_OFF",
      `The last ${what} is cut off in ${placeIn(path, number)}. Everything before it was read.`,
    );

  try {
    for await (const line of readLogLines(path, options.onProgress)) {
      const { bytes } = line;
      if (answer) yield answer;
      answer = undefined;
      if (isAnswerLine(bytes)) {
        hasAnswers = true;
        // An excerpt can start with the answer to a message that it lacks.
        if (!kind && !message) continue;
        if (message) yield entryOf(message.join());
        message = undefined;
        answer = { ...line, kind: kind!, header: undefined, isAnswer: true };
        continue;
      }
      if (message?.goesOnWith(bytes)) {
        message.add(line);
        continue;
      }
      kind ??= message && kindOf(message.join().bytes);
      const found = messageIn(bytes, kind);
      if (found) {
        if (message) yield entryOf(message.join());
        message = new PendingMessage({ ...line, bytes: found }, path);
      } else if (!kind && isHeader(bytes)) {
        yield { ...line, kind: (kind = "agent"), header: parseHeader(bytes, path) };
        isRecording = true;
      } else if (kind && line.isUnterminated && (isAnswerStump(bytes) || isPerceptStump(bytes))) {
        cut = cutOff("line", line);
      } else if (!hasDrawing(bytes)) {
        firstSkipped ??= line;
        if (++skipped > MOST_LINES_BEFORE_START && !kind) break;
      }
    }
  } catch (error) {
    if (!(error instanceof PitchsightError && error.code === "LOG_CUT_OFF")) {
      if (message && !message.isOpen) yield entryOf(message.join());
      throw error;
    }
    cut = error;
  }
  if (!kind && !message && (firstSkipped || !cut)) throw noLog(path, firstSkipped);
  const last = answer ?? (message && entryOf(message.join()));
  // A few percepts without answers were typed or pasted, and show no pattern.
  const mayLackParts = isRecording && last?.isUnterminated && (hasAnswers || recent.length > PERCEPT_PERIOD);
  if (last && (answer ? !parseAnswer(answer, path) : message!.isOpen || (mayLackParts && !endsAsUsual(recent)))) {
    cut ??= cutOff(answer ? "answer" : "message", last);
  } else if (last) {
    yield last;
  }
  if (firstSkipped) {
    const lines = skipped === 1 ? "1 line that is no server message" : `${skipped} lines that are no server messages`;
    const example = `${placeIn(path, firstSkipped.number)}: ${quote(firstSkipped.bytes.toString())}`;
    options.onWarning?.(`Skipped ${lines}, from ${example}.`);
  }
  if (cut && !options.onCut) throw cut;
  if (cut) options.onCut?.(cut);
}

/**
 * A recorder ends every line. A last one without a break was cut between two perceptors, or else an editor has trimmed
 * the file, and then it has the last perceptor of the percept one period before. An earlier one in a
 * shorter file says nothing about the view.
 */
function endsAsUsual(recent: readonly Buffer[]): boolean {
  const earlier = regularPartsOf(recent[0]!).filter(
    (part) => recent.length > PERCEPT_PERIOD || !part.startsWith("See"),
  );
  return regularPartsOf(recent.at(-1)!).includes(earlier.at(-1)!);
}

function noLog(path: string, firstLine: LogLine | undefined): PitchsightError {
  if (!firstLine) return new PitchsightError("LOG_INVALID", `${printable(path)} is empty.`);
  if (headOf(firstLine.bytes).startsWith("{")) {
    const message = `${printable(path)} holds JSON, such as truth or estimates, and not a recording of server messages.`;
    return new PitchsightError("WRONG_LOG_KIND", message);
  }
  const message = `${placeIn(path, firstLine.number)} is not a server message: ${quote(firstLine.bytes.toString())}. A log has one message per line.`;
  return new PitchsightError("LOG_INVALID", message);
}
