import { join } from "node:path";
import { readTruth } from "pitchsight";
import { describe, expect, onTestFinished, test } from "vitest";
import { playsInGoalAndFromTheSpot } from "../examples/team-scenes.js";
import { scratchFolder } from "../support/files.js";
import { startScript } from "../support/run-script.js";

test("the example team joins, lines up and takes its kick-off, in the match command", async () => {
  const folder = scratchFolder(onTestFinished);
  const flags = ["--server", "mujoco", "--size", "3", "--opponents", "1", "--halves", "1", "--seconds", "12"];
  const match = ["match", "examples/soccer-team.ts", "--engine", "installed", "--record", folder];
  const { status, stdout, stderr } = await startScript("src/apps/cli/main.ts", [...match, ...flags]).done;
  expect(status, stderr).toBe(0);
  expect(stdout).toMatch(/A \(.*falls \d.0, fouls 0\n/);

  const lines = [];
  for await (const line of readTruth(join(folder, "Blue-1-half-1.truth.jsonl.gz"))) lines.push(line);
  const xOf = ({ players }, robot) => players[robot].head[0];
  const beforeTouch = lines.findLast(({ ball }) => Math.hypot(ball[0], ball[1]) < 0.02);
  expect(xOf(beforeTouch, "left-1")).toBeCloseTo(-26.4, 0);
  expect(xOf(beforeTouch, "left-2")).toBeCloseTo(-0.3, 0);
  // The ball has gone forward, and number 3 after it.
  expect(lines.at(-1).ball[0]).toBeGreaterThan(3);
  expect(xOf(lines.at(-1), "left-3")).toBeGreaterThan(0);
});

describe("on the real server", () => playsInGoalAndFromTheSpot("mujoco"));
