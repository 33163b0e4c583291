import { expect, it, onTestFinished } from "vitest";
import { Agent } from "../../src/index.js";
import { startMujocoServer } from "../../src/testing/index.js";
import { followBall } from "../radio/follow-ball.js";

it("the radio lets a player that faces away follow a rolling ball to 25 cm, and tells an opponent nothing", async () => {
  const server = await startMujocoServer({ mode: "sync" });
  const agents: Agent[] = [];
  onTestFinished(async () => {
    await server.close();
    await Promise.allSettled(agents.map((agent) => agent.close()));
  });
  const options = { server: "mujoco", teamName: "Blue", port: server.port, radio: true } as const;
  const watcher = await Agent.connect({ ...options, unum: 4, monitor: { port: server.monitorPort } });
  const listener = await Agent.connect({ ...options, unum: 11 });
  const opponent = await Agent.connect({ ...options, teamName: "Red", unum: 2 });
  agents.push(watcher, listener, opponent);

  const { errors, ownSightings, endX } = await followBall([watcher, listener]);
  expect([ownSightings, endX > 1, errors.length > 30]).toEqual([0, true, true]);
  expect(Math.max(...errors)).toBeLessThan(0.25);
  expect(listener.radio.teammates.map(({ unum }) => unum)).toEqual([4]);
  expect(Math.min(listener.radio.counts.ignored, opponent.radio.counts.ignored)).toBeGreaterThan(10);
  expect(opponent.radio.counts.taken).toBe(0);
});
