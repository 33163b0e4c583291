import { expect, it, onTestFinished } from "vitest";
import { Agent } from "../../src/index.js";
import { expectReset, expectRest, topple } from "../support/reset-checks.js";
import { startRealServer } from "./real-server.js";

it.each([0, 3, 4] as const)("reset() sets up an episode for type %i", async (robotType) => {
  const server = await startRealServer({ sync: true, uncapped: true });
  onTestFinished(() => server.stop());
  const agent = await Agent.connect({
    teamName: "Blue",
    robotType,
    port: server.agentPort,
    monitor: { port: server.monitorPort },
  });
  onTestFinished(() => agent.close());
  await agent.step();
  const cycles = [await expectReset(agent, [5, -3], 30, [7, -2])];
  for (let k = 0; k < 6; k++) cycles.push(await expectReset(agent, [-k, 1], 0, [2 - k, 1.5], "PlayOn"));
  expect(Math.max(...cycles)).toBeLessThanOrEqual(10);
  await topple(agent);
  // The knee is 100° from 0.
  expect(await expectReset(agent, [10, 4], 180, [8, 4])).toBeLessThanOrEqual(10 + Math.ceil(100 / 7));
  await expectRest(agent);
});
