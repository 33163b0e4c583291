import { chmodSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { tune } from "pitchsight/training";
import { expect, it, onTestFinished } from "vitest";
import { scratchFolder } from "../support/files.js";
import { expectEpisodes } from "../training/on-real-server.js";

it.each(["T1", "K1"])("plays the %s's learning task, before and after a fall", (robotType) =>
  expectEpisodes(robotType, { engine: "installed" }),
);

it("replaces a server that freezes under the tuner, and ends it", async () => {
  const folder = scratchFolder(onTestFinished);
  const command = join(folder, "server");
  writeFileSync(command, `#!/bin/sh\necho $$ >> "${folder}/pids"\nexec rcssservermj "$@"\n`);
  chmodSync(command, 0o755);
  const pids = () => readFileSync(join(folder, "pids"), "utf8").trim().split("\n").map(Number);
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
