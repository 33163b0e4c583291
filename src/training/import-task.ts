import { existsSync } from "node:fs";
import { PitchsightError } from "../core/errors/pitchsight-error.js";
import { quote } from "../core/errors/printable.js";
import type { RobotType } from "../core/soccer/robot.js";
import { importUserModule } from "../core/user-module.js";
import type { MotionOptions } from "../motion/motion.js";

type TaskSource<Task> = Task | ((robotType: RobotType, motion?: MotionOptions) => Task | Promise<Task>);

/** The default export of a module: a task, or a function from a robot type to one. `names` are the built-in tasks'. */
export async function importTask<Task extends { readonly robotType: RobotType }>(
  file: string,
  names: readonly string[],
  robotType: RobotType | undefined,
  motion?: MotionOptions,
): Promise<Task> {
  if (!existsSync(file)) throw refusal(`${quote(file)} is no file, and none of ${names.join(", ")}.`);
  const { default: source } = (await importUserModule(file)) as { default?: TaskSource<Task> };
  if (!source) throw refusal(`${quote(file)} needs a default export: a task, or a function from a robot type to one.`);
  if (typeof source === "function") return source(chosenRobot(robotType), motion);
  if (robotType === undefined || robotType === source.robotType) return source;
  throw refusal(`The task is for robot type ${source.robotType}, not ${robotType}. Leave the robot out.`);
}

/** Throws `INVALID_OPTIONS` for none. */
export function chosenRobot(robotType: RobotType | undefined): RobotType {
  if (robotType !== undefined) return robotType;
  throw refusal('Say which robot the task is for, such as --robot T1, or robot_type="T1" in Python.');
}

function refusal(message: string): PitchsightError {
  return new PitchsightError("INVALID_OPTIONS", message);
}
