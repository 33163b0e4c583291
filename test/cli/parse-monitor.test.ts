import { spawnSync } from "node:child_process";
import { expect, it } from "vitest";
import { ROOT } from "../support/files.js";
import { ROSTER } from "../monitor/frames.js";
import { startCli } from "../support/run-script.js";

it("prints the ball and the players of each frame of a monitor log", async () => {
  const { status, stdout, stderr } = await startCli("parse", ROSTER).done;
  const lines = stdout.trimEnd().split("\n");
  expect([status, stderr, lines.length]).toEqual([0, "", 131]);
  const { players, ...frame } = JSON.parse(lines.at(-1)!);
  expect(frame).toMatchObject({ time: 2.72, playMode: "PlayOn", isStale: false, ball: [3, -4, expect.closeTo(0.04)] });
  expect(players).toHaveLength(6);
  expect(players[0]).toMatchObject({
    side: "left",
    unum: 7,
    robotType: 1,
    torso: { position: [-6, 2, 0.45] },
    heading: expect.closeTo(90),
  });
});

it.skipIf(process.platform === "win32")("reads a monitor log from a pipe", () => {
  const pipeline = 'gunzip -c "$1" | "$0" --import tsx src/apps/cli/main.ts parse /dev/stdin';
  const { stdout, stderr } = spawnSync("sh", ["-c", pipeline, process.execPath, ROSTER], {
    cwd: ROOT,
    encoding: "utf8",
  });
  expect([stderr, stdout.trimEnd().split("\n").length]).toEqual(["", 131]);
});
