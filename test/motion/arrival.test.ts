import { expect, it } from "vitest";
import { Motion } from "../../src/motion/index.js";
import { startArena } from "../arena/checks.js";

it("a T1 arrives within less than it drifts while it marks time", async () => {
  const arena = await startArena({ server: "mujoco" });
  const agent = await arena.join({ teamName: "Blue", unum: 2 });
  await arena.reset({ players: [{ agent, at: [-3, 0], heading: 20 }], ball: [0, 8], playMode: "PlayOn" });
  const motion = new Motion(agent);
  for (let cycle = 0; motion.walkTo([-4, 1], -60, { tolerance: 0.02, headingTolerance: 3 }) !== "done"; cycle++) {
    expect(cycle).toBeLessThan(600);
    await arena.step();
  }
  const { x, y } = arena.truth.players[0]!.torso.position;
  expect(Math.hypot(x + 4, y - 1)).toBeLessThan(0.1);
});
