import { PitchsightError } from "../../core/errors/pitchsight-error.js";
import { printable } from "../../core/errors/printable.js";
import { validate } from "../../core/errors/validate.js";
import type { ParsedData } from "../../perception/parsed-data.js";
import type { WorldModel } from "../../world/world-model.js";
import type { RecordedAgent } from "../../recording/identify-agent.js";
import { readJsonLines } from "../../recording/json-lines.js";
import {
  checkEstimate,
  type Estimate,
  estimateOf,
  estimateSchema,
  type Estimator,
  startEstimator,
} from "../../agent/estimator/estimate.js";
import { hundredths } from "./truth/truth-track.js";

/** Gives the estimate for each message of one recording, in order. */
export interface EstimateSource {
  /** For the report. */
  readonly name: string;
  next(data: ParsedData): Estimate | Promise<Estimate>;
  /** Throws if estimates are left over after the last message. */
  checkEnd?(): Promise<void>;
  close?(): Promise<unknown>;
}

/** The user's estimator. */
export function runEstimator(agent: RecordedAgent, estimator: Estimator): EstimateSource {
  const estimate = startEstimator(estimator, agent);
  return { name: "estimator function", next: async (data) => checkEstimate(await estimate(data), data.time) };
}

/** The world model of the pipeline that parses the recording. */
export function readWorld(world: WorldModel): EstimateSource {
  return { name: "built-in world model", next: () => estimateOf(world) };
}

/** Estimates that were made beforehand, one for each message of `recording`. */
export function replayEstimates(
  estimates: string | Iterable<Estimate> | AsyncIterable<Estimate>,
  recording: string,
): EstimateSource {
  const name = typeof estimates === "string" ? estimates : "estimate lines";
  const lines =
    typeof estimates === "string" ? readJsonLines(name, estimateSchema, "estimates", {}) : checked(estimates);
  let count = 0;
  const mismatch = (problem: string): PitchsightError =>
    new PitchsightError(
      "LOG_INVALID",
      printable(`${name}: ${problem}. There must be one estimate for each message of ${recording}, in order.`),
    );
  return {
    name,
    async next({ time }) {
      const line = await lines.next();
      if (line.done) throw mismatch(`it ends after ${count} estimates, before the message at time ${time}`);
      count++;
      const stated = line.value.time;
      if (stated !== undefined && time !== undefined && hundredths(stated) !== hundredths(time)) {
        throw mismatch(`estimate ${count} has time ${stated}, and its message has ${time}`);
      }
      return line.value;
    },
    async checkEnd() {
      if (!(await lines.next()).done) throw mismatch(`it has more estimates than the ${count} messages`);
    },
    close: () => lines.return(undefined),
  };
}

async function* checked(estimates: Iterable<Estimate> | AsyncIterable<Estimate>): AsyncGenerator<Estimate> {
  let count = 0;
  for await (const line of estimates) yield validate(estimateSchema, line, `estimate ${++count}`, "INVALID_DATA");
}
