import { join } from "node:path";
import { Agent, type AgentOptions, identifyAgent, Pipeline, readCycles } from "pitchsight";
import { startMujocoServer } from "pitchsight/testing";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { scratchFolder } from "../support/files.js";
import { startMatch } from "../support/rule-checks.js";

const folder = scratchFolder(afterAll);

async function serve(...args: string[]) {
  const server = await startMujocoServer({ mode: "sync", args });
  onTestFinished(() => server.close());
  return server;
}
const start = async (args: string[], options: Partial<AgentOptions> = {}) =>
  startMatch(await serve(...args), ["Blue"], { server: "mujoco", ...options });

test("under the fifa rules, the areas, the restarts and the half are theirs", async () => {
  const { world, trainer, reach, wait, roll, expectKeepOut } = await start(["--rules", "fifa", "--time", "299.5"]);
  trainer.kickOff("right");
  await reach("kickOff");
  await expectKeepOut([[-7, 3]], 0.15);
  trainer.dropBall();
  await reach("playOn");
  roll(52, 12, 6);
  await reach("goalKick");
  await wait(2);
  expect(world.ball!.position).toMatchObject({ x: expect.closeTo(49.75), y: expect.closeTo(0) });
  await expectKeepOut([[48, 7]], 0.15);
  expect(world.game).toMatchObject({ half: 1, timeLeftInHalf: expect.closeTo(2700 - world.game.time!) });
});

test("the pitch is known when plugins start, and without a monitor the half's end is not", async () => {
  const { port } = await serve("--rules", "fifa");
  let length = 0;
  const plugins = [({ field }: Agent) => ((length = field.dimensions.length), {})];
  const agent = await Agent.connect({ server: "mujoco", teamName: "Blue", port, plugins });
  expect([length, agent.world.game.timeLeftInHalf]).toEqual([105, undefined]);
  await agent.close();
});

test("a penalty shot ends on time, in the agent and in its recording", async () => {
  const record = join(folder, "shot.msgs");
  const match = await start(["--phase", "4", "--time", "59"], { shootOut: true, record });
  match.trainer.dropBall();
  await match.reach("playOn");
  await match.expectEndOnTime();
  await match.agent.close();

  const pipeline = new Pipeline(await identifyAgent(record));
  const left: (number | undefined)[] = [];
  for await (const { message, answer } of readCycles(record)) {
    pipeline.take(message);
    for (const input of answer?.inputs ?? []) pipeline.world.apply(input);
    left.push(pipeline.world.game.timeLeftInHalf);
  }
  expect([left[0], left.at(-1)]).toEqual([1, 0]);
});
