import { robotModel, turnBetween, Vector3D } from "pitchsight";
import { Gait, gaitParameters, LegKinematics, Motion } from "pitchsight/motion";
import { describe, expect, it, vi } from "vitest";
import RELEASED from "../fixtures/gaits-0.2.1.json" with { type: "json" };
import { coded } from "../support/thrown.js";
import { puppet } from "./puppet.js";

const ROBOTS = [0, 1, 2, 3, 4, "T1"].map(robotModel);

/** The tuned gait, less what makes up for slip and give, of which a puppet has none. */
function standing(robot = robotModel(0)) {
  const agent = puppet(robot);
  const gait = { ...gaitParameters(robot.type), strideGain: 1, sag: 0, levelling: 0, attitudeGain: 0, sway: 0 };
  const motion = new Motion(agent, { gait });
  expect(agent.play(2, () => motion.stand())).toBe("done");
  return { agent, motion, gait };
}

function betweenAnkles({ robot, world }) {
  const { ankleOnFoot } = new LegKinematics(robot, "left");
  const { lfoot, rfoot } = world.self.parts;
  return lfoot.toParent(ankleOnFoot).plus(rfoot.toParent(ankleOnFoot)).times(0.5);
}

/** The steady velocity in the robot's frame. */
function velocityUnder(command, robot) {
  const { agent, motion } = standing(robot);
  agent.play(2, () => motion.walk(command));
  const sum = { forward: 0, left: 0, turn: 0 };
  for (let cycle = 0; cycle < 200; cycle++) {
    const before = agent.world.self.torso;
    agent.play(0.02, () => motion.walk(command));
    const { position, heading } = agent.world.self.torso;
    const { r, phi } = Vector3D.cartesian(position.x - before.position.x, position.y - before.position.y, 0);
    sum.forward += (r * Math.cos(((phi - heading) * Math.PI) / 180)) / 4;
    sum.left += (r * Math.sin(((phi - heading) * Math.PI) / 180)) / 4;
    sum.turn += turnBetween(before.heading, heading) / 4;
  }
  return sum;
}

const anglesOf = (agent) => Object.values(agent.commands).map(({ angle }) => angle);
const largestChange = (before, after) => Math.max(...after.map((angle, k) => Math.abs(angle - before[k])));

describe.each(ROBOTS.map((robot) => [robot.type, robot]))("robot %s", (_, robot) => {
  it("stands with its weight over its soles, and drives every joint but the head's", () => {
    const { agent, motion } = standing(robot);
    for (let cycle = 0; cycle < 25; cycle++) expect(agent.play(0.02, () => motion.stand())).toBe("done");
    const offset = agent.world.self.torso.toParent(agent.world.body.centreOfMass).minus(betweenAnkles(agent));
    expect(Math.abs(offset.x - gaitParameters(robot.type).zmpOffset)).toBeLessThan(0.005);
    expect(Math.abs(offset.y)).toBeLessThan(0.003);
    const joints = [...robot.joints.keys()].filter((joint) => !joint.startsWith("h"));
    expect(Object.keys(agent.commands).sort()).toEqual(joints.sort());
  });

  it("steps at the commanded velocity", () => {
    const { forward, left, turn } = velocityUnder({ forward: 0.2, left: -0.1, turn: 20 }, robot);
    expect(Math.abs(forward - 0.2)).toBeLessThan(0.05);
    expect(Math.abs(left + 0.1)).toBeLessThan(0.04);
    expect(Math.abs(turn - 20)).toBeLessThan(3);
  });

  it("walks to a point and heading, and stands there", () => {
    const { agent, motion } = standing(robot);
    expect(agent.play(20, () => motion.walkTo([-1.5, 1], 30, { tolerance: 0.02, headingTolerance: 3 }))).toBe("done");
    const { x, y } = betweenAnkles(agent);
    expect(Math.hypot(x + 1.5, y - 1)).toBeLessThan(0.02);
    expect(Math.abs(agent.world.self.torso.heading - 30)).toBeLessThan(3);
  });
});

it("clamps speeds to the gait's, and scales a mixed command into their budget", () => {
  const { maxBackward, maxTurn, budgetNorm } = gaitParameters(0);
  expect(Math.abs(velocityUnder({ forward: -1e300 }).forward / maxBackward + 1)).toBeLessThan(0.15);
  const mixed = velocityUnder({ forward: -50, turn: 5000 });
  expect(Math.abs(mixed.turn / maxTurn - 0.5 ** (1 / budgetNorm))).toBeLessThan(0.1);
});

