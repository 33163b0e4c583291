import type { MotionOptions } from "../../motion/motion.js";
import type { RobotType } from "../../core/soccer/robot.js";
import type { TuningTask } from "../task.js";
import { getUpTask } from "./get-up.js";
import { kickTask } from "./kick.js";
import { walkTask } from "./walk.js";

interface BuiltInTask {
  /** The option of `Motion` that takes the result. */
  readonly part: keyof MotionOptions;
  readonly make: (robotType: RobotType, motion: MotionOptions) => TuningTask;
}

/** The tasks of `pitchsight tune`, by name. */
export const BUILT_IN_TASKS = new Map<string, BuiltInTask>([
  ["walk", { part: "gait", make: walkTask }],
  ["get-up-front", { part: "getUp", make: (robotType, motion) => getUpTask(robotType, "front", motion) }],
  ["get-up-back", { part: "getUp", make: (robotType, motion) => getUpTask(robotType, "back", motion) }],
  ["kick", { part: "kick", make: kickTask }],
]);
