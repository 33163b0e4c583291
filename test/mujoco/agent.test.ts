import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, it, onTestFinished } from "vitest";
import { Agent, type AgentOptions, turnBetween, Vector3D } from "../../src/index.js";
import { type MujocoServerOptions, startMujocoServer } from "../../src/testing/index.js";
import { coded } from "../support/thrown.js";

async function start(mode: MujocoServerOptions["mode"] = "sync") {
  const server = await startMujocoServer({ mode });
  const agents: Agent[] = [];
  onTestFinished(async () => {
    await server.close();
    await Promise.allSettled(agents.map((agent) => agent.close()));
  });
  async function join(options: Partial<AgentOptions> = {}) {
    const agent = await Agent.connect({ server: "mujoco", teamName: "Blue", port: server.port, ...options });
    agents.push(agent);
    return agent;
  }
  return { server, join };
}

async function steps(agents: Agent[], count: number) {
  for (let k = 1; k < count; k++) await Promise.all(agents.map((agent) => agent.step()));
  return Promise.all(agents.map((agent) => agent.step()));
}

/** Resolves when an agent that answers by itself has had `count` more cycles. */
const idleFor = (agent: Agent, count: number, from = agent.world.time!) =>
  expect.poll(() => agent.world.time! - from, { timeout: 120_000, interval: 10 }).toBeGreaterThan(count * 0.02);

const isStanding = ({ world, robot }: Agent) =>
  world.self!.torso.position.z > 0.95 * robot.standingHeight && world.self!.up.z > 0.99;

describe.each([
  ["sync", "T1", "K1"],
  ["sequential", "K1", "T1"],
  ["real-time", "T1", "T1"],
] as const)("in %s mode", (mode, leftType, rightType) => {
  it(`a ${leftType} on the left and a ${rightType} on the right beam, look, speak and move a joint`, async () => {
    const { join } = await start(mode);
    const agents = [
      await join({ robotType: leftType }),
      await join({ teamName: "Red", unum: 4, robotType: rightType }),
    ];
    expect(agents.map(({ side, unum }) => `${side} ${unum}`)).toEqual(["left 1", "right 4"]);
    for (const agent of agents) agent.beam(-7, 3, -45);
    const sent = (await steps(agents, 75)).map(({ data }) => data.torsoPose!);
    // By the server's own word, in the global frame.
    expect(sent.map(({ position, heading }) => [position.x, position.y, heading].map(Math.round))).toEqual([
      [-7, 3, -45],
      [7, -3, 135],
    ]);
    expect(agents.map(isStanding)).toEqual([true, true]);
    for (const { world } of agents) expect(Math.abs(turnBetween(world.self!.torso.heading, -45))).toBeLessThan(2);

    for (const agent of agents) {
      agent.lookAt([0, 0, 0.11]);
      agent.setJointTarget("laj3", 40);
    }
    await steps(agents, 30);
    for (const agent of agents) agent.lookAt([0, 0, 0.11]);
    agents[0]!.say(Uint8Array.of(0, 40, 255));
    const cycles = [];
    for (let k = 0; k < 10; k++) cycles.push(await steps(agents, 1));
    for (const [k] of agents.entries()) {
      const percepts = cycles.flatMap((cycle) => [...cycle[k]!.skipped, cycle[k]!.data]);
      const { ball, joints, issues } = percepts.findLast(({ hasVision }) => hasVision)!;
      expect(Math.hypot(ball!.phi, ball!.theta)).toBeLessThan(1);
      expect([Math.abs(joints.laj3! - 40) < 2, issues]).toEqual([true, []]);
      expect(percepts.flatMap(({ heard }) => heard.map(({ bytes }) => [...bytes!]))).toEqual(
        k === 1 ? [[0, 40, 255]] : [],
      );
    }
  });
});

describe("the server's traps", () => {
  it("a robot without commands stands and obeys while others join and leave", async () => {
    const { join } = await start();
    const first = await join();
    first.setJointTarget("hj1", 30);
    await idleFor(first, 20);
    const [second, third] = await Promise.all([join(), join({ robotType: "K1" })]);
    await idleFor(first, 60);
    await second.close();
    await idleFor(first, 75);
    expect([second.unum, third.unum, isStanding(first), isStanding(third)]).toEqual([2, 3, true, true]);
    expect(first.world.body.jointAngles.hj1).toBeCloseTo(30, 0);
    expect((await join()).unum).toBe(2);
  });

  it("the wildest commands that pass neither stop it nor reset its clock", async () => {
    const { join } = await start();
    const agents = [await join(), await join({ robotType: "K1" })];
    for (const text of ["(lle7 0 0 1 1 0)", "(he1 0 0 nan 1 0)", "(beam 1e12 0 0)"]) {
      expect(() => agents[0]!.sendRaw(text)).toThrow(coded("INVALID_COMMAND"));
    }
    let time = (await steps(agents, 1))[0]!.data.time!;
    for (let cycle = 0; cycle < 240; cycle++) {
      for (const agent of agents) {
        // Both land on one spot, and then far off the pitch.
        if (cycle % 60 === 0)
          agent.beam(...((cycle % 120 ? [-200, 200, 1e6] : [-3, 0, 0]) as [number, number, number]));
        agent.robot.links.forEach(({ joint }, k) => {
          const sign = ((cycle >> (k % 4)) + k) % 2 ? 1 : -1;
          const gains = [
            { kp: 10_000, kd: 1000 },
            { kp: 10_000, kd: 0 },
            { kp: 0, kd: 0 },
          ][Math.floor(cycle / 80)];
          agent.setMotor(joint, { angle: 720 * sign, speed: 10_000 * sign, torque: 1000 * sign, ...gains });
        });
      }
      const now = (await steps(agents, 1))[0]!.data.time!;
      expect(now).toBeGreaterThan(time);
      time = now;
    }
  });

  it("it survives agents that leave with percepts unread", async () => {
    const { join } = await start("real-time");
    const witness = await join();
    for (let k = 0; k < 4; k++) {
      const agent = await join();
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 100);
      await agent.close();
    }
    await idleFor(witness, 5);
  });

  it("a refusal, a wrong option and five silent seconds each name their cause", async () => {
    const { server, join } = await start();
    const agent = await join({ unum: 3 });
    await expect(join({ unum: 3 })).rejects.toEqual(coded("INIT_REFUSED", "number is taken"));
    await expect(Agent.connect({ teamName: "Blue", port: server.port })).rejects.toEqual(
      coded("CONNECTION_CLOSED", 'server: "mujoco"'),
    );
    await agent.step();
    await sleep(6500);
    await expect(steps([agent], 3)).rejects.toEqual(coded("CONNECTION_CLOSED", "as at a breakpoint"));
  });
});

it("links an agent to its robot in the monitor, on the right side too", async () => {
  const { server, join } = await start();
  const monitor = { port: server.monitorPort };
  const agents = [await join({ monitor }), await join({ teamName: "Red", monitor })];
  agents[1]!.beam(-4, 1, 20);
  await steps(agents, 40);
  for (const { player, truePose, world, side, unum } of agents) {
    expect(player).toMatchObject({ side, unum, robotType: "T1" });
    expect(truePose!.head.position.distanceTo(world.self!.head.position)).toBeLessThan(0.03);
  }
  expect(agents[1]!.truePose!.torso.position.distanceTo(Vector3D.cartesian(-4, 1, 0.666))).toBeLessThan(0.05);
});