it("walks round a player and round what it is told to avoid", () => {
  const { agent, motion } = standing();
  agent.world.players = [{ position: Vector3D.cartesian(1.5, 0, 0.5), fallen: false, age: 0 }];
  const nearest = [Infinity, Infinity];
  const status = agent.play(30, () => {
    const { x, y } = agent.world.self.torso.position;
    [1.5, 3.5].forEach((at, k) => (nearest[k] = Math.min(nearest[k], Math.hypot(x - at, y))));
    return motion.walkTo([4.2, 0], undefined, { avoid: [{ x: 3.5, y: 0, radius: 0.5 }] });
  });
  expect(status).toBe("done");
  expect(Math.min(...nearest)).toBeGreaterThan(0.4);
});

it("fails walkTo when the robot gets no nearer, and tries on when asked again", () => {
  const { agent, motion } = standing();
  const { self } = agent.world;
  const failures = [];
  agent.play(8, () => {
    agent.world.self = self;
    if (motion.walkTo([5, 0]) === "failed") failures.push(agent.world.time);
  });
  expect(failures).toHaveLength(1);
});

it.each([0, "T1"])("commands the angles that release 0.2.1 did, from its parameters for robot %s", (type) => {
  const { gait, angles } = RELEASED[type];
  const agent = puppet(robotModel(type));
  const motion = new Motion(agent, { gait });
  agent.play(3, () => motion.walk({ forward: 0.5, left: 0.1, turn: 20 }));
  for (const [joint, angle] of Object.entries(angles)) expect(agent.commands[joint].angle).toBeCloseTo(angle, 1);
});

it("lets getUp() come first in every cycle without disturbing the walk", () => {
  const [polled, plain] = [standing(), standing()];
  polled.agent.play(2, () => polled.motion.getUp() === "done" && polled.motion.walk({ forward: 0.3 }));
  plain.agent.play(2, () => plain.motion.walk({ forward: 0.3 }));
  expect(polled.agent.commands).toEqual(plain.agent.commands);
});

it("plays a get-up to its end, whatever is called meanwhile", () => {
  const [distracted, steady] = [standing(), standing()];
  for (const { agent, motion } of [distracted, steady]) {
    agent.isDown = true;
    agent.step();
    agent.play(0.1, () => motion.getUp());
  }
  distracted.agent.play(1, () => expect(distracted.motion.walk({ forward: 1 })).toBe("running"));
  steady.agent.play(1, () => steady.motion.getUp());
  expect(distracted.agent.commands).toEqual(steady.agent.commands);
});

