import type { Agent } from "../../agent/connect/agent.js";
import { Motion, type MotionOptions } from "../../motion/motion.js";
import { type FallDirection, knockOver } from "../tasks/knock-over.js";
import { isTrulyUp, repeat } from "./truth.js";

const MOST_SECONDS = 15;
/** How long the robot must then stay up. */
const PROOF_SECONDS = 1;

/** The seconds from lying still until `getUp()` is done, or Infinity if the robot does not get up and stay up. */
export async function timeGetUp(
  agent: Agent,
  options: MotionOptions,
  direction: FallDirection,
  random: () => number,
): Promise<number> {
  await knockOver(agent, direction, random);
  const motion = new Motion(agent, options);
  const seconds = await repeat(agent, MOST_SECONDS, () => motion.getUp() === "done");
  await repeat(agent, PROOF_SECONDS, () => void motion.stand());
  return isTrulyUp(agent) ? seconds : Infinity;
}
