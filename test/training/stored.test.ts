// What users stored with release 0.2.1. It made this file.
import { Motion } from "pitchsight/motion";
import { startTraining } from "pitchsight/training";
import { expect, onTestFinished, test } from "vitest";
import { readMotion } from "../../src/apps/cli/training-flags.js";
import { fixture } from "../support/files.js";

test("a parameter file still gets a T1 up, and walks it to a kick", async () => {
  const { agent, arena, close } = await startTraining("T1", { engine: "embedded", monitor: false });
  onTestFinished(close);
  await arena.reset({ players: [{ agent, at: [-2, 0], pitch: 90 }], ball: [0, 0], playMode: "PlayOn" });
  const motion = new Motion(agent, await readMotion(fixture("tuner/0.2.1-T1.motion.json")));
  for (let cycle = 0; cycle < 1500 && arena.truth.ball.position.x < 3; cycle++) {
    agent.lookAround();
    if (motion.getUp() === "done") motion.kick([10, 0]);
    await agent.step();
  }
  expect(arena.truth.ball.position.x).toBeGreaterThan(3);
});
