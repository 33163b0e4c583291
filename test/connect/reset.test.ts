import { expect, it, onTestFinished } from "vitest";
import { Agent } from "../../src/index.js";
import { startPracticeServer } from "../../src/testing/index.js";
import { expectReset } from "../support/reset-checks.js";
import { coded } from "../support/thrown.js";

async function connect(...teams: string[]) {
  const server = await startPracticeServer({ mode: "sync" });
  onTestFinished(() => server.close());
  const options = { port: server.port, monitor: { port: server.monitorPort } };
  const agents = await Promise.all(teams.map((teamName) => Agent.connect({ teamName, ...options })));
  onTestFinished(() => Promise.all(agents.map((agent) => agent.close())).then(() => {}));
  await Promise.all(agents.map((agent) => agent.step()));
  return { server, agents };
}

it("resets agents of both sides together, although one needs longer", async () => {
  const { agents } = await connect("Blue", "Red");
  agents[1]!.setJointTarget("hj1", 100);
  for (let cycle = 0; cycle < 20; cycle++) await Promise.all(agents.map((agent) => agent.step()));
  const cycles = await Promise.all([
    expectReset(agents[0]!, [-2, 1], 0, [1, 1], "PlayOn"),
    expectReset(agents[1]!, [4, 1], 180, [1, 1], "PlayOn"),
  ]);
  expect(cycles[0]).toBe(cycles[1]);
});

it("forgets a ball that it moved out of view", async () => {
  const [agent] = (await connect("Blue")).agents as [Agent];
  expect(await expectReset(agent, [-2, 1], 0, [1, 1], "PlayOn")).toBeLessThanOrEqual(10);
  expect((await agent.reset({ ball: [-9, 0] })).world.ball).toBeUndefined();
});

it("says what is wrong with a call", async () => {
  const { server, agents } = await connect("Blue");
  await expect(agents[0]!.reset({ at: [NaN, 0] })).rejects.toEqual(coded("INVALID_OPTIONS", "reset()"));
  await expect(agents[0]!.run(() => agents[0]!.reset())).rejects.toEqual(coded("WAIT_IN_HANDLER", "reset()"));
  const unlinked = await Agent.connect({ teamName: "Blue", port: server.port });
  await expect(unlinked.reset()).rejects.toEqual(coded("INVALID_OPTIONS", "monitor: true"));
  await unlinked.close();
});
