import { PitchsightError } from "../core/errors/pitchsight-error.js";
import { quote } from "../core/errors/printable.js";
import type { Worker } from "../core/workers/pool.js";
import { uniformRandom } from "./random.js";
import { sessionWorker } from "./session-jobs.js";
import type { TrainingSession } from "./session.js";
import type { TuningTask } from "./task.js";

/** One episode. A seed and a stream name its trial. */
export interface Episode {
  readonly parameters: object;
  readonly seed: number;
  readonly stream: number;
}

/** Gives each episode's score, or `undefined` if the physics diverged in it. */
export function episodeWorker(
  task: TuningTask,
  open: () => Promise<TrainingSession>,
): Worker<Episode, number | undefined> {
  return sessionWorker(open, async ({ agent, arena }, { parameters, seed, stream }: Episode) => {
    try {
      const score = await task.episode(agent, structuredClone(parameters), uniformRandom(seed, stream), arena);
      if (Number.isFinite(score)) return score;
      throw new PitchsightError("INVALID_DATA", `An episode must return a finite score, not ${quote(String(score))}.`);
    } catch (error) {
      if (error instanceof PitchsightError && error.code === "PHYSICS_DIVERGED") return undefined;
      throw error;
    }
  });
}
