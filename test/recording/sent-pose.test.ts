import { join } from "node:path";
import { identifyAgent } from "pitchsight";
import { replay } from "pitchsight/testing";
import { afterAll, expect, test } from "vitest";
import { testCaseOf } from "../../src/apps/inspector/test-case.js";
import { startArena } from "../arena/checks.js";
import { historyOf } from "../inspector/recordings.js";
import { scratchFolder } from "../support/files.js";
import { startCli } from "../support/run-script.js";

const folder = scratchFolder(afterAll);

test("a recording remembers that its agent did without the sent pose, unless its reader says otherwise", async () => {
  const record = join(folder, "blind.msgs.gz");
  const arena = await startArena({ server: "mujoco", noise: true });
  const agent = await arena.join({ teamName: "Blue", sentPose: false, record });
  await arena.step(20);
  const live = agent.world.self?.head;
  await agent.close();

  const replayed = async (sentPose?: boolean) => {
    const selves: unknown[] = [];
    await replay(record, () => () => {}, {
      sentPose,
      plugins: [() => ({ onPercept: ({ world }) => void selves.push(world.self?.head) })],
    });
    return selves.at(-1);
  };
  expect((await identifyAgent(record)).sentPose).toBe(false);
  expect(live).toBeDefined();
  expect(await replayed()).toEqual(live);
  expect(await replayed(true)).not.toEqual(live);

  const track = async (...flags: string[]) => (await startCli("track", record, ...flags).done).stdout;
  const [asRecorded, without, withPose] = [await track(), await track("--no-sent-pose"), await track("--sent-pose")];
  expect(JSON.parse(asRecorded.trimEnd().split("\n").at(-1)!).self.head.position[0]).toBeCloseTo(live!.position.x, 3);
  expect(without).toBe(asRecorded);
  expect(withPose).not.toBe(asRecorded);
  expect(withPose.split("\n")).toHaveLength(asRecorded.split("\n").length);

  expect(testCaseOf(await historyOf(record), 15)).toContain('"sentPose": false');
});
