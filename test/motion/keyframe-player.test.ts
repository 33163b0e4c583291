import { forwardKinematics, robotModel } from "pitchsight";
import { KeyframePlayer } from "pitchsight/motion";
import { describe, expect, test } from "vitest";

function recorder(type, jointAngles = {}) {
  const agent = {
    robot: robotModel(type),
    world: { cycle: 10, body: { jointAngles } },
    targets: {},
    motors: {},
    setJointTargets: (angles) => Object.assign(agent.targets, angles),
    setMotor: (joint, command) => (agent.motors[joint] = command),
  };
  return agent;
}

const BEND = [
  { seconds: 0.08, angles: { llj4: -50 } },
  { seconds: 0.04, angles: { hj1: 30 } },
];

function played(clockSteps, keyframes = BEND) {
  const agent = recorder(0, { llj4: -10, hj1: 0 });
  const player = new KeyframePlayer(agent, keyframes);
  return clockSteps.map((step) => {
    agent.world.cycle += step;
    return [player.step(), ...Object.values(agent.targets).map(Math.round)];
  });
}

describe("KeyframePlayer", () => {
  const EVENLY = [
    ["running", -20, 0],
    ["running", -30, 0],
    ["running", -40, 0],
    ["running", -50, 0],
    ["running", -50, 15],
    ["done", -50, 30],
    ["done", -50, 30],
  ];

  test("moves evenly from where the joints are, and holds those that a keyframe leaves out", () => {
    expect(played(Array(7).fill(1))).toEqual(EVENLY);
  });

  test("makes up for a late answer, and does not hurry when it is called twice in a cycle", () => {
    expect(played([0, 0, 3, 250])).toEqual([EVENLY[0], EVENLY[0], EVENLY[3], EVENLY[5]]);
  });

  test("jumps to a keyframe of no duration", () => {
    expect(played([0], [{ seconds: 0, angles: { hj1: 40 } }])).toEqual([["done", 40]]);
  });

  describe.each([0, 4, "T1", "K1"])("on robot type %s", (type) => {
    const robot = robotModel(type);
    const poseOf = (angles, options) => {
      const agent = recorder(type);
      new KeyframePlayer(agent, [{ seconds: 0, angles }], options).step();
      return forwardKinematics(robot, agent.targets);
    };
    const expectMirrored = (a, b) => {
      const [w, x, y, z] = b.orientation;
      expect(a.orientation).toEqual([w, -x, y, -z].map((value) => expect.closeTo(value, 9)));
    };
    const anglesOf = (names) => Object.fromEntries(names.map((name, k) => [name, 5 + 3 * k]));
    const joints = robot.links.map(({ joint }) => joint);

    test("a name without a side gives a symmetric pose", () => {
      const pose = poseOf(anglesOf(joints.filter((joint) => joint[0] === "l").map((joint) => joint.slice(1))));
      expectMirrored(pose.lfoot, pose.rfoot);
      expectMirrored(pose.llowerarm, pose.rlowerarm);
    });

    test("mirrored swaps left and right, in the neck and waist too", () => {
      const [plain, mirrored] = [false, true].map((mirrored) => poseOf(anglesOf(joints), { mirrored }));
      expectMirrored(plain.lfoot, mirrored.rfoot);
      expectMirrored(plain.rlowerarm, mirrored.llowerarm);
      expectMirrored(plain.head, mirrored.head);
    });
  });

  test("with gains it commands the whole motor, within the stops and with no lasting speed or torque", () => {
    const agent = recorder("T1");
    new KeyframePlayer(agent, [{ seconds: 0, angles: { llj4: -30 } }], { gains: { kp: 200, kd: 3 } }).step();
    expect(agent.motors).toEqual({ llj4: { angle: 0, speed: 0, torque: 0, kp: 200, kd: 3 } });
  });

  test.each([
    [[], /keyframes/],
    [[{ seconds: -1, angles: {} }], /0\.seconds/],
    [[{ seconds: 1, angles: { lj4: NaN } }], /0\.angles\.lj4/],
    [[{ seconds: 1, angles: { lj7: 5 } }], /type 0 has no joint "lj7"/],
  ])("refuses %j", (keyframes, message) => {
    expect(() => new KeyframePlayer(recorder(0), keyframes)).toThrow(message);
  });
});
