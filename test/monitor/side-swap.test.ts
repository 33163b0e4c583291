import { Agent, Vector3D } from "pitchsight";
import { MeasurableInformation, MessageInterpreter } from "pitchsight/monitor";
import { describe, expect, it, onTestFinished } from "vitest";
import { startMockServer } from "../support/mock-server.js";
import { diffFrame, fullFrame, left, right, type Robot, startMockMonitor } from "./frames.js";

const firstHalf = (...robots: Robot[]) => fullFrame(robots, { header: "(half 1)(team_left Alpha)(team_right Beta)" });
const swapped = (...robots: Robot[]) => fullFrame(robots, { header: "(half 2)(team_left Beta)(team_right Alpha)" });

function rosterAfter(...frames: string[]) {
  const interpreter = new MessageInterpreter();
  for (const frame of frames) interpreter.interpret(frame);
  const players = interpreter.getSimulationState().getScene().getPlayers();
  return players.map(({ teamName, side, unum }) => `${teamName} ${unum} ${side}`);
}

describe("after a side swap", () => {
  it("robots keep their teams, though their shirts stay and a newcomer's is that of an opponent", () => {
    const frames = [firstHalf(left(1), right(1), left(2)), swapped(left(1), right(1), left(2))];
    expect(rosterAfter(...frames)).toEqual(["Alpha 1 right", "Beta 1 left", "Alpha 2 right"]);
    expect(rosterAfter(...frames, swapped(right(1), left(2), left(2)))).toEqual([
      ...["Beta 1 left", "Alpha 2 right", "Beta 2 left"],
    ]);
  });

  it("a lone team leaves its old side empty", () => {
    const interpreter = new MessageInterpreter();
    interpreter.interpret(fullFrame([left(1)], { header: "(team_left Alpha)" }));
    const state = interpreter.interpret(fullFrame([left(1)], { header: "(half 2)(team_right Alpha)" }));
    expect(state.gameState).toMatchObject({ teamLeft: undefined, teamRight: "Alpha" });
    expect(state.getScene().getPlayer("right", 1)).toBeDefined();
  });

  it("a monitor that came later learns of it from a shirt that is worn twice", () => {
    expect(rosterAfter(swapped(left(7), right(1)), swapped(left(7), right(1), left(7)))).toEqual([
      ...["Alpha 7 right", "Beta 1 left", "Beta 7 left"],
    ]);
  });

  it("a monitor that came later learns of it from a kick-off, the goalkeepers or a team that is alone", () => {
    const at = (x: number) => ({ at: [x, 1, 0.4] });
    const inMode = (mode: number, ...robots: Robot[]) =>
      fullFrame(robots, { header: `(half 2)(team_left Beta)(team_right Alpha)(play_mode ${mode})` });
    const [paused, playing] = [0, 1];
    const roster = ["Alpha 1 right", "Beta 1 left", "Beta 3 left"];
    expect(rosterAfter(inMode(paused, left(1, at(3)), right(1, at(-3)), left(3, at(-5))))).toEqual(roster);
    expect(rosterAfter(inMode(playing, left(1, at(14)), right(1, at(-14)), right(3, at(5))))).toEqual(roster);
    expect(rosterAfter(fullFrame([left(1)], { header: "(half 2)(team_right Alpha)" }))).toEqual(["Alpha 1 right"]);

    const attack = inMode(playing, left(1, at(-14)), right(1, at(14)), left(3, at(12)));
    expect(rosterAfter(attack)).toEqual(["Beta 1 left", "Alpha 1 right", "Beta 3 left"]);
    const [play, pause] = [inMode(playing, left(4, at(-5))), diffFrame([at(2.5)], { header: "(play_mode 0)" })];
    expect(rosterAfter(play, pause, pause, pause)).toEqual(["Alpha 4 right"]);
    // An attacker that the referee has yet to send back shows no swap.
    expect(rosterAfter(inMode(playing, left(4, at(2.5))), pause)).toEqual(["Beta 4 left"]);
  });

  it("the link, the true pose, the trainer and measurements follow the agent", async () => {
    const robots = [right(1), left(1, { at: [3, -4, 0.4] })];
    const [agents, server] = [await startMockServer({ mode: "sync" }), await startMockMonitor(firstHalf(...robots))];
    const agent = await Agent.connect({ teamName: "Alpha", port: agents.port, monitor: { port: server.port } });
    onTestFinished(() => agent.close());
    await server.deliver(agent.monitor, swapped(...robots));

    expect([agent.getSceneGraphPlayer(), agent.player!.side]).toEqual([1, "right"]);
    expect(agent.truePose!.torso.position).toEqual(Vector3D.cartesian(-3, 4, 0.4));
    expect(new MeasurableInformation(agent.monitor.getSimulationState(), agent).position!.x).toBe(3);
    agent.monitor.trainer.movePlayer(agent, [1, 2, 0.4]);
    await server.until(() => server.commands.length > 0);
    expect(server.commands).toEqual(["(agent (unum 1) (team Right) (pos 1 2 0.4))"]);
  });
});
