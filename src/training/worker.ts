// The process that plays the episodes of `tune`, or the rows of `measure`, on one core.
import type { RobotType } from "../core/soccer/robot.js";
import type { Worker } from "../core/workers/pool.js";
import { serveJobs } from "../core/workers/process.js";
import { episodeWorker } from "./episodes.js";
import { loadTask } from "./load-task.js";
import type { Recipe } from "./recipe.js";
import { sessionWorker } from "./session-jobs.js";
import { type SessionOptions, startTraining, type TrainingSession } from "./session.js";
import { measureRow } from "./trials/table.js";

/** With no recipe, the jobs are rows of `measure`. */
export interface WorkerSetup {
  readonly robotType: RobotType;
  readonly options: SessionOptions;
  readonly recipe?: Recipe;
}

serveJobs(async ({ robotType, options, recipe }: WorkerSetup): Promise<Worker<never, unknown>> => {
  const open = (): Promise<TrainingSession> => startTraining(robotType, options);
  return recipe ? episodeWorker(await loadTask(recipe), open) : sessionWorker(open, measureRow);
});
