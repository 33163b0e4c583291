import { z } from "zod";
import type { Agent } from "../agent/connect/agent.js";
import type { Arena } from "../arena/arena.js";
import { validate } from "../core/errors/validate.js";
import type { RobotType } from "../core/soccer/robot.js";

/**
 * What to tune, and how to score one attempt.
 *
 * @category Training
 */
export interface TuningTask<Parameters extends object = object> {
  /** The robot, which also decides the server. */
  readonly robotType: RobotType;
  /** The values to start from: any JSON object, flat or nested. */
  readonly parameters: Parameters;
  /**
   * The numbers to tune, each with the standard deviation that the search starts with. A nested one is named by its
   * path, such as `"keyframes.0.seconds"`. All others stay as they are.
   */
  readonly steps: Readonly<Record<string, number>>;
  /** The least and greatest value of some of those numbers. */
  readonly bounds?: Readonly<Record<string, readonly [number, number]>>;
  /** False if the episode needs neither `agent.monitor` nor `agent.player`, which is faster. Default true. */
  readonly monitor?: boolean;
  /**
   * Plays one attempt, from `agent.reset()` on, and returns its score. Higher is better. `random` is uniform from 0
   * to 1, and gives every candidate of a generation the same numbers, so that they face the same trials.
   * `arena` has the truth.
   */
  episode(agent: Agent, parameters: Parameters, random: () => number, arena: Arena): Promise<number>;
}

/** The covariance matrix grows with the square of this, and its factoring with the cube. */
const MOST_TUNED_NUMBERS = 1000;

const taskSchema = z.object({
  parameters: z.custom((value) => typeof value === "object" && value !== null, "expected an object"),
  steps: z.record(z.string(), z.number().positive()).refine((steps) => {
    const { length } = Object.keys(steps);
    return length >= 1 && length <= MOST_TUNED_NUMBERS;
  }, `expected 1 to ${MOST_TUNED_NUMBERS} numbers to tune`),
  episode: z.function(),
});

/** Throws `INVALID_OPTIONS`. */
export function checkTask(task: unknown): void {
  validate(taskSchema, task, "tuning task");
}
