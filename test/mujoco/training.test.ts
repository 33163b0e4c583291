import { chmodSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Environment, tune, walkLearningTask } from "pitchsight/training";
import { expect, it, onTestFinished } from "vitest";
import { scratchFolder } from "../support/files.js";
import { expectEpisodes } from "../training/on-real-server.js";

it.each(["T1", "K1"])("plays the %s's learning task, before and after a fall", (robotType) =>
  expectEpisodes(robotType, { engine: "installed" }),
);

/** A server's command, and the process ids of those that it has started. */
function watchedServer() {
  const folder = scratchFolder(onTestFinished);
  const command = join(folder, "server");
  writeFileSync(command, `#!/bin/sh\necho $$ >> "${folder}/pids"\nexec rcssservermj "$@"\n`);
  chmodSync(command, 0o755);
  const pids = () => readFileSync(join(folder, "pids"), "utf8").trim().split("\n").map(Number);
  return { command, pids };
}

it("truncates the episode of a server that dies, and goes on with a new one", async () => {
  const { command, pids } = watchedServer();
  const environment = await Environment.start(walkLearningTask("T1"), { command });
  onTestFinished(() => environment.close());
  const still = new Float32Array(12);
  await environment.reset();
  process.kill(pids()[0], "SIGKILL");
  let step;
  do step = await environment.step(still);
  while (!step.truncated);
  expect(step).toMatchObject({ terminated: false, reward: 0, info: { lost: true } });
  await environment.reset();
  expect((await environment.step(still)).info.lost).toBe(false);
});

it("replaces a server that freezes under the tuner, and ends it", async () => {
  const { command, pids } = watchedServer();
  let calls = 0;
  async function episode(agent, { x }) {
    if (++calls === 2) process.kill(pids()[0], "SIGSTOP");
    for (let cycle = 0; cycle < 3; cycle++) await agent.step();
    return x;
  }
  const task = { robotType: "T1", parameters: { x: 0 }, steps: { x: 1 }, episode };
  expect((await tune(task, { command, timeoutMs: 20_000, generations: 1, finalEpisodes: 1 })).generation).toBe(1);
  expect(pids()).toHaveLength(2);
  for (const pid of pids()) expect(() => process.kill(pid, 0)).toThrow(/ESRCH/);
});
