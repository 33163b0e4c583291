import { RobocupMonitor } from "pitchsight/monitor";
import { describe, expect, onTestFinished, test } from "vitest";
import { startMatch } from "../support/rule-checks.js";
import { startRealServer } from "./real-server.js";

async function start(soccer: Record<string, number | boolean>, ...teams: string[]) {
  const server = await startRealServer({ sync: true, uncapped: true, soccer });
  onTestFinished(server.stop);
  return { server, ...(await startMatch({ port: server.agentPort, monitorPort: server.monitorPort }, teams)) };
}

describe("the real server under other settings", { timeout: 120_000 }, () => {
  test("a shoot-out's kicker knows its place, may stay there and expects no ball at the centre", async () => {
    const settings = { PenaltyShootout: true, StartAnyFieldPosition: true };
    const { agent, world, trainer, wait, reach } = await start(settings, "Blue");
    agent.beam(4.9, 0);
    await wait(1);
    for (let cycle = 0; cycle < 20; cycle++) {
      await wait(1);
      const { torso, positionSigma } = world.self!;
      expect(Math.abs(torso.position.x - 4.9)).toBeLessThan(0.1 + 4 * positionSigma.x);
    }
    trainer.kickOff("left");
    await reach("kickOff");
    await wait(10);
    expect(agent.truePose!.torso.position.x).toBeCloseTo(4.9, 0);
    expect([world.game.keepOut!.shapes, world.ball]).toEqual([[], undefined]);
  });

  test("a swap after a short half is followed by agents with and without a monitor, and by a late monitor", async () => {
    const settings = { RuleHalfTime: 6, ChangeSidesInSecondHalf: true };
    const { server, agent, others, trainer, put, wait, reach } = await start(settings, "Red", "Blue");
    const red = others[0]!;
    put(red, 6, 2, 180);
    trainer.dropBall();
    await reach("playOn");
    expect(agent.world.game.timeLeftInHalf).toBeCloseTo(6, 0);
    await reach("beforeKickOff");
    await wait(15);
    expect(agent.world.game).toMatchObject({ side: "left", half: 2 });
    expect(red.world.game).toMatchObject({ side: "right", half: 2, timeLeftInHalf: expect.closeTo(6, 1) });

    const connecting = RobocupMonitor.getMonitorInstance({ host: "localhost", port: server.monitorPort });
    await wait(30);
    const late = await connecting;
    onTestFinished(() => late.close());
    expect(late).not.toBe(agent.monitor);
    const players = late.getSimulationState().getScene().getPlayers();
    expect(players.map(({ teamName, unum, side }) => `${teamName} ${unum} ${side}`)).toEqual([
      "Red 2 right",
      "Blue 7 left",
    ]);
  });

  test("a trainer's pause on a whole second is no half time, to an agent without a monitor", async () => {
    const { others, trainer, wait, until, reach } = await start({}, "Red", "Blue");
    const { world } = others[0]!;
    trainer.dropBall();
    await reach("playOn");
    const pauses: number[] = [];
    // The command takes a cycle or two to arrive.
    for (const time of [4.96, 5.98, 7]) {
      await until(() => world.game.time! >= time);
      trainer.setPlayMode("BeforeKickOff");
      await reach("beforeKickOff");
      await wait(2);
      pauses.push(world.game.time!);
      expect(world.game).toMatchObject({ half: 1, timeLeftInHalf: expect.closeTo(300 - world.game.time!) });
      trainer.dropBall();
    }
    expect(pauses.some((time) => time % 1 < 0.025)).toBe(true);
  });

  test("a teammate that a drop ball moves out of view is within its sigma", async () => {
    const { agent, others, world, trainer, put, wait, until, reach } = await start({}, "Blue", "Blue");
    trainer.kickOff("left");
    await reach("kickOff");
    put(agent, -5, 0);
    put(others[0]!, -0.5, 1);
    await until(() => world.game.timeLeftInMode! < 0.6);
    agent.setJointTarget("hj1", 110);
    await reach("playOn");
    for (let cycle = 0; cycle < 5; cycle++) {
      await wait(1);
      const { torso, positionSigma } = others[0]!.world.self!;
      expect(Math.abs(torso.position.x + 2.5)).toBeLessThan(0.1 + 4 * positionSigma.x);
    }
    const [mate] = world.players;
    const error = mate!.position.distanceTo(others[0]!.world.self!.head.position);
    expect(error).toBeGreaterThan(1.5);
    expect(error).toBeLessThan(2 * mate!.positionSigma);
    expect(others[0]!.world.teleports).toBe(2);
  });
});
