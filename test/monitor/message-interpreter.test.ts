import fc from "fast-check";
import { naoModel, Vector3D } from "pitchsight";
import { MessageInterpreter, type SimulationState } from "pitchsight/monitor";
import { describe, expect, it, vi } from "vitest";
import { linesOf } from "../support/files.js";
import { holds } from "../support/properties.js";
import { ALL_SHIRTS, diffFrame, fullFrame, left, MATCH, right, rosterFrames, shirtOf } from "./frames.js";

function statesOf(...frames: string[]) {
  const interpreter = new MessageInterpreter();
  return frames.map((frame) => interpreter.interpret(frame));
}
const torsoX = (state: SimulationState) =>
  state
    .getScene()
    .getPlayers()
    .map(({ torso }) => torso?.position.x);
const kinds = ({ issues }: SimulationState) => issues.map(({ kind }) => kind);

describe("the scene", () => {
  const [match] = statesOf(...linesOf(MATCH));

  it("has the 22 players of a real match, with their types", () => {
    const players = match!.getScene().getPlayers();
    expect(players.map(shirtOf).sort()).toEqual([...ALL_SHIRTS].sort());
    const types = [1, 2, 5, 6, 9].map((unum) => match!.getScene().getPlayer("right", unum)?.robotType);
    expect(types).toEqual([0, 1, 2, 3, 4]);
  });

  it("names every body part so that it meets its parent at their joint, in the SDK's axes", () => {
    for (const player of match!.getScene().getPlayers()) {
      const { links } = naoModel(player.robotType!);
      expect(Object.keys(player.bodyParts!)).toHaveLength(links.length + 1);
      expect(player.getBodyPart("ltoe") !== undefined).toBe(player.robotType === 4);
      for (const { part, parent, translation, anchor } of links) {
        const hinge = player.getBodyPart(parent)!.toParent(translation.plus(anchor));
        expect(player.getBodyPart(part)!.toParent(anchor).distanceTo(hinge), part).toBeLessThan(0.01);
      }
    }
  });

  it("moves what a diff moves, and leaves earlier states as they were", () => {
    const [first, second] = statesOf(
      fullFrame([left(1, { at: [1, 0, 0.4] }), right(1, { at: [2, 0, 0.4] })]),
      diffFrame([{}, { at: [5, 0, 0.4], heading: -135 }], { ball: [3, -4, 0.5] }),
    );
    expect([torsoX(second!), torsoX(first!)]).toEqual([
      [1, 5],
      [1, 2],
    ]);
    expect(second!.getScene().getPlayers()[1]!.head!.heading).toBeCloseTo(-135);
    expect(second!.getScene().ballLocation).toEqual(Vector3D.cartesian(3, -4, 0.5));
    expect(first!.getScene().ballLocation!.x).toBe(0);
    expect([first!.isFull, second!.isFull]).toEqual([true, false]);
    expect(() => Object.assign(first!.gameState, { time: 9 })).toThrow(TypeError);
  });

  it("multiplies a part's matrix by its robot's", () => {
    const turned = "(nd TRF (SLT 0 1 0 0 -1 0 0 0 0 0 1 0 10 0 0 1)";
    const frame = fullFrame([left(1, { at: [1, 0, 0.4] })]).replace(/\(nd TRF \(SLT[^)]*\)(?=\(nd TRF)/, turned);
    const { torso } = statesOf(frame)[0]!.getScene().getPlayers()[0]!;
    expect(torso!.position.distanceTo(Vector3D.cartesian(10, 1, 0.4))).toBeLessThan(1e-9);
    expect(torso!.heading).toBeCloseTo(90);
  });

  it("may be empty", () => {
    for (const state of statesOf("((time 0))(RSG 0 1)()", "((time 1))(RDS 0 1)()")) {
      expect(state).toMatchObject({ isStale: false, issues: [] });
      expect([state.getScene().ballLocation, state.getScene().getPlayers()]).toEqual([undefined, []]);
    }
  });

  it("loses only the robot with nan in a matrix, until that matrix is sent again", () => {
    const states = statesOf(
      fullFrame([left(1), right(2)]),
      diffFrame([{ at: [1, 0, 0] }, { at: ["nan", 0, 0] }]),
      diffFrame([{}, {}], { ball: ["-nan", 0, 0] }),
      diffFrame([{}, { at: [2, 0, 0] }]),
    );
    expect(states.slice(1).map(torsoX)).toEqual([
      [1, undefined],
      [1, undefined],
      [1, 2],
    ]);
    expect(states[1]).toMatchObject({ isStale: false, issues: [{ message: expect.stringContaining("right 2") }] });
    expect(states[2]!.issues).toEqual([{ kind: "unknown-pose", message: expect.stringContaining("the ball") }]);
    expect(states[2]!.getScene().ballLocation).toBeUndefined();
  });
});

describe("a frame that does not fit", () => {
  const moved = diffFrame([{ at: [9, 0, 0] }]);

  it.each([
    ["another robot", diffFrame([{ at: [9, 0, 0] }, {}]), "misfit"],
    ["as many nodes in another shape", moved.replace(/\(nd StaticMesh\)\)\)\)$/, ")(nd)))"), "misfit"],
    ["a matrix for a mesh", moved.replace(/StaticMesh(?=\)+$)/, `(SLT ${"1 ".repeat(16)})`), "misfit"],
    ["no end", moved.slice(0, -3), "invalid"],
    ["lists nested too deep", "(".repeat(100), "invalid"],
  ])("is not applied if it has %s, nor are diffs until the next full frame", (_, frame, kind) => {
    const states = statesOf(fullFrame([left(1)]), frame, moved, fullFrame([left(1, { at: [3, 0, 0] })]), moved);
    expect(states.map(({ isStale }) => isStale)).toEqual([false, true, true, false, false]);
    expect(states.flatMap(torsoX)).toEqual([0, 0, 0, 3, 9]);
    expect(states.flatMap(kinds)).toEqual([kind]);
  });

  it("still gives its header, which is sent only once", () => {
    const [, state] = statesOf(fullFrame(), diffFrame([{}], { header: "(time 4)(score_left 1)" }));
    expect(state).toMatchObject({ isStale: true, gameState: { time: 4, scoreLeft: 1 } });
  });

  it("never throws and never gives a pose that is not finite, however a real frame is damaged", () => {
    const frames = rosterFrames.slice(17, 19);
    const junk = fc.constantFrom("(", ")", "()", " nan ", "(nd)", "(SLT)", "(load)", "e", " ", "");
    holds(
      fc.property(fc.nat(1), fc.nat(), fc.nat(40), junk, (which, place, length, text) => {
        const damaged = frames.map((frame, k) => {
          const at = place % frame.length;
          return k === which ? frame.slice(0, at) + text + frame.slice(at + length) : frame;
        });
        const players = statesOf(...damaged).flatMap((state) => state.getScene().getPlayers());
        return players.every(({ head }) => !head || Number.isFinite(head.position.r + head.heading));
      }),
    );
  });
});

