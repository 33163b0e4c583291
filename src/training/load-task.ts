import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { PitchsightError } from "../core/errors/pitchsight-error.js";
import { quote } from "../core/errors/printable.js";
import type { RobotType } from "../core/soccer/robot.js";
import type { MotionOptions } from "../motion/motion.js";
import { type Recipe, withRecipe } from "./recipe.js";
import { checkTask, type TuningTask } from "./task.js";
import { BUILT_IN_TASKS } from "./tasks/built-in.js";

type TaskSource = TuningTask | ((robotType: RobotType, motion: MotionOptions) => TuningTask | Promise<TuningTask>);

export const TASK_NAMES = [...BUILT_IN_TASKS.keys()].join(", ");

/** A built-in task, or the default export of a module: a task, or a function from a robot type to one. */
export async function loadTask(recipe: Recipe): Promise<TuningTask> {
  const { name } = recipe;
  const builtIn = BUILT_IN_TASKS.get(name);
  if (builtIn) return taskOf(builtIn.make, recipe);
  if (!existsSync(name)) throw refusal(`${quote(name)} is no file, and none of ${TASK_NAMES}.`);
  const { default: source } = (await import(pathToFileURL(name).href)) as { default?: TaskSource };
  if (!source) throw refusal(`${quote(name)} needs a default export: a task, or a function from a robot type to one.`);
  const task = await taskOf(source, recipe);
  checkTask(task);
  const { robotType, parameters, steps, bounds, monitor } = task;
  return withRecipe(
    { ...recipe, name: resolve(name), text: await readFile(name, "utf8") },
    { robotType, parameters, steps, bounds, monitor, episode: task.episode.bind(task) },
  );
}

async function taskOf(source: TaskSource, { robotType, motion }: Recipe): Promise<TuningTask> {
  if (typeof source !== "function") {
    if (robotType === undefined || robotType === source.robotType) return source;
    throw refusal(`The task is for robot type ${source.robotType}, not ${robotType}. Leave --robot out.`);
  }
  if (robotType === undefined) throw refusal("Say which robot to tune, such as --robot T1 or --robot 0.");
  return source(robotType, motion);
}

function refusal(message: string): PitchsightError {
  return new PitchsightError("INVALID_OPTIONS", message);
}
