// Checks of getting up and kicking that both servers' suites run, by the monitor.
import { Motion } from "pitchsight/motion";
import { expect } from "vitest";
import { uniformRandom } from "../../src/training/random.js";
import { knockOver } from "../../src/training/tasks/knock-over.js";
import { timeGetUp } from "../../src/training/trials/getting-up.js";
import { tryKick } from "../../src/training/trials/kicking.js";
import { isTrulyUp, repeat } from "../../src/training/trials/truth.js";

export async function expectGetUps(agent, limit) {
  const random = uniformRandom(1, 0);
  for (const direction of ["front", "back", "left", "right"]) {
    expect(await timeGetUp(agent, {}, direction, random), direction).toBeLessThanOrEqual(limit);
  }
}

export async function expectGetUpDespiteReferee(agent) {
  await knockOver(agent, "back", uniformRandom(2, 0));
  const motion = new Motion(agent);
  await repeat(agent, 1.2, () => void motion.getUp());
  agent.monitor.trainer.movePlayer(agent, [2, 2, agent.robot.standingHeight], 90);
  expect(await repeat(agent, 10, () => motion.getUp() === "done")).toBeLessThan(10);
  await repeat(agent, 2, () => void motion.stand());
  expect(isTrulyUp(agent)).toBe(true);
  expect(Math.max(...Object.values(agent.world.body.jointSpeeds).map(Math.abs))).toBeLessThan(20);
}

/** The target is 9 of 10, so one of three may miss. */
export async function expectKicks(session) {
  const random = uniformRandom(3, 0);
  const kicks = [];
  while (kicks.length < 3) kicks.push(await tryKick(session, {}, random));
  const good = kicks.filter(({ distance, miss, hasFallen }) => distance > 4 && miss <= 15 && !hasFallen);
  expect(good.length, JSON.stringify(kicks)).toBeGreaterThanOrEqual(2);
}
