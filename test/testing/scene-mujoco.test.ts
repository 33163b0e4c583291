import { Parser, Pose, WorldModel } from "pitchsight";
import { buildScene, buildSequence, simulateVision } from "pitchsight/testing";
import "pitchsight/testing/vitest";
import { describe, expect, it } from "vitest";
import { coded } from "../support/thrown.js";

const server = "mujoco";

describe.each(["T1", "K1"] as const)("a scene with a %s", (robotType) => {
  it("has the pose, the named landmarks, the other robots and the own feet", () => {
    const { data, truth } = buildScene({
      server,
      self: { robotType, side: "right", unum: 3, at: [-5, 1], heading: 180, head: { tilt: -48 } },
      ball: [-7, 1],
      players: [{ unum: 2, at: [-8, 2] }],
    });
    expect(data.issues).toEqual([]);
    expect([data.joints.hj2, data.gameState?.teamRight, data.lines]).toEqual([48, "Red", []]);
    expect(data.torsoPosition).toBeNearPosition(truth.global.self.torso, 0.002);
    expect(data.accelerometer).toBeNearPosition([0, 0, 9.81], 0.01);
    expect(truth.global.ball!.position.z).toBeCloseTo(0.11, 2);
    expect(data).toSee("g_lup", truth.seen.fixedObjects.get("g_lup"), 0.02);
    expect(data.ownBody).toMatchObject({ team: "Red", unum: 3 });
    expect(data.players.map(({ bodyParts }) => Object.keys(bodyParts))).toEqual([["head", "lfoot", "rfoot"]]);
  });

  it.each(["on-front", "on-back"] as const)("rests it on the ground %s", (posture) => {
    const { data } = buildScene({ server, self: { robotType, at: [0, 0], posture } });
    const { self } = new WorldModel({ server, robotType, teamName: "Blue" }).update(data);
    expect(self?.posture).toBe(posture === "on-front" ? "fallenFront" : "fallenBack");
    expect(self!.torso.position.z).toBeGreaterThan(0.03);
    expect(self!.torso.position.z).toBeLessThan(0.25);
  });

  it.each([
    { noise: false, metres: 0.02 },
    { noise: { seed: 1 }, metres: 0.25 },
  ] as const)("lets the world model follow ball and players with noise $noise", ({ noise, metres }) => {
    const frames = buildSequence({
      server,
      noise,
      duration: 1.6,
      self: (t) => ({ robotType, side: "right", unum: 3, at: [5 - t / 2, 0], heading: 180, head: { pan: 20 * t } }),
      ball: { at: [0, 0], velocity: [1, -1] },
      players: [
        { unum: 2, at: [-1, -2] },
        { side: "right", unum: 5, at: [0, -3] },
      ],
    });
    const world = new WorldModel({ server, robotType, teamName: "Red", unum: 3 });
    for (const { data } of frames) world.update(data);
    const truth = frames.at(-1)!.truth.team;
    expect(frames.filter(({ data }) => data.hasVision)).toHaveLength(41);
    expect(frames.map(({ data }) => data.jointSpeeds.hj1)).toEqual(frames.map(() => 20));
    expect(world.self?.head).toBeNearPosition(truth.self.head, 0.002);
    expect(world.ball).toBeNearPosition(truth.ball!.position, metres);
    expect(world.players.map(({ teammate, unum }) => [teammate, unum])).toEqual([
      [true, 5],
      [false, 2],
    ]);
    expect(world.players[1]).toBeNearPosition(truth.players[0]!.head, metres);
  });
});

it("cuts numbers toward zero and writes them in their shortest form", () => {
  const { message } = buildScene({
    server,
    time: 1.14,
    self: { at: [-1.2349, 2], joints: { hj1: 0.29, hj2: -0.009 } },
  });
  expect(message).toContain("(time (now 1.14))");
  expect(message).toContain("(p -1.234 2.0 0.673)");
  expect(message).toContain("(HJ (n q_hj1)(ax 0.29)(vx 0.0))(HJ (n q_hj2)(ax -0.0)");
  expect(simulateVision({ server, head: Pose.fromHeading([0, 30, 1], 90) })).toBe("(See )");
});

