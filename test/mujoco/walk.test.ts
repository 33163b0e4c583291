import { Agent } from "pitchsight";
import { startMujocoServer } from "pitchsight/testing";
import { afterAll, beforeAll, it } from "vitest";
import { expectArrival, expectSpeeds } from "../motion/on-real-server.js";

let server, agent;
beforeAll(async () => {
  server = await startMujocoServer({ mode: "sync" });
  const { port, monitorPort } = server;
  agent = await Agent.connect({ server: "mujoco", teamName: "Blue", unum: 2, port, monitor: { port: monitorPort } });
});
afterAll(async () => {
  await agent?.close();
  await server?.close();
});

it("walks the T1 each way at its target speed", () =>
  expectSpeeds(agent, { forward: 1.1, backward: 0.5, sideways: 0.45, turn: 90 }));

it("walks the T1 to a point, although the referee moves it", () => expectArrival(agent));
