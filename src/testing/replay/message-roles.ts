import type { RadioNote, RecordedAnswer } from "../../recording/answer-line.js";
import type { ReadLogOptions } from "../../recording/log-messages.js";
import { readCycles, type RecordedCycle } from "../../recording/read-cycles.js";
import { SArray } from "../../core/wire/s-array.js";

/** What became of a message: it was part of joining, or was skipped, or answered by the agent alone, or by a handler. */
type Role = "handshake" | "skipped" | "idle" | "handled";

/** A file that has no answer this early has none. */
const MOST_MESSAGES_BEFORE_ANSWER = 4000;

/** A message of a replay. */
interface ReplayedMessage extends RecordedCycle {
  readonly role: Role;
  /** For an idle one: whether the user's setup had run by its answer. An agent can wait long, as for its team. */
  readonly followsSetup: boolean;
  /** For an idle one: whether a late first `step()` handed it to the user's code after its answer. */
  readonly isHandedLate: boolean;
}

/** What a replay must know of a file before it starts. Places count messages from 0. */
interface Survey {
  /** The place of the first message that has an answer, or else 0. */
  readonly first: number;
  /** That of the last that a handler answered, or else -1. */
  readonly lastHandled: number;
  /** That of the one that {@link ReplayedMessage.isHandedLate}, or else -1. */
  readonly handedLate: number;
  /** Whether a handler gave the second answer. */
  readonly startsAtOnce: boolean;
  /** `undefined` for a file without answers. */
  readonly radioNotes: readonly RadioNote[] | undefined;
}

/**
 * A recording's messages, each with its role in a replay. Where the file does not show a handler at work, as in a plain
 * log, every message is the handler's.
 */
export async function* withRoles(
  file: string,
  { first, lastHandled, handedLate, startsAtOnce }: Survey,
  options: ReadLogOptions,
): AsyncGenerator<ReplayedMessage> {
  let index = 0;
  for await (const cycle of readCycles(file, options)) {
    const { answer } = cycle;
    let role: Role = "handled";
    if (index < first) role = "handshake";
    else if (index <= lastHandled || (index === first && answer) || answer?.isResetting)
      role = !answer ? "skipped" : answer.wasHandled ? "handled" : "idle";
    const followsSetup = role === "idle" && (startsAtOnce || hasUserCommands(answer!));
    yield { ...cycle, role, followsSetup, isHandedLate: index++ === handedLate };
  }
}

/** Only the commands of others have an entry in `owners`. */
function hasUserCommands({ text, owners, isResetting }: RecordedAnswer): boolean {
  return !isResetting && SArray.from(text).lists().length > Object.keys(owners).length;
}

export async function surveyOf(file: string): Promise<Survey> {
  const radioNotes: RadioNote[] = [];
  let [lastAnswered, handedLate] = [-1, -1];
  let first: number | undefined;
  let [index, answers, lastHandled, startsAtOnce] = [0, 0, -1, false];
  for await (const { answer } of readCycles(file, { onCut: () => {} })) {
    if (answer) first ??= index;
    if (answer && ++answers === 2) startsAtOnce = answer.wasHandled;
    if (answer?.followsLateStep) handedLate = lastAnswered;
    if (answer?.wasHandled || answer?.followsLateStep) lastHandled = index;
    if (answer) lastAnswered = index;
    for (const note of answer?.radio ?? []) radioNotes.push(note);
    if (++index > MOST_MESSAGES_BEFORE_ANSWER && first === undefined) break;
  }
  return { first: first ?? 0, lastHandled, handedLate, startsAtOnce, radioNotes: answers > 0 ? radioNotes : undefined };
}
