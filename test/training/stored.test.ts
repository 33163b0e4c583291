// What users stored with releases 0.2.1 and 0.3.0. Each made its file.
import { Motion } from "pitchsight/motion";
import { startTraining } from "pitchsight/training";
import { expect, onTestFinished, test } from "vitest";
import { readMotion } from "../../src/apps/cli/training-flags.js";
import { fixture } from "../support/files.js";

test.each(["0.2.1", "0.3.0"])("a parameter file of %s still gets a T1 up, and walks it to a kick", async (release) => {
  const { agent, arena, close } = await startTraining("T1", { engine: "embedded", monitor: false });
  onTestFinished(close);
  await arena.reset({ players: [{ agent, at: [-2, 0], pitch: 90 }], ball: [0, 0], playMode: "PlayOn" });
  const motion = new Motion(agent, await readMotion(fixture(`tuner/${release}-T1.motion.json`)));
  for (let cycle = 0; cycle < 1500 && arena.truth.ball.position.x < 3; cycle++) {
    agent.lookAround();
    if (motion.getUp() === "done") motion.kick([10, 0]);
    await agent.step();
  }
  expect(arena.truth.ball.position.x).toBeGreaterThan(3);
});
