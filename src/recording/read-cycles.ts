import { PitchsightError } from "../core/errors/pitchsight-error.js";
import type { ParsedData } from "../perception/parsed-data.js";
import type { Pipeline } from "../world/pipeline.js";
import { parseAnswer, type RecordedAnswer } from "./answer-line.js";
import { placeIn } from "./log-lines.js";
import type { ReadLogOptions } from "./log-messages.js";
import { readLogOfKind } from "./read-recording.js";

/** The messages that can wait for a slow handler's answer: about a quarter of an hour of real percepts. */
const MOST_MESSAGES_BEHIND = 50_000;
const MOST_BYTES_BEHIND = 64 * 1024 * 1024;

/**
 * One message of a recording, with what the agent sent in answer.
 *
 * @category Recordings
 */
export interface RecordedCycle {
  /** As the server sent it. */
  readonly message: Uint8Array;
  /** `undefined` for a message of the handshake, one that was skipped, and in files that hold no answers. */
  readonly answer: RecordedAnswer | undefined;
}

/**
 * Streams a recording's messages as {@link readRecording} does, each with the commands and debug data that answered it.
 *
 * @example
 * ```ts
 * for await (const { answer } of readCycles("run.msgs.gz")) console.log(answer?.text, answer?.debug.values);
 * ```
 * @category Recordings
 */
export async function* readCycles(path: string, options: ReadLogOptions = {}): AsyncGenerator<RecordedCycle> {
  const held: Uint8Array[] = [];
  let [messages, heldBytes] = [0, 0];
  const release = (count: number): RecordedCycle[] =>
    held.splice(0, count).map((message) => {
      heldBytes -= message.length;
      return { message, answer: undefined };
    });
  // An excerpt without the first line looks like a plain log until its first answer.
  let mostHeld = 1;
  try {
    for await (const entry of readLogOfKind(path, options, "agent")) {
      if (entry.header) {
        mostHeld = entry.header.version > 1 ? MOST_MESSAGES_BEHIND : 0;
      } else if (!entry.isAnswer) {
        messages++;
        held.push(entry.bytes);
        heldBytes += entry.bytes.length;
        while (held.length > mostHeld || heldBytes > MOST_BYTES_BEHIND) yield* release(1);
      } else {
        const answer = parseAnswer(entry, path);
        if (!answer)
          throw new PitchsightError("LOG_INVALID", `The answer in ${placeIn(path, entry.number)} is not JSON.`);
        mostHeld = MOST_MESSAGES_BEHIND;
        if (answer.behind >= held.length) {
          // An excerpt can start with the answer to a message that it lacks.
          if (answer.behind < messages)
            options.onWarning?.(`Skipped the answer in ${placeIn(path, entry.number)}: its message is too far back.`);
          continue;
        }
        yield* release(held.length - answer.behind - 1);
        yield { ...release(1)[0]!, answer };
      }
    }
  } catch (error) {
    yield* release(held.length);
    throw error;
  }
  yield* release(held.length);
}

/** Runs a recording through a pipeline, whose world model is also told what the recorded agent's was. */
export async function* runRecording(
  path: string,
  pipeline: Pipeline,
  options: ReadLogOptions,
): AsyncGenerator<RecordedCycle & { readonly data: ParsedData }> {
  for await (const { message, answer } of readCycles(path, options)) {
    const data = pipeline.take(message);
    if (answer) for (const input of answer.inputs) pipeline.world.apply(input);
    yield { message, answer, data };
  }
}
