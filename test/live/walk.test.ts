import { Agent } from "pitchsight";
import { afterAll, beforeAll, describe, it } from "vitest";
import { expectArrival, expectSpeeds } from "../motion/on-real-server.js";
import { startRealServer } from "./real-server.js";

describe.each([0, 1, 2, 3, 4] as const)("Nao type %i on the real server", (robotType) => {
  let server, agent;
  beforeAll(async () => {
    server = await startRealServer({ sync: true, uncapped: true });
    const monitor = { port: server.monitorPort };
    agent = await Agent.connect({ teamName: "Blue", unum: 2, robotType, port: server.agentPort, monitor });
  });
  afterAll(async () => {
    await agent?.close();
    await server?.stop();
  });

  it("walks each way at its target speed", () =>
    expectSpeeds(agent, { forward: 0.8, backward: 0.5, sideways: 0.38, turn: 110 }));

  it("walks to a point, although the referee moves it", () => expectArrival(agent));
});
