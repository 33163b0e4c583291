import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, it, onTestFinished } from "vitest";
import { startReplayServer } from "../../src/testing/replay-server/replay-server.js";
import { BUNDLED_MATCH, linesOf, scratchFolder } from "../support/files.js";
import { startScript } from "../support/run-script.js";

const file = join(scratchFolder(afterAll), "two-seconds.msgs");
writeFileSync(file, linesOf(BUNDLED_MATCH).slice(0, 100).join("\n"));

/** With no first line to name the robot type, a replay takes any. */
const plainLog = `${file}.log`;
writeFileSync(plainLog, linesOf(BUNDLED_MATCH).slice(1, 100).join("\n"));

async function outputOf(example: string, log = file) {
  const server = await startReplayServer({ file: log, mode: "sync" });
  onTestFinished(() => server.close());
  const { status, stdout, stderr } = await startScript(`examples/${example}`, [], { AGENT_PORT: `${server.port}` })
    .done;
  expect([status, stderr]).toEqual([0, ""]);
  return stdout;
}

it("minimal-agent prints what it sees", async () => {
  expect(await outputOf("minimal-agent.ts")).toContain(
    "Playing left as number 6\n181.02 s: ball 6.81 m away at -0.13°",
  );
});

it("follow-ball finds the ball", async () => {
  expect(await outputOf("follow-ball.ts")).toContain("Following the ball, 6.81 m away");
});

it("team fields 11 agents in a legal mix of robot types", async () => {
  const types = (await outputOf("team.ts", plainLog)).match(/type \d/g) ?? [];
  const [most, second] = [...new Set(types)]
    .map((type) => types.filter((t) => t === type).length)
    .sort((a, b) => b - a);
  expect(types).toHaveLength(11);
  expect(most).toBeLessThanOrEqual(7);
  expect(most! + second!).toBeLessThanOrEqual(9);
});
