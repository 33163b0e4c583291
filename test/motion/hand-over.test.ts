import { robotModel, Vector3D } from "pitchsight";
import { Gait, gaitParameters, Motion } from "pitchsight/motion";
import { describe, expect, it, vi } from "vitest";
import { coded } from "../support/thrown.js";
import { puppet } from "./puppet.js";

const NO_SLIP = { strideGain: 1, sag: 0, levelling: 0, attitudeGain: 0, sway: 0 };

function walking(forward = 0.4) {
  const agent = puppet(robotModel(0));
  const motion = new Motion(agent, { gait: { ...gaitParameters(0), ...NO_SLIP } });
  agent.play(3, () => motion.walk({ forward }));
  return { agent, motion };
}

/** How far the robot goes while `act` is called. */
function wayOf(agent, seconds, act) {
  const before = agent.world.self.torso.position;
  agent.play(seconds, act);
  return agent.world.self.torso.position.distanceTo(before);
}

const spy = (fields = {}) => ({ start: vi.fn(), stop: vi.fn(), step: vi.fn(() => "running"), ...fields });

describe("a running skill", () => {
  it("keeps the body and its goal while it says so, and is told when it loses them", () => {
    const { agent, motion } = walking();
    const skill = spy({ isInterruptible: false, startsAtSpeed: true });
    const other = spy();
    motion.run(skill, "goal");
    expect([motion.stand(), motion.walkTo([0, 0]), motion.run(other)]).toEqual(["running", "running", "running"]);
    expect(skill.step.mock.calls).toEqual(Array(4).fill(["goal"]));
    expect([skill.stop.mock.calls, other.step.mock.calls]).toEqual([[], []]);
    skill.isInterruptible = true;
    agent.play(0.1, () => motion.run(other));
    expect([skill.stop.mock.calls.length, other.step.mock.calls.length]).toEqual([1, 5]);
  });

  it.each([
    [{ haltGoal: "rest" }, "go", "rest"],
    [{}, { forward: 1 }, { forward: 0, left: 0, turn: 0 }],
  ])("with %j and the goal %j is brought to rest before it hands over", (fields, goal, haltGoal) => {
    const { agent, motion } = walking();
    const skill = spy({ ...fields, startsAtSpeed: true });
    agent.play(0.1, () => motion.run(skill, goal));
    agent.play(1, () => ((agent.world.body.angularVelocity = Vector3D.cartesian(0, 200, 0)), motion.stand()));
    expect(skill.step).toHaveBeenCalledTimes(55);
    expect(skill.step).toHaveBeenLastCalledWith(haltGoal);
    agent.play(0.1, () => motion.stand());
    expect(skill.stop).toHaveBeenCalledOnce();
  });
});

describe("a skill that is asked for in full stride", () => {
  const reach = (agent, fields) => ({ step: () => (agent.setJointTargets({ llj4: -5 }), "running"), ...fields });

  it("starts once the walk has halted, and moves no joint before", () => {
    const { agent, motion } = walking();
    const skill = reach(agent);
    const way = wayOf(agent, 3, () => (motion.run(skill), agent.commands.llj4.angle === -5 ? "done" : "running"));
    expect(way).toBeGreaterThan(0.02);
    expect(agent.commands.llj4.angle).toBe(-5);
  });

  it("starts at once if it says that it can", () => {
    const { agent, motion } = walking();
    motion.run(reach(agent, { startsAtSpeed: true }));
    expect(agent.commands.llj4.angle).toBe(-5);
  });

  it("does not slow the walk if it walks on", () => {
    const [inSkill, plain] = [walking(), walking()];
    const skill = { step: () => inSkill.motion.walk({ forward: 0.4 }) };
    inSkill.agent.play(1, () => inSkill.motion.run(skill));
    plain.agent.play(1, () => plain.motion.walk({ forward: 0.4 }));
    expect(inSkill.agent.commands).toEqual(plain.agent.commands);
  });

  it("runs beside the walk if it leaves the legs free, and alone over legs that stand", () => {
    const { agent, motion } = walking();
    const wave = spy({ freeLimbs: ["head", "legs"], step: () => (agent.setJointTargets({ raj1: 60 }), "running") });
    expect(wayOf(agent, 2, () => (motion.walk({ forward: 0.4 }), motion.run(wave)))).toBeGreaterThan(0.6);
    expect([agent.commands.raj1.angle, motion.freeLimbs]).toEqual([60, ["head", "legs"]]);
    agent.play(3, () => motion.run(wave));
    expect(motion.stand()).toBe("done");
    agent.step();
    motion.stand();
    expect([wave.start.mock.calls.length, wave.stop.mock.calls.length, motion.freeLimbs]).toEqual([1, 1, ["head"]]);
  });
});

