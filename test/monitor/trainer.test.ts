import { Vector3D } from "pitchsight";
import { RobocupMonitor, type Trainer } from "pitchsight/monitor";
import { describe, expect, it } from "vitest";
import { coded } from "../support/thrown.js";
import { diffFrame, startMockMonitor } from "./frames.js";

const SEVEN = { side: "right", unum: 7 } as const;
const WHO = "(unum 7) (team Right)";

/** What reaches the server. */
async function commandsOf(act: (trainer: Trainer) => void) {
  const server = await startMockMonitor();
  const { trainer } = await RobocupMonitor.getMonitorInstance({ port: server.port });
  act(trainer);
  trainer.killServer();
  await server.until(() => server.commands.at(-1) === "(killsim)");
  return server.commands.slice(0, -1);
}

describe("Trainer", () => {
  it.each<[string, (trainer: Trainer) => void]>([
    [`(agent ${WHO} (pos 1 -2 0.4))`, (t) => t.movePlayer(SEVEN, [1, -2, 0.4])],
    [`(agent ${WHO} (move 1 2 0.4 -90))`, (t) => t.movePlayer(SEVEN, Vector3D.cartesian(1, 2, 0.4), 0)],
    [`(agent ${WHO} (move 0 0 0.4 120))`, (t) => t.movePlayer(SEVEN, [1e-9, -0, 0.4], -150)],
    [`(agent ${WHO} (battery 50))`, (t) => t.setBattery(SEVEN, 50)],
    ["(ball (pos 1 2 3) (vel 0 0 0))", (t) => t.moveBall([1, 2, 3])],
    ["(ball (pos 1 2 3) (vel 4 5 6))", (t) => t.moveBall([1, 2, 3], [4, 5, 6])],
    ["(ball (pos 1 2 0.042) (vel 4 5 0))", (t) => t.moveBall([1, 2], [4, 5])],
    [`(agent ${WHO} (move 1 2 0.385 0))`, (t) => t.movePlayer(SEVEN, [1, 2], 90)],
    ["(ball (pos 1 2 3))", (t) => t.moveBall([1, 2, 3], "keep")],
    ["(ball (vel 4 5 6))", (t) => t.setBallVelocity([4, 5, 6])],
    ["(playMode penalty_shoot_left)", (t) => t.setPlayMode("penalty_shoot_left")],
    ["(kickOff Left)", (t) => t.kickOff("left")],
    ["(kickOff None)", (t) => t.kickOff()],
    ["(dropBall)", (t) => t.dropBall()],
    ["(time 12.5)", (t) => t.setTime(12.5)],
    ["(score (left 2) (right 0))", (t) => t.setScore(2, 0)],
    [`(select ${WHO})`, (t) => t.selectPlayer(SEVEN)],
    ["(select)", (t) => t.selectPlayer("next")],
    ["(select (unum -1))", (t) => t.selectPlayer("none")],
    [`(repos ${WHO})`, (t) => t.repositionPlayer(SEVEN)],
    ["(repos)", (t) => t.repositionPlayer("selected")],
    [`(kill ${WHO})`, (t) => t.killPlayer(SEVEN)],
    ["(kill)", (t) => t.killPlayer("selected")],
    ["(reqfullstate)", (t) => t.requestFullState()],
  ])("sends %s", async (text, act) => {
    expect(await commandsOf(act)).toEqual([text]);
  });

  it("keeps a second shift of one robot back until the first is read, and then sends the newest", async () => {
    const server = await startMockMonitor();
    const monitor = await RobocupMonitor.getMonitorInstance({ port: server.port });
    for (const x of [1, 2, 3]) monitor.trainer.movePlayer(SEVEN, [x, 0, 0]);
    await server.deliver(monitor, diffFrame());
    monitor.trainer.dropBall();
    server.send(diffFrame());
    await server.until(() => server.commands.length === 3);
    expect(server.commands).toEqual([`(agent ${WHO} (pos 1 0 0))`, "(dropBall)", `(agent ${WHO} (pos 3 0 0))`]);
  });

  it.each<[string, (trainer: Trainer) => void]>([
    ["position", (t) => t.moveBall([NaN, 0, 0])],
    ["position", (t) => t.moveBall([1] as never)],
    ["velocity", (t) => t.setBallVelocity([Infinity, 0, 0])],
    ["heading", (t) => t.movePlayer(SEVEN, [0, 0, 0], NaN)],
    ["player", (t) => t.movePlayer({ side: undefined, unum: undefined }, [0, 0, 0])],
    ["player", (t) => t.selectPlayer({ side: "left", unum: 12 })],
    ["player", (t) => t.killPlayer(undefined as never)],
    ["play mode", (t) => t.setPlayMode("playon")],
    ["play mode", (t) => t.setPlayMode("PlayOn)(dropBall")],
    ["side", (t) => t.kickOff("Left" as never)],
    ["game time", (t) => t.setTime(-1)],
    ["right score", (t) => t.setScore(0, 1.5)],
  ])("refuses a bad %s and sends nothing (%#)", async (name, act) => {
    const refusal = coded("INVALID_COMMAND", `Invalid ${name} for the trainer`);
    expect(await commandsOf((trainer) => expect(() => act(trainer)).toThrow(refusal))).toEqual([]);
  });
});
