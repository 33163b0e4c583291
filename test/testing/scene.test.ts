import { BALL } from "../../src/servers/simspark/ball.js";
import { buildScene, buildSequence, simulateVision } from "pitchsight/testing";
import "pitchsight/testing/vitest";
import { describe, expect, it } from "vitest";
import { fixture, messagesOf } from "../support/files.js";
import { coded } from "../support/thrown.js";
import { deadReckoningError } from "./dead-reckoning.js";

const self = { at: [-3, 0] };

describe("a scene", () => {
  it("tells the agent who it is, and what it sees and feels", () => {
    const { data, truth } = buildScene({
      self: { unum: 7, at: [1, 2], heading: 60, head: { pan: 30, tilt: -20 } },
      ball: [1, 5],
      time: 12,
    });
    expect(data).toMatchObject({ time: 12, gameState: { unum: 7, side: "left", playMode: "PlayOn" }, issues: [] });
    expect([data.joints.hj1, data.joints.hj2]).toEqual([30, -20]);
    expect(truth.global.self.head.heading).toBeNearAngle(90, 1e-9);
    expect(data).toSee("ball", truth.seen.ball, 0.006);
    expect(truth.global.self.head.toParent(data.ball)).toBeNearPosition([1, 5, BALL.restingHeight], 0.006);
    expect(data.accelerometer.toArray()).toEqual([0, 0, 9.81]);
    // A real robot at rest reads (c -0.00 -0.01 -0.01) (f -0.00 0.05 22.58).
    expect(data.forces.rf.force).toBeNearPosition([0.05, 0, 22.58], 0.1);
    expect(data.forces.rf.point.toArray()).toEqual([-0.01, 0, -0.01]);
  });

  it.each([
    ["left-6-type3", 3, /FRP \(n [rl]f\)/g, 2],
    ["right-9-type4", 4, /FRP \(n [rl]f1?\)/g, 4],
  ])("has the perceptors of the real %s, in the same order and spacing", (name, robotType, contacts, count) => {
    const shapeOf = (message) => message.replace(/\(See.*?(?=\(HJ)|-?\d+\.\d\d\b|\(unum.*?\) \(team.*?\) /g, "");
    const real = messagesOf(fixture(`conformance/${name}.msgs.gz`)).find(
      (message) => message.match(contacts)?.length === count && message.includes("(sl 0) (sr 0)"),
    );
    const playMode = /\(pm (\w+)/.exec(real)[1];
    expect(shapeOf(buildScene({ self: { ...self, robotType }, playMode }).message)).toBe(shapeOf(real));
  });

  it("gives the truth in the team frame too", () => {
    const { truth, data } = buildScene({
      self: { side: "right", at: [5, 1], heading: 180 },
      ball: { at: [2, 1], velocity: [1, 0] },
      players: [{ unum: 4, at: [0, 1] }],
      teamNames: { left: "Them" },
    });
    expect(truth.team.self.torso).toBeNearPosition([-5, -1, 0.385], 1e-9);
    expect(truth.team.self.torso.heading).toBeNearAngle(0, 1e-9);
    expect(truth.team.ball.velocity).toBeNearPosition([-1, 0, 0], 1e-9);
    expect(truth.team.players[0]).toMatchObject({ side: "left", team: "Them", unum: 4 });
    expect(truth.team.players[0].bodyParts.head).toBeNearPosition([0, -1, 0.54], 1e-9);
    expect(data).toSee({ team: "Them", unum: 4, part: "lfoot" });
  });

  it.each([
    ["on-front", 0.155],
    ["on-back", -0.155],
  ])("lays a robot %s with all parts just over the ground", (posture, headOffset) => {
    const [{ bodyParts }] = buildScene({ self, players: [{ at: [2, 0], posture }] }).truth.global.players;
    expect(bodyParts.head).toBeNearPosition([2 + headOffset, 0, 0.065], 1e-9);
    for (const { z } of Object.values(bodyParts)) expect(Math.abs(z - 0.05)).toBeLessThan(0.045);
  });

  it("rests a robot on its lower foot, which then carries it all", () => {
    const { data, truth } = buildScene({ self: { ...self, joints: { llj3: 40, llj4: -80, llj5: 40 } } });
    expect(truth.global.self.bodyParts.rfoot.z).toBeCloseTo(0.01, 9);
    expect(Object.keys(data.forces)).toEqual(["rf"]);
    expect(data.forces.rf.force.z).toBeCloseTo(4.6071 * 9.81, 1);
  });

  it("says which line ends are real, line by line", () => {
    const { data, truth } = buildScene({ self: { at: [12, 1], heading: 20, head: { tilt: -45 } }, noise: { seed: 3 } });
    expect(truth.seen.lines).toHaveLength(data.lines.length);
    expect(new Set(truth.seen.lines.map((line) => line.isRealEnd1))).toEqual(new Set([true, false]));
    truth.seen.lines.forEach(({ position1, isRealEnd1, fieldLine }, k) => {
      expect(data.lines[k].position1).toBeNearPosition(position1, 0.01 * position1.r + 0.02);
      expect(truth.global.self.head.toParent(position1).distanceTo(fieldLine.start) < 1e-9).toBe(isRealEnd1);
    });
  });

  it("has the See that simulateVision makes of its truth", () => {
    const noise = { seed: 5 };
    const { message, truth } = buildScene({ self, ball: [0, 0], players: [{ at: [1, 1] }], noise });
    const { self: me, ball, players } = truth.global;
    expect(message).toContain(simulateVision({ head: me.head, ball: ball.position, players: [me, ...players], noise }));
  });

  it.each([
    [{}, "self:"],
    [{ self: { at: [NaN, 0] } }, "self.at:"],
    [{ self: { ...self, heading: Infinity } }, "self.heading:"],
    [{ self: { ...self, head: { tilt: -46 } } }, "self.head.tilt: -46° is past the joint's limits, -45° to 45°"],
    [{ self: { ...self, head: { pan: 1 }, joints: { hj1: 2 } } }, "self.head.pan: is also given as joints.hj1"],
    [{ self, players: [{ at: [0, 0], joints: { rlj4: 5 } }] }, "players.0.joints.rlj4:"],
    [{ self: { ...self, joints: { llj7: 0 } } }, "self.joints.llj7: robot type 0 has no such joint"],
    [{ self, players: [{ side: "left", at: [1, 1] }] }, "players.0: left 1 is in the scene twice"],
    [{ self, players: [{ at: [1, 1] }, { at: [2, 2] }] }, "players.1: right 1 is in the scene twice"],
    [{ self: { at: [1, 2, 0] } }, "self.at: is the torso's centre, and puts the robot 0.39 m under the ground"],
    [{ self, players: [{ at: [1, 2, 0.2] }] }, "players.0.at: is the torso's centre"],
    [{ self, ball: [0, 0, -1] }, "ball.at: is under the ground"],
    [{ self, ball: { at: [0, 0], velocity: [NaN, 0] } }, "ball.velocity:"],
    [{ self, teamNames: { left: "Red" } }, "teamNames:"],
    [{ self, duration: 1 }, '"duration"'],
  ])("names the field of an impossible scene: %#", (options, text) => {
    expect(() => buildScene(options)).toThrow(coded("INVALID_SCENE", text));
  });
});

describe("a sequence", () => {
  it.each([2, 3])("has a percept each cycle, a See every %i and the notice once", (visionPeriod) => {
    const all = buildSequence({ self, duration: 0.12, time: 5, visionPeriod }).map(({ data }) => data);
    expect(all.map(({ time }) => time)).toEqual([5, 5.02, 5.04, 5.06, 5.08, 5.1, 5.12]);
    expect(all.map(({ hasVision }) => hasVision)).toEqual(all.map((_, k) => k % visionPeriod === 0));
    expect(all.filter(({ gameState }) => gameState.side)).toEqual([all[0]]);
  });

  it("has a gyroscope and an accelerometer that integrate to the true motion", () => {
    const frames = buildSequence({
      duration: 1,
      self: (t) => ({
        at: [Math.sin(3 * t), t * t, 0.5 + 0.02 * Math.sin(20 * t)],
        heading: 170 + 200 * t,
        pitch: 20 * Math.sin(9 * t),
        roll: 10 * Math.cos(13 * t),
      }),
    });
    const { metres, degrees } = deadReckoningError(
      frames.map(({ data }) => data),
      frames.map(({ truth }) => truth.global.self.torso),
    );
    expect(metres).toBeLessThan(0.002);
    expect(degrees).toBeLessThan(0.005);
  });

  it("starts a steady motion with no jolt, and does not feel a teleport", () => {
    const walk = buildSequence({ duration: 0.1, self: (t) => ({ at: [t, 0] }) });
    const jump = buildSequence({ duration: 0.1, self: (t) => (t < 0.04 ? self : { at: [4, 4], heading: 90 }) });
    for (const { data } of [...walk, ...jump]) {
      expect([...data.gyroscope.toArray(), ...data.accelerometer.toArray()]).toEqual([0, 0, 0, 0, 0, 9.81]);
    }
  });

  it("rolls a ball that is given once, and lets a function move or hide it", () => {
    const rolled = buildSequence({ self, duration: 1, ball: { at: [0, 0], velocity: [2, 0] } }).at(-1).truth.global;
    expect(rolled.ball.velocity.x).toBeCloseTo(2 * Math.exp(-BALL.rollingDrag), 2);
    const moved = buildSequence({ self, duration: 0.06, ball: (t) => (t < 0.06 ? [0, 3 * t] : undefined) });
    expect(moved[0].truth.global.ball.velocity).toBeNearPosition([0, 3, 0], 1e-9);
    expect(moved[3].data).not.toSee("ball");
  });

  it("keeps one calibration offset while the noise moves on", () => {
    const offsets = [1, 2, 3].map((seed) => {
      const frames = buildSequence({ self, duration: 4, visionPeriod: 1, ball: [-2.5, 0, 0.54], noise: { seed } });
      const errors = frames.map(({ data, truth }) => {
        const arm = (view) => view.players[0].bodyParts.rlowerarm;
        return arm(data).phi - arm(truth.seen).phi;
      });
      const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;
      expect(new Set(errors).size).toBeGreaterThan(30);
      expect(Math.abs(mean(errors.slice(0, 100)) - mean(errors.slice(100)))).toBeLessThan(0.08);
      return mean(errors);
    });
    expect(Math.max(...offsets) - Math.min(...offsets)).toBeGreaterThan(0.3);
  });

  it.each([
    [{ duration: 1, self: (t) => ({ ...self, head: { pan: 200 * t } }) }, "scene at 0.62 s. self.head.pan:"],
    [{ duration: 1, self: (t) => ({ ...self, unum: t > 0 ? 2 : 1 }) }, "self.unum: cannot change"],
    [{ duration: 121, self }, "duration:"],
  ])("names the time and field of an impossible sequence: %#", (options, text) => {
    expect(() => buildSequence(options)).toThrow(coded("INVALID_SCENE", text));
  });
});
