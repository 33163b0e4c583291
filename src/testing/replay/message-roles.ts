import { readCycles, type RecordedCycle } from "../../recording/read-cycles.js";

/** What became of a message: it was part of joining, or was skipped, or answered by the agent alone, or by a handler. */
type Role = "handshake" | "skipped" | "idle" | "handled";

/** A file that has no answer this early has none. */
const MOST_MESSAGES_BEFORE_ANSWER = 4000;

/**
 * A recording's messages, each with its role in a replay. Where the file does not show a handler at work, as in a plain
 * log, every message is the handler's.
 */
export async function* withRoles(file: string): AsyncGenerator<RecordedCycle & { readonly role: Role }> {
  const { first, lastHandled } = await findAnswers(file);
  let index = 0;
  for await (const cycle of readCycles(file)) {
    const { answer } = cycle;
    let role: Role = "handled";
    if (index < first) role = "handshake";
    else if (index <= lastHandled || (index === first && answer))
      role = !answer ? "skipped" : answer.wasHandled ? "handled" : "idle";
    index++;
    yield { ...cycle, role };
  }
}

/** The places of the first message that has an answer, or else 0, and of the last that a handler answered, or else -1. */
async function findAnswers(file: string): Promise<{ first: number; lastHandled: number }> {
  let first: number | undefined;
  let lastHandled = -1;
  let index = 0;
  for await (const { answer } of readCycles(file)) {
    if (answer) first ??= index;
    if (answer?.wasHandled) lastHandled = index;
    if (++index > MOST_MESSAGES_BEFORE_ANSWER && first === undefined) break;
  }
  return { first: first ?? 0, lastHandled };
}
