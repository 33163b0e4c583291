import { forwardKinematics, robotModel, turnBetween, Vector3D } from "pitchsight";
import { Kick, kickParameters, LegKinematics, Motion } from "pitchsight/motion";
import { describe, expect, test } from "vitest";
import { planSwing } from "../../src/motion/kick/swing.js";
import { puppet } from "./puppet.js";

const BALL = Vector3D.cartesian(0, 0, 0);

function withBall(type, at, heading = 0) {
  const agent = puppet(robotModel(type), { at, heading });
  agent.world.ball = {
    position: BALL,
    stopPosition: BALL,
    motion: "resting",
    velocity: BALL,
    radius: 0.05,
    rollFrom: (u, v) => Vector3D.cartesian(u, v, 0),
  };
  const motion = new Motion(agent);
  return { agent, motion, kick: new Kick(agent, motion, { ...kickParameters(type), strike: undefined }) };
}

/** Plays until the swing begins. Returns how near a foot's centre came to the ball. */
function approach({ agent, motion, kick }, target) {
  let nearest = Infinity;
  agent.play(40, () => {
    const { lfoot, rfoot } = agent.world.self.parts;
    nearest = Math.min(nearest, ...[lfoot, rfoot].map(({ position }) => Math.hypot(position.x, position.y)));
    motion.run(kick, target);
    return kick.isSwinging ? "done" : "running";
  });
  expect(kick.isSwinging).toBe(true);
  return nearest;
}

describe.each([
  [0, 0.042],
  ["T1", 0.11],
])("the kick of robot type %s", (type, ballRadius) => {
  const robot = robotModel(type);
  const parameters = kickParameters(type);

  test.each([0, 100, -150, 180])("lines up for a target at %s° without stepping on the ball", (aim) => {
    const scene = withBall(type, [-1.5, 0.1]);
    const nearest = approach(scene, Vector3D.spherical(8, aim, 0));
    const { torso } = scene.agent.world.self;
    expect(nearest).toBeGreaterThan(ballRadius + robot.sole.length / 2);
    const ball = torso.toLocal(BALL);
    const departure = torso.heading + Math.sign(ball.y) * parameters.deflection;
    expect(Math.abs(turnBetween(departure, aim))).toBeLessThan(parameters.tolerance.degrees + 1);
    expect(Math.abs(Math.abs(ball.y) - parameters.ball.aside)).toBeLessThan(parameters.tolerance.metres + 0.01);
  });

  test.each(["left", "right"])("lays the %s foot's way through the ball, wherever that is", (foot) => {
    const { agent, motion } = withBall(type, [3, -2], 70);
    agent.play(2, () => motion.stand());
    const { parts, torso } = agent.world.self;
    const [kicking, supporting] = foot === "left" ? ["lfoot", "rfoot"] : ["rfoot", "lfoot"];
    const { ankleOnFoot } = new LegKinematics(robot, foot);
    const swing = [{ ...parameters.land, foot: { x: -0.2, y: 0, z: 0.05, pitch: 0 } }];
    const ball = torso.toParent(Vector3D.cartesian(0.24, foot === "left" ? 0.08 : -0.08, 0));

    const { angles } = planSwing(robot, parts, { ball, aim: 74, foot }, { ...parameters, swing })[1];
    const planned = forwardKinematics(robot, angles);
    const placed = parts[supporting].compose(planned[supporting].inverse()).compose(planned[kicking]);
    const way = ball.minus(placed.toParent(ankleOnFoot));
    expect([Math.hypot(way.x, way.y), way.phi / 100, placed.heading / 100]).toEqual(
      [0.2, 0.74, 0.74].map((value) => expect.closeTo(value, 1.8)),
    );
  });
});

describe("a kick", () => {
  const TARGET = Vector3D.cartesian(5, 0, 0);

  test.each([
    ["ball", (agent) => (agent.world.ball = undefined)],
    ["pose", (agent) => ((agent.hasPose = false), agent.step())],
  ])("fails without a %s, and the robot stands where it is", (_, lose) => {
    const { agent, motion } = withBall(0, [-2, 0]);
    lose(agent);
    expect(agent.play(2, () => motion.kick(TARGET))).toBe("failed");
    expect(motion.stand()).toBe("done");
    agent.hasPose = true;
    agent.step();
    expect(agent.world.self.torso.position.x).toBeCloseTo(-2, 1);
  });

  test("waits beside a ball that still rolls", () => {
    const { agent, motion, kick } = withBall(0, [-0.5, 0]);
    agent.world.ball.motion = "rolling";
    agent.play(8, () => (motion.run(kick, TARGET), kick.isSwinging ? "done" : "running"));
    expect(kick.isSwinging).toBe(false);
  });

  test("is not dropped in mid-swing when it is run as any other skill", () => {
    const [distracted, steady] = [withBall("T1", [-1, 0]), withBall("T1", [-1, 0])];
    for (const scene of [distracted, steady]) approach(scene, TARGET);
    distracted.agent.play(0.5, () => distracted.motion.walk({ forward: 1 }));
    steady.agent.play(0.5, () => steady.motion.run(steady.kick, TARGET));
    expect(distracted.agent.commands).toEqual(steady.agent.commands);
  });

  function disturbedInMidSwing(disturb) {
    const scene = withBall("T1", [-1, 0]);
    const { agent, motion, kick } = scene;
    approach(scene, TARGET);
    agent.play(0.2, () => motion.run(kick, TARGET));
    disturb(agent);
    agent.step();
    expect(motion.run(kick, TARGET)).toBe("failed");
    return scene;
  }

  test("fails after a fall in mid-swing, and leaves no motor a speed or torque", () => {
    const { agent } = disturbedInMidSwing((agent) => (agent.isDown = true));
    expect(Object.values(agent.commands).filter(({ speed, torque }) => Math.hypot(speed, torque) > 1e-6)).toEqual([]);
  });

  test("fails after a beam in mid-swing, and the robot stands where it landed", () => {
    const { agent, motion } = disturbedInMidSwing((agent) => agent.teleport([-5, 5]));
    expect(agent.play(2, () => motion.stand())).toBe("done");
    expect(agent.world.self.torso.position.y).toBeCloseTo(5, 1);
  });

  test("refuses a target that is not finite, unusable parameters, and a robot that has none", () => {
    const { agent, motion } = withBall(0, [-2, 0]);
    expect(() => motion.kick([NaN, 0])).toThrow(/kick\(\)/);
    expect(() => new Kick(agent, motion, { ...kickParameters(0), ball: { ahead: 0.2 } })).toThrow(/ball\.aside/);
    expect(() => new Kick(puppet(robotModel("K1")), motion)).toThrow(/pitchsight tune kick --robot K1/);
  });
});
