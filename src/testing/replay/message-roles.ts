import type { RecordedAnswer } from "../../recording/answer-line.js";
import type { ReadLogOptions } from "../../recording/log-messages.js";
import { readCycles, type RecordedCycle } from "../../recording/read-cycles.js";
import { SArray } from "../../wire/s-array.js";

/** What became of a message: it was part of joining, or was skipped, or answered by the agent alone, or by a handler. */
type Role = "handshake" | "skipped" | "idle" | "handled";

/** A file that has no answer this early has none. */
const MOST_MESSAGES_BEFORE_ANSWER = 4000;

/** A message of a replay. */
interface ReplayedMessage extends RecordedCycle {
  readonly role: Role;
  /** For an idle one: whether the user's setup had run by its answer. An agent can wait long, as for its team. */
  readonly followsSetup: boolean;
}

/**
 * A recording's messages, each with its role in a replay. Where the file does not show a handler at work, as in a plain
 * log, every message is the handler's.
 */
export async function* withRoles(file: string, options: ReadLogOptions): AsyncGenerator<ReplayedMessage> {
  const { first, lastHandled, startsAtOnce } = await findAnswers(file);
  let index = 0;
  for await (const cycle of readCycles(file, options)) {
    const { answer } = cycle;
    let role: Role = "handled";
    if (index < first) role = "handshake";
    else if (index <= lastHandled || (index === first && answer) || answer?.isResetting)
      role = !answer ? "skipped" : answer.wasHandled ? "handled" : "idle";
    index++;
    yield { ...cycle, role, followsSetup: role === "idle" && (startsAtOnce || hasUserCommands(answer!)) };
  }
}

/** Only the commands of others have an entry in `owners`. */
function hasUserCommands({ text, owners, isResetting }: RecordedAnswer): boolean {
  return !isResetting && SArray.from(text).lists().length > Object.keys(owners).length;
}

/**
 * The places of the first message that has an answer, or else 0, and of the last that a handler answered, or else -1.
 * A handler that `startsAtOnce` gave the second answer.
 */
async function findAnswers(file: string): Promise<{ first: number; lastHandled: number; startsAtOnce: boolean }> {
  let first: number | undefined;
  let [index, answers, lastHandled, startsAtOnce] = [0, 0, -1, false];
  for await (const { answer } of readCycles(file, { onCut: () => {} })) {
    if (answer) first ??= index;
    if (answer && ++answers === 2) startsAtOnce = answer.wasHandled;
    if (answer?.wasHandled) lastHandled = index;
    if (++index > MOST_MESSAGES_BEFORE_ANSWER && first === undefined) break;
  }
  return { first: first ?? 0, lastHandled, startsAtOnce };
}
