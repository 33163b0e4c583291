import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { scratchFolder } from "../support/files.js";
import { startCli } from "../support/run-script.js";

/** Only the server can tell which target turns the head to 30°, since the motor is too weak to get there in time. */
const TASK = `export default (robotType) => ({
  robotType,
  parameters: { target: 0 },
  steps: { target: 20 },
  async episode(agent, { target }) {
    await agent.reset({ at: [0, 0], ball: [5, 5] });
    agent.setMotor("hj1", { angle: target, kp: 2, kd: 0.3 });
    for (let cycle = 0; cycle < 8; cycle++) await agent.step();
    return -Math.abs(agent.world.body.jointAngles.hj1 - 30);
  },
});`;

it("tunes a task of the user's on the real server, and goes on from its checkpoint", async () => {
  const folder = scratchFolder(onTestFinished);
  writeFileSync(join(folder, "task.mjs"), TASK);
  const args = ["tune", join(folder, "task.mjs"), "--robot", "T1", "--checkpoint", join(folder, "saved.json")];
  expect((await startCli(...args, "--generations", "2").done).status).toBe(0);

  const { stdout, stderr } = await startCli(...args, "--generations", "14").done;
  expect(stderr).toMatch(/^Resuming from .*\nGeneration 3 of 14/);
  expect(Number(/Generation 14 of 14: score (\S+),/.exec(stderr)[1])).toBeGreaterThan(-5);
  expect(JSON.parse(stdout).target).toBeGreaterThan(35);
});
