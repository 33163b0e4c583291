// What one attempt of a ball skill leaves to the next, and places from which it cannot go on. The T1, by the truth.
import { Vector3D } from "pitchsight";
import { Motion, saveParameters } from "pitchsight/motion";
import { startTraining } from "pitchsight/training";
import { expect, it, onTestFinished } from "vitest";
import { RunUp } from "../../src/motion/kick/run-up.js";
import { trySave } from "../../src/training/trials/saving.js";
import { repeat } from "../../src/training/trials/truth.js";

async function onPitch(player) {
  const { agent, arena, close } = await startTraining("T1", { engine: "embedded", monitor: false });
  onTestFinished(close);
  await arena.reset({ players: [{ agent, ...player }], ball: [0, 0], playMode: "PlayOn" });
  const until = (limit, act) => repeat(agent, limit, () => (agent.lookAround(), act()));
  return { agent, arena, motion: new Motion(agent), until };
}

it("a keeper that was moved while it got up does not lie down at its next save", async () => {
  const { agent, arena, motion, until } = await onPitch({ at: [-27, 0], pitch: 90 });
  await until(1, () => void motion.save());
  await arena.reset({ players: [{ agent, at: [-22, 0] }] });
  await until(2, () => motion.stand() === "done");
  expect(await until(1, () => motion.save() === "done")).toBeLessThan(0.5);
});

it("a run-up fails where a net is between the ball and the place behind it", async () => {
  const { agent, motion, until } = await onPitch({ at: [29.1, 0], heading: 180 });
  const runUp = new RunUp(agent, motion);
  const tolerance = { metres: 0.05, degrees: 5 };
  const mark = { ball: Vector3D.cartesian(28.3, 0, 0), heading: 180, ahead: 0.6, left: 0, speed: 0.3, tolerance };
  await until(1, () => void motion.stand());
  expect(await until(5, () => runUp.step(mark) === "failed")).toBeLessThan(5);
});

it.each([0, 0.5])("a measured shot beside a post goes in past an idle keeper (%s)", async (draw) => {
  const { agent, arena } = await onPitch({ at: [-27, 0] });
  const { crouch, dive, ready } = saveParameters("T1");
  const save = { ready, crouch: { ...crouch, reach: 9, lead: 1e-9 }, dive };
  const { isSaved } = await trySave({ agent, arena }, { save }, () => draw, 0.97);
  expect(isSaved).toBe(false);
});
