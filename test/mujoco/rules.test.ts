import { startMujocoServer } from "pitchsight/testing";
import { expect, onTestFinished, test } from "vitest";
import { startMatch } from "../support/rule-checks.js";

async function start(teams: string[], args: string[] = []) {
  const server = await startMujocoServer({ mode: "sync", args });
  onTestFinished(() => server.close());
  return startMatch(server, teams, { server: "mujoco" });
}

test("world.game knows the referee's areas and clocks", { timeout: 120_000 }, async () => {
  const match = await start(["Blue"], ["--time", "278"]);
  const { world, trainer, reach, until, roll, expectKeepOut, expectEndOnTime } = match;
  expect(world.game).toMatchObject({ canBeam: true, timeInMode: undefined, timeLeftInHalf: 22, canPass: false });
  trainer.kickOff("right");
  await reach("kickOff");
  expect(world.game).toMatchObject({ mayTouchBall: false, timeInMode: 0, timeLeftInMode: 15 });
  await expectKeepOut([[-4, 3], [0.5, 9]], 0.15); // prettier-ignore
  trainer.kickOff("left");
  await until(() => world.game.owner === "ours");
  expect(world.game.mayTouchBall).toBe(true);
  await expectKeepOut([[4.5, 3.6]], 0.15);

  trainer.dropBall();
  await reach("playOn");
  roll(-27, 0, -6);
  await reach("goal");
  expect(await match.beamsAfterLastAllowed()).toBe(0);

  roll(27, 8, 6);
  await reach("goalKick");
  await expectKeepOut([[24, 2], [26, -3.3]], 0.15); // prettier-ignore
  await expectEndOnTime();
  expect(world.game).toMatchObject({ phase: "playOn", mayTouchBall: true });
  await expectEndOnTime();
  expect(world.game).toMatchObject({ phase: "gameOver", timeLeftInHalf: 0, mayTouchBall: false });
  const scene = { at: [22.5, 1], ball: [24.5, 0], playMode: "PlayOn" } as const;
  await expect(match.agent.reset(scene)).rejects.toThrow(/game has ended: restart the server/);
});

test("world.game knows of a double touch, and where their free kick keeps us", { timeout: 120_000 }, async () => {
  const { agent, others, world, trainer, reach, wait, roll, put, expectKeepOut } = await start(["Blue", "Blue"]);
  put(others[0]!, -1, 3);
  put(agent, -4, 0);
  agent.setJointTarget("hj2", 35);
  await wait(15);
  trainer.kickOff("left");
  await reach("kickOff");
  put(agent, -0.7, 0);
  await wait(15);
  roll(-0.3, 0.1, -1);
  await reach("playOn");
  await wait(70);
  expect(world.game.mayTouchBall).toBe(false);
  roll(-0.3, 0.1, -2);
  await reach("freeKick");
  await wait(2);
  expect(world.game).toMatchObject({ owner: "theirs", mayTouchBall: false });
  await expectKeepOut([[-5, 2]], 0.3);
});
