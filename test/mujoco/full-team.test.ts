import { expect, it, onTestFinished } from "vitest";
import { Agent } from "../../src/index.js";
import { startMujocoServer } from "../../src/testing/index.js";
import { coded } from "../support/thrown.js";

it("lets 14 agents that connect at once in with default options, all standing, and no 15th", async () => {
  const server = await startMujocoServer({ mode: "sync" });
  onTestFinished(() => server.close());
  const join = (teamName: string) => Agent.connect({ server: "mujoco", teamName, port: server.port });
  const agents = await Promise.all(
    ["Blue", "Red"].flatMap((teamName) => Array.from({ length: 7 }, () => join(teamName))),
  );
  onTestFinished(async () => void (await Promise.all(agents.map((agent) => agent.close()))));
  await expect(join("Red")).rejects.toEqual(coded("INIT_REFUSED", "the team is full"));
  for (let cycle = 0; cycle < 50; cycle++) await Promise.all(agents.map((agent) => agent.step()));
  expect(agents.map(({ side, unum, world }) => `${side} ${unum} ${world.self?.posture}`)).toEqual(
    ["left", "right"].flatMap((side) => [1, 2, 3, 4, 5, 6, 7].map((unum) => `${side} ${unum} upright`)),
  );
});