it("slows a rolling ball as the server does", () => {
  // Measured on the server: 0.69 m/s² at 1.9 m/s.
  const frames = buildSequence({
    server,
    duration: 0.4,
    self: { at: [-9, 0] },
    ball: { at: [0, 0], velocity: [2, 0] },
  });
  const [early, late] = [5, 20].map((k) => frames[k]!.truth.global.ball!.velocity.x);
  expect((early! - late!) / 0.3).toBeCloseTo(0.69, 1);
});

describe("noisy vision", () => {
  const scene = (seed: number) =>
    buildSequence({
      server,
      noise: { seed },
      duration: 0.08,
      self: (t) => ({ at: [0, 0], head: { pan: 500 * t, tilt: -50 } }),
      ball: [3, 0],
      players: [{ unum: 4, at: [2, 1] }],
    });

  it("is the same for one seed, and not for another", () => {
    expect(scene(1)[2]!.message).toBe(scene(1)[2]!.message);
    expect(scene(1)[2]!.message).not.toBe(scene(2)[2]!.message);
  });

  it("is one cycle old, names no landmark or team, and leaves out the own body", () => {
    const frames = scene(1);
    const { data, truth } = frames[2]!;
    const before = frames[1]!.truth.global;
    expect(truth.seen.ball).toBeNearPosition(before.self.head.toLocal(before.ball!.position), 0.05);
    expect(truth.seen.ball).not.toBeNearPosition(truth.global.self.head.toLocal(before.ball!.position), 0.3);
    expect(data).toSee("ball", truth.seen.ball, 0.15);
    expect([data.fixedObjects.size, data.ownBody, data.players.map(({ team }) => team)]).toEqual([0, undefined, ["1"]]);
    expect(data).toSee("L");
    expect(data).toSee({ team: "Red", unum: 4 });
    expect(data).not.toSee({ team: "Blue" });
  });

  it("puts the first team listed on the left, unless a side is given", () => {
    const teamsIn = (side?: "right") => {
      const players = [{ team: "Red", side, unum: 1, bodyParts: { head: [3, 0, 1] as const } }];
      const see = simulateVision({ server, head: Pose.fromHeading([0, 0, 1], 0), players, noise: { seed: 1 } });
      return new Parser({ server }).parse(see).players.map(({ team }) => team);
    };
    expect([teamsIn(), teamsIn("right")]).toEqual([["0"], ["1"]]);
  });
});

it("toSee reads this server's text, and takes any of several balls", () => {
  expect(buildScene({ server, self: { at: [0, 0] } }).message).toSee("g_rup");
  expect("(See (g_rup (pol 9 0 0)))").toSee("g_rup");
  expect("(See (B (pol 2 0 0))(L (pol 5 0 0))(B (pol 9 0 0)))").toSee("ball", [2, 0, 0]);
  expect("(See (L (pol 5 0 0)))").toSee("L", [5, 0, 0]);
});

it.each([
  [{ server, self: { at: [0, 0], robotType: 0 } }, 'self.robotType: expected one of "T1", "K1"'],
  [{ self: { at: [0, 0], robotType: "T1" } }, 'needs server: "mujoco"'],
  [
    { server, self: { at: [0, 0], head: { tilt: 30 } } },
    "self.head.tilt: 30° is past the joint's limits, -69.9° to 20.05°",
  ],
  [{ server, self: { at: [0, 0], robotType: "K1", joints: { tj1: 1 } } }, "K1 has no such joint"],
  [{ server, self: { at: [0, 0, 0.4] } }, "0.27 m under the ground"],
  [{ server: "mj", self: { at: [0, 0] } }, "server"],
])("refuses %j", (options, cause) => {
  expect(() => buildScene(options)).toThrow(coded("INVALID_SCENE", cause));
});
