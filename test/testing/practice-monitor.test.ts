import fc from "fast-check";
import { Agent, forwardKinematics, naoModel } from "pitchsight";
import { RobocupMonitor } from "pitchsight/monitor";
import "pitchsight/testing/vitest";
import { expect, it, onTestFinished } from "vitest";
import { sixDigits } from "../../src/servers/simspark/practice/scene-node.js";
import { holds } from "../support/properties.js";
import { practice } from "./practice-fixture.js";
import { wireClient } from "./wire-client.js";

/** The SDK's monitor, and agents of types 4 and 1 that answer by themselves. */
async function watched(options = {}) {
  const { server } = await practice(options);
  const monitor = await RobocupMonitor.getMonitorInstance({ port: server.monitorPort });
  onTestFinished(() => monitor.close());
  const left = await Agent.connect({ teamName: "A", unum: 3, robotType: 4, port: server.port });
  const right = await Agent.connect({ teamName: "B", unum: 9, robotType: 1, port: server.port });
  onTestFinished(() => Promise.all([left.close(), right.close()]));
  const sceneWhen = async (holds) => (await monitor.waitFor((state) => holds(state.getScene()))).getScene();
  await sceneWhen((scene) => scene.getPlayer("right", 9));
  return { server, monitor, trainer: monitor.trainer, left, right, sceneWhen };
}

it("shows the field, the teams and every part of every robot", async () => {
  const { monitor, trainer, left, right, sceneWhen } = await watched({ field: { length: 20, width: 14 } });
  const { environment, gameState } = monitor.getSimulationState();
  expect(environment).toMatchObject({ fieldLength: 20, fieldWidth: 14, ballRadius: 0.042 });
  expect(gameState).toMatchObject({ teamLeft: "A", teamRight: "B", playMode: "BeforeKickOff", time: 0 });

  trainer.movePlayer(left, [1, 2, 0.3], 40);
  left.setJointTarget("hj1", 30);
  const scene = await sceneWhen((scene) => Math.abs(scene.getPlayer("left", 3).head.heading - 70) < 0.4);
  expect(scene.getPlayers().map(({ robotType }) => robotType)).toEqual([4, 1]);
  const { torso, bodyParts } = scene.getPlayer("left", 3);
  expect(torso).toBeNearPosition([1, 2, 0.385], 1e-4);
  for (const [part, pose] of Object.entries(forwardKinematics(naoModel(4), { hj1: 30 }, torso))) {
    expect(bodyParts[part], part).toBeNearPosition(pose, 0.005);
    expect(bodyParts[part].angleTo(pose), part).toBeLessThan(0.5);
  }
  await right.close();
  await sceneWhen((scene) => scene.getPlayers().length === 1);
});

it("obeys the trainer", async () => {
  const { monitor, trainer, left, right, sceneWhen } = await watched();
  const gameWhen = async (holds) => (await monitor.waitFor(({ gameState }) => holds(gameState))).gameState;
  trainer.setTime(100);
  trainer.setScore(2, 1);
  trainer.kickOff("right");
  expect(await gameWhen(({ time }) => time > 100.1)).toMatchObject({
    playMode: "KickOff_Right",
    scoreLeft: 2,
    scoreRight: 1,
  });
  trainer.moveBall([3, -4, 0.042], [-1, 0, 0]);
  await sceneWhen(({ ballLocation }) => ballLocation.y === -4 && ballLocation.x < 2.5);
  trainer.dropBall();
  await gameWhen(({ playMode }) => playMode === "PlayOn");

  trainer.movePlayer(right, [2, 2, 0.4]);
  const moved = await sceneWhen((scene) => scene.getPlayer("right", 9).torso.position.x === 2);
  expect(moved.getPlayer("right", 9).torso.heading).toBeNearAngle(180, 1e-3);
  trainer.repositionPlayer(left);
  await sceneWhen((scene) => scene.getPlayer("left", 3).torso.position.y === -10.5);
  trainer.selectPlayer(left);
  trainer.selectPlayer("next");
  trainer.killPlayer("selected");
  expect((await sceneWhen((scene) => scene.getPlayers().length === 1)).getPlayers()[0].unum).toBe(3);
  trainer.killServer();
  await monitor.whenClosed();
});

it("sends a full frame first and on request, and otherwise only what has changed", async () => {
  const { server, game, train } = await practice();
  await game.join("A", 1);
  await game.run(10);
  const monitor = wireClient(server.monitorPort);
  while (monitor.unread.length < 2) await game.step();
  const [full, still] = monitor.unread.splice(0);
  expect(full).toMatch(/^\(\(FieldLength 30\).*\(team_left A\).*\(play_mode 0\)\)\(RSG 0 1\)\(\(nd TRF \(SLT /);
  expect(still).toMatch(/^\(\(time 0\)\)\(RDS 0 1\)\(\(nd\(nd\)\)(?!.*SLT)/);
  expect(still.split("(nd").length).toBe(full.split("(nd").length);

  async function framesAfter(commands) {
    await train(`${commands}(score (left ${++goals}) (right 0))`);
    const frames = [];
    while (!frames.at(-1)?.includes(`(score_left ${goals})`)) frames.push(await monitor.next());
    return frames.at(-1);
  }
  let goals = 0;
  expect(await framesAfter("(ball (pos 0.004 0 0.04))")).not.toContain("SLT");
  expect((await framesAfter("(ball (pos 0.008 0 0.04))")).match(/SLT/g)).toHaveLength(1);
  expect(await framesAfter("(select (unum 1) (team Left))")).toContain("(nd SMN (setVisible 1))");
  expect(await framesAfter("(reqfullstate)")).toContain("(RSG 0 1)");
});

it("repeats a removed robot's last percept", async () => {
  const { game, train } = await practice();
  await game.join("A", 1);
  const removed = await game.join("A", 2);
  await train("(kill (unum 2) (team Left))");
  await game.run(2);
  expect(new Set(removed.messages.slice(-3)).size).toBe(1);
});

it("prints numbers with six significant digits", () => {
  expect([0, 1, -14.2, 0.9999996, 300, 0.00012345649].map(sixDigits).join(" ")).toBe("0 1 -14.2 1 300 0.000123456");
  holds(
    fc.property(fc.noBias(fc.integer({ min: 1e6, max: 1e9 })), fc.integer({ min: -16, max: 0 }), (digits, power) => {
      const value = -(digits + 1 / 3) * 10 ** power;
      expect(sixDigits(value)).toBe(String(Number(value.toPrecision(6))));
    }),
  );
});
