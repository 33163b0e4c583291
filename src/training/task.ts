import type { Agent } from "../agent/connect/agent.js";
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
  /**
   * Plays one attempt, from `agent.reset()` on, and returns its score. Higher is better. `random` is uniform from 0
   * to 1, and gives every candidate of a generation the same numbers, so that they face the same trials.
   */
  episode(agent: Agent, parameters: Parameters, random: () => number): Promise<number>;
}
