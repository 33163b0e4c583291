// A check that both servers' suites run.
import { Environment, kickLearningTask } from "pitchsight/training";
import { expect, onTestFinished } from "vitest";

export async function expectEpisodes(robotType, options) {
  const environment = await Environment.start(kickLearningTask(robotType), { ...options, lateAnswers: 0.1 });
  onTestFinished(() => environment.close());
  async function lastStep(action) {
    await environment.reset();
    let step;
    do step = await environment.step(action);
    while (!step.terminated && !step.truncated);
    return step;
  }
  const still = new Float32Array(12);
  expect((await lastStep(still.with(4, -1).with(10, -1))).info.rewards).toMatchObject({ fall: -10, standing: 0 });
  const { info, observation } = await lastStep(still);
  expect(info.rewards).toMatchObject({ fall: 0, standing: 50 });
  // It sees the ball ahead, in standing heights.
  expect(observation[42]).toBeGreaterThan(0.3);
}
