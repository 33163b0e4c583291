import { Agent } from "pitchsight";
import { expect, onTestFinished, test } from "vitest";
import { startRealServer } from "./real-server.js";

test("the real server starts and accepts an agent", async () => {
  const server = await startRealServer();
  onTestFinished(server.stop);
  const agent = await Agent.connect({ teamName: "Blue", port: server.agentPort });
  expect([agent.side, agent.unum]).toEqual(["left", 1]);
  await agent.close();
});