describe("a walk of one's own", () => {
  function withWalk(type, limits) {
    const agent = puppet(robotModel(type), { at: [-2, 0] });
    const gait = { ...gaitParameters(type === "K1" ? "T1" : type), ...NO_SLIP };
    const own = new Gait(agent, gait);
    const walk = spy({ limits, start: vi.fn(() => own.start()), step: vi.fn((velocity) => own.step(velocity)) });
    return { agent, walk, motion: new Motion(agent, { walk, gait: type === "K1" ? undefined : gait }) };
  }

  it("gets every speed, within its limits", () => {
    const { walk, motion } = withWalk("T1", { forward: 0.3, turn: 10 });
    motion.walk({ forward: 2, turn: -50 });
    expect(walk.step).toHaveBeenLastCalledWith({ forward: 0.3, left: 0, turn: -10 });
  });

  it.each([
    ["walkTo", (motion) => motion.walkTo([0, 0], 40, { tolerance: 0.02 })],
    ["the kick", (motion) => motion.kick([5, 0])],
  ])("carries %s to its last steps", (_, call) => {
    const { agent, walk, motion } = withWalk("T1");
    const rollFrom = (u, v) => Vector3D.cartesian(u, v, 0);
    const ball = Vector3D.cartesian(0.25, 0, 0);
    agent.world.ball = { position: ball, stopPosition: ball, motion: "resting", radius: 0.11, rollFrom };
    agent.play(20, () => (call(motion), walk.stop.mock.calls.length > 0 ? "done" : "running"));
    expect(Math.abs(agent.world.self.torso.position.x)).toBeLessThan(0.5);
    expect(agent.play(20, () => call(motion))).toBe("done");
    expect(walk.start).toHaveBeenCalledOnce();
  });

  it("starts again after a beam, and fails after a fall", () => {
    const { agent, walk, motion } = withWalk("T1");
    agent.play(1, () => motion.walk({ forward: 0.3 }));
    agent.teleport([-5, 0]);
    agent.play(0.1, () => motion.walk({ forward: 0.3 }));
    expect(walk.start).toHaveBeenCalledTimes(2);
    agent.isDown = true;
    agent.step();
    expect(motion.walk({})).toBe("failed");
  });

  it("serves a robot that has no gait, and marches on the spot for it", () => {
    const { agent, walk, motion } = withWalk("K1");
    expect(agent.play(20, () => motion.walkTo([0, 0], undefined, { tolerance: 0.2 }))).toBe("done");
    expect(Math.abs(agent.world.self.torso.position.x)).toBeLessThan(0.25);
    expect(walk.step).toHaveBeenLastCalledWith({ forward: 0, left: 0, turn: 0 });
  });

  it.each([
    [Promise.resolve(), "step"],
    [spy({ limits: { turn: 0 } }), "limits.turn"],
  ])("is refused if it is none: %#", (walk, message) => {
    expect(() => new Motion(puppet(robotModel(0)), { walk })).toThrow(coded("INVALID_OPTIONS", message));
  });
});
