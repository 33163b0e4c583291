import { spawnSync } from "node:child_process";
import { closeSync, existsSync, openSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { buildSequence } from "pitchsight/testing";
import { afterAll, expect, test } from "vitest";
import { BUNDLED_MATCH, BUNDLED_TRUTH, linesOf, messagesOf, ROOT, scratchFolder } from "../support/files.js";
import { startCli } from "../support/run-script.js";

const folder = scratchFolder(afterAll);
const firstHalf = join(folder, "first-half.msgs");
writeFileSync(firstHalf, messagesOf(BUNDLED_MATCH).slice(0, 400).join("\n"));

test("prints one line per message, and the same lines for the first half alone", async () => {
  const [whole, half] = await Promise.all([
    startCli("track", BUNDLED_MATCH).done,
    startCli("track", firstHalf, "--team", "Alpha", "--type", "3", "--side", "left", "--unum", "6").done,
  ]);
  const lines = whole.stdout.trimEnd().split("\n");
  expect(lines).toHaveLength(800);
  expect(half.stdout.trimEnd().split("\n")).toEqual(lines.slice(0, 400));

  const estimate = JSON.parse(lines[300]!);
  const truth = JSON.parse(linesOf(BUNDLED_TRUTH)[300]!);
  expect(estimate.time).toBe(truth.time);
  expect(estimate.self.head.position[0]).toBeCloseTo(truth.players["left-6"].head[0], 2);
  expect(estimate.ball.inOneSecond[1]).toBeCloseTo(truth.ball[1], 1);
  expect(estimate.players).toContainEqual(expect.objectContaining({ teammate: false, unum: 10 }));
});

test("does not guess what a plain log leaves open", async () => {
  const { status, stdout, stderr } = await startCli("track", firstHalf, "--team", "Alpha").done;
  expect([status, stdout]).toEqual([1, ""]);
  expect(stderr).toMatch(/robot type \(--type N\) or side \(--side left\|right\)/);
});

test("an agent's standard output gives the clean log's estimates, and one warning", async () => {
  const noisy = join(folder, "stdout.log");
  writeFileSync(noisy, messagesOf(firstHalf).join("\nplanner done\n"));
  const flags = ["--team", "Alpha", "--type", "3", "--side", "left"];
  const [clean, mixed] = await Promise.all([firstHalf, noisy].map((file) => startCli("track", file, ...flags).done));
  expect(mixed).toEqual({
    ...clean,
    stderr: expect.stringMatching(/^pitchsight: Skipped 399 lines.*"planner done".\n$/),
  });
});

test("--field gives every size, and a field that does not fit is named", async () => {
  const field = { length: 21, width: 14, penaltyAreaWidth: 3.9, ringRadius: 1.8 };
  const file = join(folder, "small.msgs");
  const cycles = buildSequence({ field, self: { at: [-3, 1] }, duration: 2 });
  writeFileSync(file, cycles.map(({ message }) => message).join("\n"));
  const track = (sizes: string) =>
    startCli("track", file, "--team", "Blue", "--type", "0", "--side", "left", "--field", sizes).done;
  const [right, wrong, mistyped] = await Promise.all([
    track("21x14,penaltyAreaWidth=3.9,ringRadius=1.8"),
    track("30x20"),
    track("21x14,ring=1.8"),
  ]);
  expect(JSON.parse(right.stdout.trimEnd().split("\n").at(-1)!).self.head.position[0]).toBeCloseTo(-3, 1);
  expect([right.stderr, wrong.stderr]).toEqual(["", expect.stringContaining("do not fit the 30x20 field")]);
  expect([mistyped.status, mistyped.stderr]).toEqual([1, expect.stringContaining("penaltyAreaWidth, ringRadius")]);
});

test.skipIf(!existsSync("/dev/full"))("a full disk is one line and a failure", () => {
  const full = openSync("/dev/full", "w");
  const command = ["--import", "tsx", "src/apps/cli/main.ts", "track", BUNDLED_MATCH];
  const { status, stderr } = spawnSync(process.execPath, command, { cwd: ROOT, stdio: ["ignore", full, "pipe"] });
  closeSync(full);
  expect([status, stderr.toString()]).toEqual([1, expect.stringMatching(/^pitchsight: .*no space left.*\n$/)]);
});
