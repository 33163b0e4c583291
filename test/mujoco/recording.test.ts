import { join } from "node:path";
import { Agent } from "pitchsight";
import { evaluate } from "pitchsight/analysis";
import { startMujocoServer } from "pitchsight/testing";
import { expect, onTestFinished, test } from "vitest";
import { scratchFolder } from "../support/files.js";

test("a recording with the monitor's truth is scored without a flag", async () => {
  const server = await startMujocoServer({ mode: "sync" });
  onTestFinished(() => server.close());
  const record = join(scratchFolder(onTestFinished), "run.msgs.gz");
  const { port, monitorPort } = server;
  const agent = await Agent.connect({
    server: "mujoco",
    teamName: "Blue",
    robotType: "K1",
    port,
    record,
    monitor: { port: monitorPort },
  });
  agent.beam(-4, 0);
  for (let cycle = 0; cycle < 200; cycle++) {
    if (cycle === 60) agent.monitor.trainer.moveBall([0, 0], [1, 2]);
    await agent.step();
  }
  await agent.close();

  const { recordings, metrics, everyCycle } = await evaluate(record);
  expect(recordings).toMatchObject([{ server: "mujoco", teamName: "Blue", side: "left", unum: 1, robotType: "K1" }]);
  expect(everyCycle.shares.selfWithin2cm.percent).toBe(100);
  expect(metrics.ballPosition.n).toBeGreaterThan(50);
  expect(metrics.ballPosition.median).toBeLessThan(0.01);
});
