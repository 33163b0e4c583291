import { setTimeout as sleep } from "node:timers/promises";
import { expect, it, onTestFinished } from "vitest";
import { Agent, type PitchsightError } from "../../src/index.js";
import { startServer } from "../../src/servers/process/server-process.js";

it("an agent that retries every 20 ms while the server starts joins it", async () => {
  const server = await startServer(
    {
      command: "rcssservermj",
      installAdvice: "",
      args: (port, monitor) => ["--no-render", "--host", "127.0.0.1", "--aport", `${port}`, "--mport", `${monitor}`],
      isReady: () => true,
    },
    { timeoutMs: 30_000 },
  );
  onTestFinished(() => server.close());
  let agent: Agent | undefined;
  let refusals = 0;
  while (!agent) {
    agent = await Agent.connect({ server: "mujoco", teamName: "Blue", unum: 2, port: server.port }).catch(
      (error: PitchsightError) =>
        error.code === "CONNECTION_FAILED" ? (refusals++, sleep(20, undefined)) : Promise.reject(error),
    );
  }
  const { data } = await agent.step();
  expect([refusals > 0, agent.unum, data.gameState?.teamLeft, data.gameState?.teamRight]).toEqual([
    true,
    2,
    "Blue",
    undefined,
  ]);
  await agent.close();
});
