// Any recording is a regression test: replay runs today's code over it, and lists where the commands have changed.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Agent } from "pitchsight";
import { replay, startPracticeServer } from "pitchsight/testing";
import { afterAll, beforeAll, expect, test } from "vitest";
import { goalkeeper, shoot } from "./goalkeeper.js";

const folder = mkdtempSync(join(tmpdir(), "goalkeeper-"));
const recording = join(folder, "shot.msgs.gz");
afterAll(() => rmSync(folder, { recursive: true }));

// Your own test would keep the recording of a real match. This one records a shot 0.7 m to the goalkeeper's left.
beforeAll(async () => {
  const server = await startPracticeServer({ mode: "sync" });
  const ports = { port: server.port, monitor: { port: server.monitorPort } };
  const agent = await Agent.connect({ teamName: "Blue", unum: 1, record: recording, ...ports });
  const keepGoal = goalkeeper(agent);
  for (let cycles = 0; cycles < 150; cycles++) {
    keepGoal(await agent.step());
    if (cycles === 50) shoot(agent, 0.7);
  }
  await agent.close();
  await server.close();
});

test("the goalkeeper does what it did in the recording", async () => {
  const { differences, compared } = await replay(recording, goalkeeper);
  expect(compared).toBeGreaterThan(100);
  expect(differences).toEqual([]);
});

test("it sees where the shot will cross the line", async () => {
  const { cycles } = await replay(recording, goalkeeper);
  const saving = cycles.filter(({ debug }) => debug.state === "save left");
  expect(saving.length).toBeGreaterThan(10);
  expect(saving.at(-1)!.debug["crossing y"]).toBeCloseTo(0.7, 1);
});

test("a change to it is caught, in the cycle where it first matters", async () => {
  const { cycles } = await replay(recording, goalkeeper);
  const { differences } = await replay(recording, (agent) => goalkeeper(agent, { reach: 1 }));
  expect(differences[0]?.time).toBe(cycles.find(({ debug }) => String(debug.state).startsWith("save"))!.time);
});
