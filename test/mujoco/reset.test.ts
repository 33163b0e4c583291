import { expect, it, onTestFinished } from "vitest";
import { Agent } from "../../src/index.js";
import { startMujocoServer } from "../../src/testing/index.js";
import { expectReset, expectRest, topple } from "../support/reset-checks.js";
import { coded } from "../support/thrown.js";

it.each(["sync", "sequential"] as const)("reset() sets up an episode in a few cycles in %s mode", async (mode) => {
  const server = await startMujocoServer({ mode });
  onTestFinished(() => server.close());
  const agent = await Agent.connect({
    server: "mujoco",
    teamName: "Blue",
    port: server.port,
    monitor: { port: server.monitorPort },
  });
  onTestFinished(() => agent.close());
  await agent.step();
  const cycles = [await expectReset(agent, [5, -3], 30, [7, -2])];
  expect(agent.world.game.playMode).toBe("BeforeKickOff");
  cycles.push(await expectReset(agent, [-2, 0], 0, [0, 0], "KickOff_Left"));
  expect(Math.max(...cycles)).toBeLessThanOrEqual(10);
  await topple(agent);
  cycles.push(await expectReset(agent, [10, 4], 180, [8, 4], "PlayOn"), await expectReset(agent, [10, 4], 180, [8, 4]));
  await expectRest(agent);
  // For open play the ball first goes out, so that the referee forgets the episode before.
  expect(Math.max(...cycles)).toBeLessThanOrEqual(14);
  await expect(agent.reset({ playMode: "KickIn_Left" })).rejects.toEqual(coded("INVALID_COMMAND", '"PlayOn"'));
});