describe("a ball without the usual mesh", () => {
  const sphere = (x: number) =>
    `(nd TRF (SLT 1 0 0 0 0 1 0 0 0 0 1 0 ${x} 0 0 1)(nd SMN (load StdUnitSphere)(sMat matOrange)))`;

  it("is the only plain sphere", () => {
    const [state] = statesOf(`()(RSG 0 1)(${sphere(2)})`);
    expect([state!.getScene().ballLocation!.x, state!.issues]).toEqual([2, []]);
  });

  it("is reported as unknown among several", () => {
    const [state] = statesOf(`()(RSG 0 1)(${sphere(2)}${sphere(3)})`);
    expect([state!.getScene().ballLocation, kinds(state!)]).toEqual([undefined, ["unknown-pose"]]);
  });
});

describe("the game state", () => {
  it("keeps what is sent only on change, and takes play modes from the server's own list", () => {
    const [, second, third] = statesOf(
      fullFrame([], { header: "(time 0)(team_left A)(half 1)(score_left 0)(score_right 0)(play_mode 0)" }),
      diffFrame([], { header: "(time 1)(team_right B)(score_right 1)(play_mode 2)(pass_mode_score_wait_left 9.5)" }),
      diffFrame([], { header: "(time 2)" }),
    ).map(({ gameState }) => gameState);
    expect(second).toMatchObject({ passModeScoreWaitLeft: 9.5, passModeScoreWaitRight: 0 });
    expect(third).toEqual({ ...second, time: 2, passModeScoreWaitLeft: 0 });
    expect(third).toMatchObject({ teamLeft: "A", teamRight: "B", scoreRight: 1, playMode: "penalty_shoot_left" });
  });

  it("collects each foul once", () => {
    const states = statesOf(
      fullFrame([], { header: "(foul 1 6 2 7)(time 3)" }),
      diffFrame([], { header: "(time 4)(foul 1 6 2 7)(foul 2 99 1 11)" }),
      diffFrame(),
    );
    expect(states[0]!.gameState.fouls).toHaveLength(1);
    expect(states[2]!.gameState.fouls).toEqual([
      { index: 1, type: "charging", side: "right", unum: 7, time: 3 },
      { index: 2, type: "unknown", side: "left", unum: 11, time: 4 },
    ]);
  });

  it("takes a foul that is called anew in every cycle for one, and a later one for another", () => {
    const held = Array.from({ length: 13 }, (_, k) => `(time 1)(foul ${2 * k + 1} 4 1 5)(foul ${2 * k + 2} 4 1 5)`);
    const headers = [...held, "(time 2)", "(time 3)", "(time 4)(foul 27 4 1 5)(foul 28 4 2 5)"];
    const states = statesOf(fullFrame(), ...headers.map((header) => diffFrame([], { header })));
    expect(states.at(-1)!.gameState.fouls.map(({ index }) => index)).toEqual([1, 27, 28]);
  });

  it("keeps the latest 1000 fouls", () => {
    const header = Array.from({ length: 1200 }, (_, index) => `(foul ${index} 0 1 ${index})`).join("");
    const { fouls } = statesOf(fullFrame([], { header }))[0]!.gameState;
    expect([fouls.length, fouls.at(-1)!.index]).toEqual([1000, 1199]);
  });
});

describe("observers", () => {
  it("get every state until they are removed", () => {
    const interpreter = new MessageInterpreter();
    const observer = vi.fn();
    interpreter.getSimulationState().addObserver(observer);
    const states = [fullFrame(), diffFrame()].map((frame) => interpreter.interpret(frame));
    states[1]!.removeObserver(observer);
    interpreter.interpret(diffFrame());
    expect(observer).toHaveBeenCalledTimes(2);
    states.forEach((state, k) => expect(observer.mock.calls[k]![0]).toBe(state));
  });

  it("go on when one throws or rejects, and the next state tells of it", async () => {
    const interpreter = new MessageInterpreter();
    const [cause, last] = [new Error("boom"), vi.fn()];
    const thrower = () => {
      throw cause;
    };
    for (const observer of [thrower, async () => thrower(), last])
      interpreter.getSimulationState().addObserver(observer);
    await Promise.resolve(interpreter.interpret(fullFrame()));
    expect(last).toHaveBeenCalledTimes(1);
    const issue = { kind: "observer", message: 'An observer threw "boom".', cause };
    expect(interpreter.interpret(diffFrame()).issues).toEqual([issue, issue]);
  });
});
