import { join } from "node:path";
import { identifyAgent } from "pitchsight";
import { replay } from "pitchsight/testing";
import { afterAll, expect, test } from "vitest";
import { startArena } from "../arena/checks.js";
import { scratchFolder } from "../support/files.js";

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
});
