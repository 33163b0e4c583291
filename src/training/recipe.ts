import type { RobotType } from "../core/soccer/robot.js";
import type { MotionOptions } from "../motion/motion.js";
import type { TuningTask } from "./task.js";

/** How another process makes the same task. */
export interface Recipe {
  /** A built-in task's name, or the path of a module. */
  readonly name: string;
  readonly robotType?: RobotType;
  readonly motion: MotionOptions;
  /** A digest of the module, with the files that it imports or names. */
  readonly fingerprint?: string;
}

/** By episode, so that a copy with other steps keeps its recipe and one with another episode has none. */
const RECIPES = new WeakMap<object, Recipe>();

export function withRecipe<Parameters extends object>(
  recipe: Recipe,
  task: TuningTask<Parameters>,
): TuningTask<Parameters> {
  // eslint-disable-next-line @typescript-eslint/unbound-method -- It is only a key.
  RECIPES.set(task.episode, recipe);
  return task;
}

export function recipeOf(task: { readonly episode: object }): Recipe | undefined {
  return RECIPES.get(task.episode);
}
