import { describe, expect, it } from "vitest";
import { Field, MUJOCO_LANDMARKS, parsedDataFromJSON, Parser, Vector3D } from "../../src/index.js";
import { BUNDLED_MATCH, fixture, messagesOf } from "../support/files.js";
import { coded } from "../support/thrown.js";

// Real percepts: left 7 looks at its own feet, then has no See, and then another robot has noisy vision.
const [exact, blind, noisy] = messagesOf(fixture("mujoco/percepts.msgs")) as [string, string, string];
const parser = new Parser({ server: "mujoco" });
const numbersAfter = (text: string, start: string) =>
  text
    .slice(text.indexOf(start) + start.length)
    .split(")")[0]!
    .trim()
    .split(" ")
    .map((word) => Number(word) + 0);
const polar = (point?: Vector3D) => [point?.r, point?.phi, point?.theta];

describe("a percept of the MuJoCo server", () => {
  it("gives the body's sensors in the wire's own axes, and joints under their common names", () => {
    const data = parser.parse(blind);
    expect(data.issues).toEqual([]);
    expect(data.gyroscope?.toArray()).toEqual(numbersAfter(blind, "(rt "));
    expect(data.accelerometer?.toArray()).toEqual(numbersAfter(blind, "(a "));
    expect(data.torsoPosition?.toArray()).toEqual(numbersAfter(blind, "(p "));
    expect(data.torsoOrientation).toEqual(numbersAfter(blind, "(q "));
    expect(Math.hypot(...data.torsoPose!.orientation)).toBeCloseTo(1, 12);
    const joints = [...blind.matchAll(/\(n q_(\w+)\)\(ax (\S+)\)\(vx (\S+?)\)/g)];
    expect(joints).toHaveLength(23);
    expect(data.joints).toEqual(Object.fromEntries(joints.map(([, name, angle]) => [name, Number(angle) + 0])));
    expect(data.jointSpeeds).toEqual(Object.fromEntries(joints.map(([, name, , speed]) => [name, Number(speed) + 0])));
    expect(data.gameState).toMatchObject({ teamLeft: "Alpha", teamRight: "Beta" });
  });

  it("names its landmarks, which lie where the field has them", () => {
    const { fixedObjects, issues } = parser.parse(exact);
    const { landmarks, lines } = Field.from({}, "mujoco");
    const seen = [...fixedObjects];
    expect([issues, lines]).toEqual([[], []]);
    expect(seen.length).toBe(exact.match(/\([ltxpg]_/g)!.length);
    for (const [name, point] of seen) {
      const [otherName, other] = seen[0]!;
      expect(point.distanceTo(other)).toBeCloseTo(landmarks[name].distanceTo(landmarks[otherName]), 1);
    }
    expect(Object.keys(landmarks)).toEqual([...MUJOCO_LANDMARKS]);
  });

  it("keeps the robot's own feet apart from the players, but not another robot's", () => {
    const data = parser.parse(exact);
    expect(data.ownBody).toMatchObject({ team: "Alpha", unum: 7 });
    expect(data.players.filter(({ team, unum }) => team === "Alpha" && unum === 7)).toEqual([]);
    const stranger = parser.parse(exact.replace(/(\(id 7\)\([lr]foot \(pol) \S+/, "$1 0.9"));
    expect([stranger.ownBody, stranger.players.length]).toEqual([undefined, data.players.length + 1]);
  });

  it("with noisy vision lists anonymous landmarks, penalty spots among them, and every ball", () => {
    const data = parser.parse(noisy);
    const expected = [...noisy.matchAll(/\(([LTXGP]) \(pol ([^)]*)/g)];
    expect(data.issues).toEqual([]);
    expect(data.anonymousLandmarks.map(({ kind, position }) => [kind, ...polar(position)])).toEqual(
      expected.map(([, kind, values]) => [kind, ...numbersAfter(values!, "")]),
    );
    expect([data.ballCandidates.length, data.lines.length, data.fixedObjects.size]).toEqual([2, 0, 0]);
    expect(new Set(data.players.map(({ team }) => team))).toEqual(new Set(["0", "1"]));
  });

  it("gives speech as bytes and as text, and drops only a damaged message", () => {
    const { heard, issues } = parser.parse("(GS (t 3.5))(MIC hear (-35 aGk=)(120 /wA=)(7 )(9 %%%))");
    expect(heard).toEqual([
      { time: 3.5, direction: -35, message: "hi", bytes: Uint8Array.of(104, 105) },
      { time: 3.5, direction: 120, message: "\ufffd\0", bytes: Uint8Array.of(255, 0) },
    ]);
    expect(issues).toMatchObject([{ kind: "invalid", item: "MIC/hear" }]);
  });

  it.each([
    ["-0", [0]],
    ["12.5", [12.5]],
    ["-", []],
    ["1x", []],
    ["361", []],
  ])("reads the azimuth %s of speech as %j", (azimuth, directions) => {
    expect(parser.parse(`(MIC hear (${azimuth} aGk=))`).heard.map(({ direction }) => direction)).toEqual(directions);
  });

  it("takes a fork's extra joint values, and drops a pose that is none", () => {
    const data = parser.parse(
      "(HJ (n q_hj1)(ax 1.5)(vx 2.0)(tau 0.3))(quat (n torso_quat) (q 0 0 0 0))(HJ (n q_hj2)(ax nan)(vx 0))",
    );
    expect([data.joints, data.jointSpeeds, data.torsoOrientation]).toEqual([{ hj1: 1.5 }, { hj1: 2 }, undefined]);
    expect(data.issues.map(({ item }) => item)).toEqual(["quat/torso_quat", "HJ/q_hj2"]);
  });

  it.each([exact, noisy])("survives JSON", (message) => {
    const data = parser.parse(message);
    expect(parsedDataFromJSON(JSON.parse(JSON.stringify(data)))).toEqual(data);
  });
});

describe("the other server's percept", () => {
  it.each([
    ["simspark", blind, 'server: "mujoco"'],
    ["simspark", "(GYR (n torso_gyro) (rt 1 2 3))", 'server: "mujoco"'],
    ["mujoco", messagesOf(BUNDLED_MATCH)[0]!, 'server: "simspark"'],
  ] as const)("is not read as %s, and names the right one", (server, message, advice) => {
    const data = new Parser({ server }).parse(message);
    expect(data.gyroscope).toBeUndefined();
    expect(data.issues).toEqual([{ kind: "other-server", item: "message", message: expect.stringContaining(advice) }]);
  });

  it("has a pitch of its own", () => {
    expect(() => Field.from(Field.from(), "mujoco")).toThrow(coded("INVALID_OPTIONS", 'server "simspark"'));
    expect(() => Field.from({ goalAreaLength: 4 })).toThrow(coded("INVALID_OPTIONS", "goalAreaLength"));
  });
});
