import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { forwardKinematics, Vector3D } from "pitchsight";
import { MessageInterpreter, readMonitorLog } from "pitchsight/monitor";
import { describe, expect, it, onTestFinished } from "vitest";
import { BOOSTER_MODELS } from "../../src/servers/mujoco/robots.js";
import { CycleMatcher } from "../../src/monitor/link/cycle-matcher.js";
import { linesOf, scratchFolder } from "../support/files.js";
import { collect, RSMP, RSMP_PERCEPTS, RSMP_SERVER_LOG, rsmpFrames } from "./frames.js";
import { readPercept } from "./rsmp-percept.js";

const states = await collect(readMonitorLog(RSMP));
const lastFull = rsmpFrames.findLast((frame) => frame.includes(")full("))!;
const interpret = (...frames: string[]) => {
  const interpreter = new MessageInterpreter();
  return frames.map((frame) => interpreter.interpret(frame)).at(-1)!;
};

describe("the MuJoCo server's frames", () => {
  it("give the settings, the match and who is who", () => {
    expect(states.flatMap(({ issues, isStale }) => (isStale ? ["stale"] : issues))).toEqual([]);
    expect(states[0]!.gameState).toMatchObject({ playMode: "BeforeKickOff", teamLeft: undefined });
    const last = states.at(-1)!;
    expect(last).toMatchObject({
      serverTime: 1.56,
      environment: { fieldLength: 55, goalWidth: 3.66, goalDepth: 1, freeKickDistance: 5.5, cornerAreaRadius: 1 },
      gameState: { time: 1.14, playMode: "PlayOn", teamLeft: "Alpha", teamRight: "Beta", scoreLeft: 0 },
    });
    expect(last.getScene().getPlayers()).toMatchObject([
      { side: "left", teamName: "Alpha", unum: 3, robotType: "T1" },
      { side: "right", teamName: "Beta", unum: 5, robotType: "K1" },
    ]);
  });

  it.each([
    ["T1", 0, "Beta"],
    ["K1", 1, "Alpha"],
  ] as const)("agree with the %s's own senses in the same cycle", (type, index, opponent) => {
    const percepts = linesOf(RSMP_PERCEPTS[type]).map(readPercept);
    const model = BOOSTER_MODELS[type];
    const misses = { parts: [] as number[], degrees: [] as number[], seen: [] as number[] };
    const matcher = new CycleMatcher((now, state) => {
      // The teleports are over by then.
      if (now < 0.5) return;
      const percept = percepts.find((each) => each.now === now)!;
      const players = state.getScene().getPlayers();
      const [own, other] = [players[index]!, players[1 - index]!];
      expect(Object.keys(own.bodyParts!)).toHaveLength(model.links.length + 1);
      for (const [part, pose] of Object.entries(forwardKinematics(model, percept.joints, percept.torso))) {
        misses.parts.push(own.getBodyPart(part as "head")!.position.distanceTo(pose.position));
        misses.degrees.push(own.getBodyPart(part as "head")!.angleTo(pose as never));
      }
      for (const [seen, truth] of [
        [percept.seen("B"), state.getScene().ballLocation!],
        [percept.seen("l_ruf"), Vector3D.cartesian(27.5, 18, 0)],
        [percept.seen("head", opponent), other.head!.position],
        [percept.seen("lfoot", opponent), other.getBodyPart("lfoot")!.position],
      ]) {
        if (seen)
          misses.seen.push(own.head!.toParent(seen.plus(model.cameraOffset as never)).distanceTo(truth!) / seen.r);
      }
    });
    for (const state of states) matcher.addState(state);
    for (const { now } of percepts) matcher.addPercept({ time: now, gameState: undefined });

    expect(misses.parts.length).toBeGreaterThan(500);
    expect(Math.max(...misses.parts)).toBeLessThan(0.012);
    expect(Math.max(...misses.degrees)).toBeLessThan(1.2);
    expect(misses.seen.length).toBeGreaterThan(20);
    expect(Math.max(...misses.seen)).toBeLessThan(0.015);
  });

  it("keep a robot in one piece in the frame of its teleport", () => {
    const players = states.flatMap((state) => state.getScene().getPlayers());
    const reach = players.flatMap(({ torso, bodyParts }) =>
      Object.values(bodyParts!).map(({ position }) => position.distanceTo(torso!.position)),
    );
    expect(Math.max(...reach)).toBeLessThan(0.7);
    expect(players.some(({ torso }) => torso!.position.distanceTo(Vector3D.cartesian(-4, 2, 0.68)) < 1e-3)).toBe(true);
  });

  it("are the same in the server's log, and when typed over several lines", async () => {
    const final = async (path: string) => (await collect(readMonitorLog(path))).map((state) => JSON.stringify(state));
    expect((await final(RSMP_SERVER_LOG)).at(-1)).toEqual(JSON.stringify(states.at(-1)));
    const path = join(scratchFolder(onTestFinished), "typed.log");
    writeFileSync(path, lastFull.replaceAll(/\(\((?=gt|sg|gs|ge)|\(nd DSC|\(time/g, "\n  $&"));
    expect(await final(path)).toEqual([JSON.stringify(interpret(lastFull))]);
  });

  it("may have their components in any order, and fouls without an index", () => {
    const game = (fouls: string) => `((gs 1 0)(time 3)${fouls})`;
    const frame = (fouls: string) => `((RSMP 1 0)${game(fouls)}((new 1 0)x)((sg 1 0)full)((gt 1 0)4.00))`;
    const { gameState, serverTime } = interpret(frame("(foul 4 2 7)"), frame("(foul 10 1 2)"));
    expect(serverTime).toBe(4);
    expect(gameState.fouls).toEqual([
      { index: 1, type: "incapable", side: "right", unum: 7, time: 3 },
      { index: 2, type: "hand", side: "left", unum: 2, time: 3 },
    ]);
  });

  it("give only the torso of a robot that the SDK does not know", () => {
    const [player] = interpret(lastFull.replaceAll("models/T1/", "models/T9/")).getScene().getPlayers();
    expect(player).toMatchObject({ unum: 3, robotType: undefined, head: undefined, bodyParts: undefined });
    expect(player!.torso!.position.z).toBeCloseTo(0.67, 1);
  });

  it.each([
    ["is cut off", lastFull.slice(0, 5000)],
    ["has no scene", "((RSMP 1 0)((gs 1 0)(time 0)))"],
    ["has a later major version", lastFull.replace("RSMP 1", "RSMP 2")],
  ])("leave the state stale if one %s", (_, frame) => {
    expect(interpret(lastFull, frame)).toMatchObject({ isStale: true, issues: [{ kind: "invalid" }] });
  });
});
