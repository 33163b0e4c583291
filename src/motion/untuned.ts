import { PitchsightError } from "../core/errors/pitchsight-error.js";
import type { RobotType } from "../core/soccer/robot.js";

/** Refuses a robot that has no built-in parameters for that option of `Motion`, and names the tasks that make them. */
export function untuned(type: RobotType, option: string, ...tasks: string[]): never {
  const commands = tasks.map((task) => `"pitchsight tune ${task} --robot ${type}"`).join(" and ");
  const advice = `Make them with the tuner, ${commands}, and pass them as new Motion(agent, { ${option} }).`;
  throw new PitchsightError("INVALID_OPTIONS", `Robot type ${type} has no ${option} parameters. ${advice}`);
}
