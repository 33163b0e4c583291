import { describe, expect, onTestFinished, test } from "vitest";
import { startMatch } from "../support/rule-checks.js";
import { startRealServer } from "./real-server.js";

async function start(...teams: string[]) {
  const server = await startRealServer({ sync: true, uncapped: true });
  onTestFinished(server.stop);
  const match = await startMatch({ port: server.agentPort, monitorPort: server.monitorPort }, teams);
  match.agent.setJointTarget("hj2", -40);
  return match;
}

/** A Nao's outline reaches this far from its torso, in metres. */
const OUTLINE = 0.3;

describe("world.game against the referee of the real server", { timeout: 120_000 }, () => {
  test("kick-offs, goals and the end of the half, from the right side", async () => {
    const match = await start("Red", "Blue");
    const { world, trainer, reach, wait, roll, put, others, expectKeepOut, expectEndOnTime } = match;
    put(others[0]!, 12, 8);
    expect(world.game).toMatchObject({
      canBeam: true,
      mayTouchBall: false,
      timeInMode: undefined,
      timeLeftInHalf: 300,
    });
    await expectKeepOut([[1, 5]], OUTLINE);
    trainer.kickOff("left");
    await reach("kickOff");
    expect(world.game).toMatchObject({ canBeam: false, mayTouchBall: false, timeInMode: 0, timeLeftInMode: 15 });
    await expectKeepOut([[-1, 1], [3, 4]], OUTLINE); // prettier-ignore
    await expectEndOnTime();
    expect(world.game).toMatchObject({ phase: "playOn", mayTouchBall: true, keepOut: { shapes: [] } });

    roll(-14, 0, -4);
    await reach("goal");
    await expectKeepOut([[1.7, 1.2]], OUTLINE);
    // The pause lasts a cycle more or less, by how the float32 clock rounds.
    expect(await match.beamsAfterLastAllowed()).toBeOneOf([0, 1]);
    expect(world.game.mayTouchBall).toBe(true);
    await expectKeepOut([[1.7, 1.2], [1, 5]], OUTLINE); // prettier-ignore

    trainer.dropBall();
    await reach("playOn");
    trainer.setTime(299);
    await wait(8);
    await expectEndOnTime();
    await wait(10);
    expect(world.game).toMatchObject({ half: 2, timeInMode: 0.2, timeLeftInMode: undefined, canBeam: true });
    expect(world.game.timeLeftInHalf).toBeCloseTo(300, 1);
  });

  test("their set pieces keep us away, and end on time", async () => {
    const { agent, world, trainer, reach, wait, roll, put, expectKeepOut, expectEndOnTime } = await start("Blue");
    trainer.dropBall();
    await reach("playOn");
    put(agent, 5, 8, 45);
    await wait(10);
    // The referee calls a ball out only once somebody has touched it.
    roll(5.3, 8, -1.2);
    await wait(25);
    roll(6, 9, 0, 3);
    await reach("kickIn");
    const early = world.game.keepOut!.shapes[0]!;
    expect(early).toMatchObject({ x: expect.closeTo(6, 0), y: expect.closeTo(9.96, 1), radius: 2 });
    await wait(55);
    expect(world.game).toMatchObject({ owner: "theirs", mayTouchBall: false });
    await expectKeepOut([[5, 8.5]], OUTLINE);
    await expectEndOnTime();
    roll(14, 4, 4);
    await reach("goalKick");
    await wait(55);
    await expectKeepOut([[13.5, 1], [14.5, -2.8]], OUTLINE); // prettier-ignore
    await expectEndOnTime();
  });

  test("our set piece can be taken after its pause, and a double touch is a foul", async () => {
    const { agent, others, world, trainer, reach, until, wait, roll, put } = await start("Blue", "Blue");
    async function takeFreeKick() {
      trainer.dropBall();
      await reach("playOn");
      put(others[0]!, 4, 6);
      put(agent, 2, 3);
      roll(3, 3);
      await wait(20);
      trainer.setPlayMode("free_kick_left");
      await reach("freeKick");
      expect(world.game.mayTouchBall).toBe(false);
      await until(() => world.game.mayTouchBall!);
      const { x, y } = world.ball!.position;
      await wait(5);
      put(agent, x - 0.3, y);
      await wait(20);
      put(agent, x - 0.09, y - 0.055);
      await reach("playOn");
      put(agent, x - 1, y);
      await wait(100);
      expect(world.game.mayTouchBall).toBe(false);
      return [x - 1, y] as const;
    }
    let [x, y] = await takeFreeKick();
    roll(x + 0.3, y + 0.05, -1.2);
    await reach("freeKick");
    expect(world.game.owner).toBe("theirs");

    [x, y] = await takeFreeKick();
    put(others[0]!, x + 3, y + 1);
    await wait(10);
    roll(x + 2.7, y + 1.05, 1.2);
    await wait(40);
    expect(world.game.mayTouchBall).toBe(true);
    roll(x + 0.3, y + 0.05, -1.2);
    await wait(40);
    expect(world.game.phase).toBe("playOn");
  });

  test("pass mode is granted when canPass says, and goals count when passScoreWait is over", async () => {
    const match = await start("Red", "Blue");
    const { agent, others, world, trainer, reach, until, wait, roll, put } = match;
    const opponent = others[0]!;
    async function ask(expected: boolean) {
      expect(world.game.canPass).toBe(expected);
      agent.pass();
      await wait(3);
      expect(world.game.phase).toBe(expected ? "pass" : "playOn");
    }
    async function stage(ballAt: number, opponentAt: number, speed = 0) {
      put(agent, 5, 0);
      put(opponent, 5 + ballAt + opponentAt, 0);
      roll(5 + ballAt, 0);
      await wait(40);
      if (speed > 0) roll(5 + ballAt, 0, 0, speed);
      await wait(12);
    }
    trainer.dropBall();
    await reach("playOn");
    for (const [ballAt, opponentAt, speed] of [
      [0.55, 2],
      [0.4, 0.9],
      [0.3, 2, 0.3],
    ] as const) {
      // prettier-ignore
      await stage(ballAt, opponentAt, speed);
      await ask(false);
    }
    await stage(0.45, 1.1);
    await ask(true);
    await match.expectEndOnTime();
    await until(() => world.game.timeInMode! > 2.8);
    await ask(false);
    await until(() => world.game.timeInMode! >= 3);
    await ask(true);

    await reach("playOn");
    await until(() => world.game.passScoreWait! < 0.3);
    roll(14.9, 0, 5);
    await reach("goalKick");
    expect(world.game).toMatchObject({ ourScore: 0, passScoreWait: 0 });
    trainer.dropBall();
    await reach("playOn");
    await stage(0.4, 2);
    await ask(true);
    await until(() => world.game.passScoreWait === 0);
    roll(14.9, 0, 5);
    await reach("goal");

    await reach("kickOff");
    trainer.dropBall();
    await reach("playOn");
    await stage(2, 0.4);
    opponent.pass();
    await reach("pass");
    expect(world.game).toMatchObject({ mayTouchBall: false, passScoreWait: 0 });
    await match.expectKeepOut([[6.3, 0]], 0.1);
  });
});
