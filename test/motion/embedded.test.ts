// The T1's skills under real physics, judged by the truth. Bounds follow the parameters or lie far from today's figures.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { turnBetween } from "pitchsight";
import { Gait, gaitParameters, Motion, Policy } from "pitchsight/motion";
import { replay } from "pitchsight/testing";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { startArena } from "../arena/checks.js";
import { scratchFolder } from "../support/files.js";
import { echo } from "./onnx.js";

const GAIT = gaitParameters("T1");
/** N·s, which is about 0.25 m/s for the T1. */
const PUSH = 8;
const FALLEN_HEIGHT = 0.4;

async function onPitch(options = {}) {
  const arena = await startArena({ server: "mujoco" });
  const agent = await arena.join({ teamName: "Blue", unum: 2, ...options });
  const torso = () => arena.truth.players[0].torso;
  const place = (player = {}, ball = [0, 8]) =>
    arena.reset({ players: [{ agent, at: [-4, 0], ...player }], ball, playMode: "PlayOn" });
  /** Calls `act` in every cycle until it gives "done" or the time is up. Gives that status, or "fell". */
  async function play(seconds, act) {
    const wasUp = torso().position.z > FALLEN_HEIGHT;
    let status;
    for (let cycle = 0; cycle < seconds * 50 && status !== "done"; cycle++) {
      status = act();
      await arena.step();
      if (wasUp && torso().position.z < FALLEN_HEIGHT) return "fell";
    }
    return status;
  }
  await place();
  return { arena, agent, torso, place, play };
}

describe("the walk", () => {
  it.each([
    [{ forward: 99 }, "x", GAIT.maxForward],
    [{ forward: -99 }, "x", -GAIT.maxBackward],
    [{ left: 99 }, "y", GAIT.maxSideways],
  ])("reaches its limit for %j, and halts", async (velocity, axis, limit) => {
    const { agent, torso, play } = await onPitch();
    const motion = new Motion(agent);
    await play(2.5, () => motion.walk(velocity));
    const from = torso();
    expect(await play(1.5, () => motion.walk(velocity))).toBe("running");
    expect(from.toLocal(torso().position)[axis] / 1.5 / limit).toBeGreaterThan(0.75);
    expect(await play(4, () => motion.stand())).toBe("done");
  });

  it("arrives at a point and heading", async () => {
    const { agent, torso, play } = await onPitch();
    const motion = new Motion(agent);
    expect(await play(12, () => motion.walkTo([-5.5, 1.5], 60))).toBe("done");
    const { position, heading } = torso();
    expect(Math.hypot(position.x + 5.5, position.y - 1.5)).toBeLessThan(0.12);
    expect(Math.abs(turnBetween(heading, 60))).toBeLessThan(8);
  });

  it("keeps its balance through pushes from all sides", async () => {
    const { arena, agent, play } = await onPitch();
    const motion = new Motion(agent);
    await play(1, () => motion.walk({ forward: 0.3 }));
    for (const impulse of [
      [PUSH, 0],
      [0, PUSH],
      [-PUSH, 0],
      [0, -PUSH],
    ]) {
      arena.push(agent, impulse);
      expect(await play(1.5, () => motion.walk({ forward: 0.3 }))).toBe("running");
    }
  });

  it("carries the body by the torque that it feeds forward, and not by the gains", async () => {
    const { agent, play } = await onPitch();
    const motion = new Motion(agent);
    const setMotor = vi.spyOn(agent, "setMotor");
    await play(2, () => void motion.stand());
    const [, { angle, kp, torque }] = setMotor.mock.calls.findLast(([joint]) => joint === "llj4");
    const byGain = (kp * (angle - agent.world.body.jointAngles.llj4) * Math.PI) / 180;
    expect(Math.abs(byGain)).toBeLessThan(0.5 * Math.abs(torque));
  });
});

it.each([
  ["front", { pitch: 90 }],
  ["back", { pitch: -90 }],
  ["side", { roll: 90, joints: { laj2: -80, raj2: 80 } }],
])("the T1 gets up from its %s, and walks on", async (_, pose) => {
  const { agent, torso, place, play } = await onPitch();
  await place(pose);
  await play(1, () => {});
  const motion = new Motion(agent);
  expect(await play(8, () => motion.getUp())).toBe("done");
  expect(torso().position.z).toBeGreaterThan(FALLEN_HEIGHT);
  expect(await play(1.5, () => motion.walk({ forward: 0.3 }))).toBe("running");
});

it.each([0.4, -0.4])("the T1 kicks far and straight from %s m aside, and stays up", async (y) => {
  const { arena, agent, place, play } = await onPitch();
  await place({ at: [-1.5, y] }, [0, 0]);
  const motion = new Motion(agent);
  expect(await play(12, () => (agent.lookAround(), motion.kick([20, 0])))).toBe("done");
  expect(await play(2, () => void motion.stand())).not.toBe("fell");
  expect(arena.truth.ball.position.x).toBeGreaterThan(7);
  expect(Math.abs(arena.truth.ball.position.phi)).toBeLessThan(15);
});

describe("a Policy", () => {
  /** A walk through a network: it observes what a gait would command, and the network hands that to the motors. */
  function imitating(agent) {
    let motors = [];
    const { robot, world } = agent;
    const gait = new Gait({ robot, world, setJointTargets() {}, setMotor: (...motor) => motors.push(motor) });
    return Policy.load(agent, echo(21), {
      actionSize: 21,
      limits: { forward: GAIT.maxForward },
      start: () => gait.start(),
      observe(velocity) {
        motors = [];
        gait.step(velocity);
        return motors.map(([, { angle }]) => angle);
      },
      act: (angles) => motors.forEach(([joint, motor], k) => agent.setMotor(joint, { ...motor, angle: angles[k] })),
    });
  }

  it("hands over to the gait and takes over from it at top speed", async () => {
    const { agent, torso, play } = await onPitch();
    const [motion, policy] = [new Motion(agent), await imitating(agent)];
    const byGait = () => motion.walk({ forward: 99 });
    for (const act of [byGait, () => motion.run(policy, { forward: 99 }), byGait]) {
      const from = torso().position;
      expect(await play(4, act)).toBe("running");
      expect(torso().position.distanceTo(from)).toBeGreaterThan(GAIT.maxForward);
    }
  });

  it("carries walkTo, to the same digits in every run and in a replay", async () => {
    const folder = scratchFolder(onTestFinished);
    const setup = async (agent) => {
      const motion = new Motion(agent, { walk: await imitating(agent) });
      return () => void motion.walkTo([-2, 1]);
    };
    for (const name of ["a", "b"]) {
      const arena = await startArena({ server: "mujoco" });
      const agent = await arena.join({ teamName: "Blue", unum: 2, record: join(folder, name) }, setup);
      await arena.reset({ players: [{ agent, at: [-4, 0] }], playMode: "PlayOn" });
      await arena.step(350);
      const { x, y } = arena.truth.players[0].torso.position;
      expect(Math.hypot(x + 2, y - 1)).toBeLessThan(0.12);
      await arena.close();
    }
    expect(readFileSync(join(folder, "b"), "utf8") === readFileSync(join(folder, "a"), "utf8")).toBe(true);
    expect((await replay(join(folder, "a"), setup)).differences).toEqual([]);
  });
});
