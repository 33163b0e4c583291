import { resolve } from "node:path";
import { identifyTeam } from "../arena/match/fingerprint.js";
import { chosenRobot, importTask } from "./import-task.js";
import { type Recipe, withRecipe } from "./recipe.js";
import { checkTask, type TuningTask } from "./task.js";
import { BUILT_IN_TASKS } from "./tasks/built-in.js";

export const TASK_NAMES = [...BUILT_IN_TASKS.keys()];

/** A built-in tuning task, or that of a module. */
export async function loadTask(recipe: Recipe): Promise<TuningTask> {
  const { name, motion } = recipe;
  const builtIn = BUILT_IN_TASKS.get(name);
  if (builtIn) return builtIn.make(chosenRobot(recipe.robotType), motion);
  const task = await importTask<TuningTask>(name, TASK_NAMES, recipe.robotType, motion);
  checkTask(task);
  const { robotType, parameters, steps, bounds, monitor } = task;
  return withRecipe(
    { ...recipe, name: resolve(name), fingerprint: (await identifyTeam(name)).fingerprint },
    { robotType, parameters, steps, bounds, monitor, episode: task.episode.bind(task) },
  );
}
