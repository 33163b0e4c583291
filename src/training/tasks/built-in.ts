import type { MotionOptions } from "../../motion/motion.js";
import type { RobotType } from "../../core/soccer/robot.js";
import type { TrainingSession } from "../session.js";
import type { TuningTask } from "../task.js";
import { calibrateKick } from "./calibrate-kick.js";
import { getUpTask } from "./get-up.js";
import { kickTask } from "./kick.js";
import { passTask } from "./pass.js";
import { roamTask } from "./roam.js";
import { saveTask } from "./save.js";
import { sprintTask } from "./sprint.js";
import { walkTask } from "./walk.js";

interface BuiltInTask {
  /** The option of `Motion` that takes the result. */
  readonly part: keyof MotionOptions;
  readonly make: (robotType: RobotType, motion: MotionOptions) => TuningTask;
  /** Measures what follows from the result, and gives the options with that in them. */
  readonly finish?: (session: TrainingSession, motion: MotionOptions) => Promise<MotionOptions>;
}

/** The tasks of `pitchsight tune`, by name. */
export const BUILT_IN_TASKS = new Map<string, BuiltInTask>([
  ["walk", { part: "gait", make: walkTask }],
  ["sprint", { part: "gait", make: sprintTask }],
  ["roam", { part: "gait", make: roamTask }],
  ["get-up-front", { part: "getUp", make: (robotType, motion) => getUpTask(robotType, "front", motion) }],
  ["get-up-back", { part: "getUp", make: (robotType, motion) => getUpTask(robotType, "back", motion) }],
  ["kick", { part: "kick", make: kickTask, finish: calibrateKick }],
  ["pass", { part: "kick", make: passTask, finish: calibrateKick }],
  ["save", { part: "save", make: saveTask }],
]);
