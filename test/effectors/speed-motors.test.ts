import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { bareAgent } from "../support/bare-agent.js";
import { between, holds } from "../support/properties.js";
import { coded } from "../support/thrown.js";

/**
 * The neck's pitch, whose stops are at ±45°, as measured on the real server: an answer acts one cycle late, and past a
 * stop the joint bounces back and commands are ignored. While it is frozen, a command counts as 0.
 */
function neck(angle = 0, speed = 0) {
  const { agent, answer: send } = bareAgent(0);
  const run = (cycles: number, { isFrozen = false } = {}) =>
    Array.from({ length: cycles }, () => {
      const command = /\(he2 (\S+)\)/.exec(send({ hj2: Number(angle.toFixed(2)) }));
      angle += (Math.abs(angle) >= 45 ? -speed : speed) * 0.02;
      if (command && Math.abs(angle) < 45) speed = isFrozen ? 0 : (Number(command[1]) * 180) / Math.PI;
      return angle;
    });
  return { agent, send, run };
}

describe("a joint target", () => {
  it("is reached at full speed and without overshoot", () => {
    holds(
      fc.property(between(-44, 44), between(-44, 44), (start, target) => {
        const { agent, run } = neck(start);
        agent.setJointTarget("hj2", target);
        const path = run(20);
        const arrival = 1 + Math.ceil(Math.abs(target - start) / 7.035);
        for (const angle of path.slice(arrival - 1)) expect(Math.abs(angle - target)).toBeLessThan(0.02);
        for (const angle of path) expect((angle - target) * Math.sign(target - start)).toBeLessThan(0.02);
      }),
    );
  });

  it.each([22, 25, 40, 70, 150])("is settled on when every answer takes %i ms in real time", (handlerMs) => {
    const { agent, answer: send } = bareAgent(0);
    agent.setJointTarget("hj1", 40);
    const path = [0];
    let [speed, seen, percepts] = [0, 0, 1];
    for (let answer = 1; answer <= 150; answer++) {
      const command = /\(he1 (\S+)\)/.exec(send({ hj1: Number(path[seen]!.toFixed(2)) }, percepts))!;
      // The old speed runs to the end of the cycle in which the answer arrives.
      const newest = Math.floor((answer * handlerMs) / 20);
      while (path.length <= newest + 1) path.push(path.at(-1)! + speed * 0.02);
      [speed, seen, percepts] = [(Number(command[1]) * 180) / Math.PI, newest, newest - seen];
    }
    for (const angle of path.slice(-40)) expect(Math.abs(angle - 40)).toBeLessThan(0.05);
  });

  it("is approached at full speed after two long pauses", () => {
    const { agent, send, run } = neck();
    for (const percepts of [100, 100]) send({}, percepts);
    agent.setJointTarget("hj2", 7);
    expect(run(2).at(-1)).toBeCloseTo(7, 2);
  });

  it("stays inside the stops", () => {
    const { agent, run } = neck();
    agent.setJointTarget("hj2", -300);
    expect(Math.min(...run(20))).toBeCloseTo(-44.5, 1);
  });

  it("stops the joint while its angle is unknown", () => {
    const { agent, send } = neck();
    agent.setJointTarget("hj2", 30);
    expect([send({ hj2: 0 }), send({})]).toEqual(["(he2 6.1395)", "(he2 0)"]);
  });
});

describe("a joint speed", () => {
  it("is sent in rad/s, within the motor's limit", () => {
    const { agent, answer: send } = bareAgent(2);
    agent.setJointSpeed("hj1", -90);
    agent.setJointSpeed("llj5", 1e9);
    agent.setJointSpeed("llj6", 1e9);
    expect(send({ hj1: 0, llj5: 0 })).toBe("(he1 -1.5708)(lle5 8.80667)(lle6 3.47234)");
  });

  it("takes effect once a self-collision's freeze is over", () => {
    const { agent, run } = neck();
    agent.setJointSpeed("hj2", 50);
    expect(run(50, { isFrozen: true }).at(-1)).toBe(0);
    expect(run(11).at(-1)).toBeCloseTo(10, 3);
  });

  it("replaces a target", () => {
    const { agent, run } = neck();
    agent.setJointTarget("hj2", 30);
    agent.setJointSpeed("hj2", -50);
    expect(run(11).at(-1)).toBeCloseTo(-10, 3);
  });

  it.each([400, -400, 33])("of %i deg/s ends just short of the stop", (speed) => {
    const { agent, run } = neck();
    agent.setJointSpeed("hj2", speed);
    const path = run(90).map(Math.abs);
    expect(Math.max(...path)).toBeLessThan(44.52);
    expect(path.at(-1)).toBeGreaterThan(44.48);
  });
});

describe.each([41.9, 48.9])("a joint that rattles at its stop, now at %f°,", (angle) => {
  it("comes back with a speed", () => {
    const { agent, run } = neck(angle, 350);
    agent.setJointSpeed("hj2", -100);
    expect(run(12).at(-1)).toBeLessThan(30);
  });

  it("comes to rest at a target by the stop", () => {
    const { agent, run } = neck(angle, 350);
    agent.setJointTarget("hj2", 45);
    for (const settled of run(20).slice(-5)) expect(settled).toBeCloseTo(44.5, 1);
  });
});

it("refuses a joint that the robot lacks and a value that is no number, and queues nothing", () => {
  const { agent, send } = neck();
  expect(() => agent.setJointSpeed("rlj7", 1)).toThrow(coded("INVALID_COMMAND", "Use one of hj1"));
  expect(() => agent.setJointTarget("hj1", NaN)).toThrow(coded("INVALID_COMMAND", "finite"));
  expect(() => agent.setJointSpeed("hj1", "1)(pass" as never)).toThrow(coded("INVALID_COMMAND"));
  expect(send({ hj1: 0 })).toBe("");
});