describe("bad input", () => {
  it.each([
    [(motion) => motion.walk({ forward: NaN }), "forward, not NaN"],
    [(motion) => motion.walk({ turn: Infinity }), "turn, not Infinity"],
    [(motion) => motion.walk({ left: "1" }), "a finite number for left"],
    [(motion) => motion.walk({ x: 1 }), "forward, left or turn, not x"],
    [(motion) => motion.walk(0.5), "{ forward, left, turn }"],
    [(motion) => motion.walkTo([NaN, 0]), "finite numbers"],
    [(motion) => motion.walkTo(undefined), "It got undefined"],
    [(motion) => motion.kick([0, Infinity]), "kick() needs"],
    [(motion) => motion.walkTo([1, 0], NaN), "a finite heading"],
    [(motion) => motion.walkTo([1, 0], 0, { tolerance: 0 }), "tolerance above 0"],
    [(motion) => motion.walkTo([1, 0], 0, { avoid: [{ x: 1, y: 0 }] }), "each obstacle"],
  ])("refuses %s and goes on working", (call, message) => {
    const { agent, motion } = standing();
    expect(() => call(motion)).toThrow(coded("INVALID_COMMAND", message));
    agent.step();
    expect(motion.stand()).toBe("done");
  });

  it("walks toward a point however far", () => {
    const { agent, motion } = standing();
    agent.play(3, () => motion.walkTo([1e300, 0]));
    expect(agent.world.self.torso.position.x).toBeGreaterThan(0.5);
  });

  it("names the tuner for a robot without parameters", () => {
    expect(() => new Motion(puppet(robotModel("K1")))).toThrow(/pitchsight tune walk --robot K1/);
  });

  it("refuses parameters that are missing or not finite", () => {
    const gait = { ...gaitParameters(0), lift: undefined, stepTime: 0 };
    expect(() => new Motion(puppet(robotModel(0)), { gait })).toThrow(coded("INVALID_OPTIONS", "stepTime, lift"));
  });

  it("fails walkTo without a pose, and comes to stand", () => {
    const { agent, motion } = standing();
    agent.play(2, () => motion.walkTo([5, 0]));
    agent.hasPose = false;
    agent.step();
    agent.play(4, () => expect(motion.walkTo([5, 0])).toBe("failed"));
    expect(motion.stand()).toBe("done");
  });

  it("fails after a fall, and leaves no servo with a speed or torque", () => {
    const { agent, motion } = standing(robotModel("T1"));
    agent.play(2, () => motion.walk({ forward: 0.4 }));
    expect(Object.values(agent.commands).some(({ speed, torque }) => speed !== 0 && torque !== 0)).toBe(true);
    agent.isDown = true;
    agent.step();
    expect([motion.walk({}), motion.walkTo([9, 0]), motion.stand()]).toEqual(["failed", "failed", "failed"]);
    expect(Object.values(agent.commands).filter(({ speed, torque }) => speed !== 0 || torque !== 0)).toEqual([]);
  });

  it.each([0, "T1"])("keeps the commands of robot %s bounded while its body does not follow them", (type) => {
    const { agent, motion } = standing(robotModel(type));
    agent.play(1.1, () => motion.walk({ forward: 9 }));
    for (let cycle = 0; cycle < 3000; cycle++) {
      agent.world.cycle++;
      motion.walk({ forward: 9 });
      const { angle, torque } = agent.commands[cycle % 2 ? "llj3" : "rlj4"];
      if (!(Math.abs(angle) <= 180 && Math.abs(torque) < 500)) expect.fail(`${angle}° and ${torque} N·m`);
    }
  });

  it("starts again from the joints as they are after a beam", () => {
    const { agent, motion } = standing(robotModel("T1"));
    agent.play(2, () => motion.walk({ forward: 0.4 }));
    agent.teleport([-5, 0]);
    agent.step();
    motion.walk({ forward: 0.4 });
    expect(Math.max(...anglesOf(agent).map(Math.abs))).toBeLessThan(15);
  });

  it("takes slower steps while it misses cycles, and quick ones again afterwards", () => {
    const agent = puppet(robotModel(0));
    const gait = new Gait(agent);
    const stepsIn = (seconds, everyNth) => {
      let [cycle, steps] = [0, 0];
      agent.play(seconds, () => {
        const { support } = gait;
        if (cycle++ % everyNth === 0) gait.step({});
        if (gait.support !== support) steps++;
      });
      return steps;
    };
    stepsIn(2, 1);
    const usual = stepsIn(4, 1);
    stepsIn(1, 2);
    expect(stepsIn(4, 2) / usual).toBeCloseTo(0.6, 1);
    stepsIn(8, 1);
    expect(Math.abs(stepsIn(4, 1) - usual)).toBeLessThanOrEqual(1);
  });

  it("does not hurry when it is called twice in a cycle", () => {
    const { agent, motion } = standing();
    agent.play(4, () => motion.walk({ forward: 0.2 }) && motion.walk({ forward: 0.2 }));
    const once = standing();
    once.agent.play(4, () => once.motion.walk({ forward: 0.2 }));
    expect(agent.commands).toEqual(once.agent.commands);
  });
});

describe("a skill of one's own", () => {
  it("is started once, and again after it has ended or been interrupted", () => {
    const { motion } = standing();
    const skill = { start: vi.fn(), step: (status) => status };
    const statuses = ["running", "running", "done", "running"];
    expect(statuses.map((status) => motion.run(skill, status))).toEqual(statuses);
    expect(skill.start).toHaveBeenCalledTimes(2);
    motion.stand();
    motion.run(skill, "running");
    expect(skill.start).toHaveBeenCalledTimes(3);
  });

  it("may walk without being interrupted", () => {
    const { agent, motion } = standing();
    const skill = { start: vi.fn(), step: () => motion.walkTo([0.5, 0]) };
    expect(agent.play(10, () => motion.run(skill))).toBe("done");
    expect(skill.start).toHaveBeenCalledOnce();
  });

  it("leaves the robot standing when it fails", () => {
    const { agent, motion } = standing();
    agent.play(2, () => motion.walk({ forward: 0.3 }));
    expect(agent.play(3, () => motion.run({ step: () => "failed" }))).toBe("failed");
    expect(motion.stand()).toBe("done");
  });

  it("hands the body back without a jump", () => {
    const { agent, motion } = standing();
    const wave = { step: () => (agent.setJointTargets({ laj1: 80 }), "running") };
    agent.play(0.1, () => motion.run(wave));
    const before = anglesOf(agent);
    motion.stand();
    expect(largestChange(before, anglesOf(agent))).toBeLessThan(6);
    agent.step();
    expect(agent.play(2, () => motion.stand())).toBe("done");
    expect(agent.commands.laj1.angle).toBeCloseTo(-90, 0);
  });
});
