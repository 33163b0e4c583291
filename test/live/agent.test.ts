import { join } from "node:path";
import { describe, expect, it, onTestFinished } from "vitest";
import {
  Agent,
  type AgentOptions,
  type JointName,
  type ParsedData,
  readRecording,
  readTruth,
} from "../../src/index.js";
import { scratchFolder } from "../support/files.js";
import { startScript } from "../support/run-script.js";
import { coded } from "../support/thrown.js";
import { startRealServer } from "./real-server.js";

/** Steps an agent and returns every percept. */
async function perceive(agent: Agent, cycles: number) {
  const percepts: ParsedData[] = [];
  while (percepts.length < cycles) {
    const { skipped, data } = await agent.step();
    percepts.push(...skipped, data);
  }
  return percepts;
}
const anglesOf = async (agent: Agent, joint: string, cycles: number) =>
  (await perceive(agent, cycles)).map(({ joints }) => joints[joint]!);
const lastBall = async (agent: Agent, cycles: number) =>
  (await perceive(agent, cycles)).findLast(({ hasVision }) => hasVision)!.ball!;

describe.each([
  { mode: "real-time", sync: false },
  { mode: "sync", sync: true },
])("on the real server in $mode mode", ({ sync }) => {
  async function start() {
    const server = await startRealServer({ sync, uncapped: sync });
    onTestFinished(() => server.stop());
    const connect = (options?: Partial<AgentOptions>) =>
      Agent.connect({ teamName: "Blue", port: server.agentPort, timeoutMs: 120_000, ...options });
    return { server, connect };
  }

  it.each(["at once", "in turn"])("22 agents connect %s and perceive without an issue", async (order) => {
    const { connect } = await start();
    const joining: Promise<Agent>[] = [];
    for (let k = 0; k < 22; k++) {
      joining.push(connect({ teamName: k < 11 ? "RC_9:x" : "2024", unum: (k % 11) + 1, robotType: (k % 5) as 0 }));
      if (order === "in turn") await joining[k];
    }
    const agents = await Promise.all(joining);
    expect(new Set(agents.map(({ side, unum }) => side + unum)).size).toBe(22);
    const percepts = (
      await Promise.all(agents.map((agent) => perceive(agent, 30).finally(() => agent.close())))
    ).flat();
    expect(percepts.flatMap(({ issues }) => issues).filter(({ message }) => !message.includes("nan"))).toEqual([]);
    const teams = new Set(percepts.flatMap(({ players }) => players.map(({ team }) => team)));
    expect([...teams].sort()).toEqual(["2024", "RC_9:x"]);
  });

  it.each([4, 6])("%i agents at once, whose robots would be built inside each other, do not hang it", async (count) => {
    const { connect } = await start();
    const agents = await Promise.all(Array.from({ length: count }, (_, k) => connect({ robotType: (k % 5) as 0 })));
    expect(agents.map(({ unum }) => unum)).toEqual(agents.map((_, k) => k + 1));
  });

  it("11 processes that start at once all get in", async () => {
    const { server } = await start();
    const processes = Array.from({ length: 11 }, (_, k) => {
      const options = { teamName: "Blue", robotType: k % 5, port: server.agentPort, timeoutMs: 120_000 };
      return startScript("test/support/agent-process.ts", [JSON.stringify(options)]);
    });
    const lines = await Promise.all(processes.map(({ printed }) => printed(/joined as (\d+)\n/)));
    expect(new Set(lines.map(([, unum]) => unum)).size).toBe(11);
  });

  it("agents that step together go on, on the same cycle, in each of 4 starts", async () => {
    const { connect } = await start();
    for (let round = 0; round < 4; round++) {
      const agents = await Promise.all([1, 2, 3].map(() => connect()));
      for (let cycle = 0; cycle < 10; cycle++) {
        const cycles = await Promise.all(agents.map((agent) => agent.step()));
        expect(new Set(cycles.map(({ data }) => data.time)).size).toBe(1);
      }
      await Promise.all(agents.map((agent) => agent.close()));
    }
  });

  it("a refusal for robot type keeps the number taken, and says so", async () => {
    const { connect } = await start();
    await Promise.all(Array.from({ length: 7 }, () => connect()));
    await expect(connect({ unum: 8 })).rejects.toEqual(coded("INIT_REFUSED", "until the server restarts"));
    expect((await connect({ robotType: 1 })).unum).toBe(9);
  });

  it("a taken number is refused, and the others play on", async () => {
    const { connect } = await start();
    const first = await connect({ unum: 7 });
    await expect(connect({ unum: 7 })).rejects.toEqual(coded("INIT_REFUSED"));
    expect([(await connect()).unum, first.isClosed]).toEqual([1, false]);
  });

  it("the monitor port and a stopped server are named", async () => {
    const { server, connect } = await start();
    await expect(connect({ port: server.monitorPort })).rejects.toEqual(coded("CONNECTION_FAILED", "monitor port"));
    const agent = await connect();
    await expect(agent.run(() => server.stop())).rejects.toEqual(coded("CONNECTION_CLOSED"));
  });

  it("a handler that throws does not hold up the others", async () => {
    const { connect } = await start();
    const [faulty, other] = [await connect(), await connect()];
    await expect(faulty.run(() => Promise.reject(new Error("my bug")))).rejects.toThrow("my bug");
    expect((await perceive(other, 10)).length).toBeGreaterThanOrEqual(10);
  });

  it("what is said is heard as the same text", async () => {
    const { connect } = await start();
    const [speaker, listener] = [await connect(), await connect({ teamName: "Red" })];
    // In its first step one may skip a percept. It would then stop stepping sooner, and hold a sync-mode server up.
    await Promise.all([speaker.step(), listener.step()]);
    for (const message of ["12.50", "a#1,2.5e3", "!$%&", "a;b#b#[]{}`~|^*+-/<="]) {
      speaker.say(message);
      const both = await Promise.all([perceive(speaker, 12), perceive(listener, 12)]);
      expect(both.map((percepts) => percepts.flatMap(({ heard }) => heard))).toMatchObject([
        [{ team: "Blue", direction: "self", message }],
        [{ team: "Blue", direction: expect.any(Number), message }],
      ]);
    }
  });

  it("beam places the robot in its team frame, and lookAtSeen centres the ball", async () => {
    const { connect } = await start();
    await connect();
    const agent = await connect({ teamName: "Red" });
    agent.beam(-4, 3, 0);
    const ball = await lastBall(agent, 40);
    expect(agent.side).toBe("right");
    expect(Math.abs(ball.r - 5.02)).toBeLessThan(0.15);
    expect(Math.abs(ball.phi + 36.9)).toBeLessThan(12);
    agent.lookAtSeen(ball);
    const centred = await lastBall(agent, 40);
    expect(Math.hypot(centred.phi, centred.theta)).toBeLessThan(1);
  });

  it("a joint settles on its target without overshoot", async () => {
    const agent = await (await start()).connect();
    agent.setJointTarget("hj1", 50);
    const path = await anglesOf(agent, "hj1", 40);
    expect(path.at(-1)).toBeCloseTo(50, 1);
    // In real time, an answer that a busy machine delays lets the joint run on.
    if (sync) expect(Math.max(...path)).toBeLessThan(50.05);
    if (sync) expect(path[8]).toBeCloseTo(50, 1);
  });

  it("a joint that was sent to its limit comes back", async () => {
    const agent = await (await start()).connect();
    const toLimit = [
      () => agent.sendRaw("(he2 6)"),
      () => agent.setJointTarget("hj2", 90),
      () => agent.setJointSpeed("hj2", 400),
    ];
    for (const drive of toLimit) {
      drive();
      expect((await anglesOf(agent, "hj2", 30)).at(-1)).toBeGreaterThan(37);
      agent.setJointTarget("hj2", 0);
      expect((await anglesOf(agent, "hj2", 30)).at(-1)).toBeCloseTo(0, 1);
    }
  });

  // Driven into its stop, a joint is past it in every other cycle, and the server then ignores commands.
  it.each([20, 21])("a speed frees a joint that has rattled for %i cycles", async (cycles) => {
    const agent = await (await start()).connect();
    agent.sendRaw("(he2 6)");
    expect(Math.max(...(await anglesOf(agent, "hj2", cycles)))).toBeGreaterThan(45);
    agent.setJointSpeed("hj2", -300);
    expect((await anglesOf(agent, "hj2", 40)).at(-1)).toBeLessThan(-37);
  });

  it.runIf(sync)("a speed that is set during a self-collision freeze takes effect after it", async () => {
    const { server } = await start();
    const agent = await Agent.connect({
      teamName: "Blue",
      port: server.agentPort,
      monitor: { port: server.monitorPort },
    });
    const fouls = () => agent.monitor.getSimulationState().gameState.fouls;
    agent.monitor.trainer.setPlayMode("PlayOn");
    await perceive(agent, 20);
    // The left leg swings up and out, into the arm.
    const arm = { laj1: -100, laj2: 0, laj3: -120, laj4: -20 };
    const leg = { llj1: -90, llj2: 45, llj3: 100, llj4: -60, llj5: -45, llj6: -40 };
    for (const [joint, angle] of Object.entries({ ...arm, ...leg })) agent.setJointTarget(joint as JointName, angle);
    for (let cycle = 0; cycle < 100 && fouls().length === 0; cycle++) await agent.step();
    agent.setJointSpeed("llj4", 20);
    const path = await anglesOf(agent, "llj4", 100);
    expect(Math.abs(path[30]! - path[5]!)).toBeLessThan(1);
    expect(path.at(-1)! - path[30]!).toBeGreaterThan(15);
    await agent.close();
  });

  it("Ctrl-C leaves a whole recording and truth file", async () => {
    const { server, connect } = await start();
    const path = join(scratchFolder(onTestFinished), "run");
    const monitor = { port: server.monitorPort };
    const options = { teamName: "Blue", port: server.agentPort, monitor, record: `${path}.msgs.gz` };
    const { child, done, printed } = startScript("test/support/agent-process.ts", [JSON.stringify(options)]);
    await printed(/joined/);
    const other = await connect({ monitor });
    other.monitor!.trainer.setPlayMode("PlayOn");
    await perceive(other, 200);
    child.kill("SIGINT");
    await Promise.all([done, other.close()]);
    const count = async (items: AsyncIterable<unknown>) => {
      const all = [];
      for await (const item of items) all.push(item);
      return all.length;
    };
    expect(child.signalCode).toBe("SIGINT");
    expect(await count(readRecording(`${path}.msgs.gz`))).toBeGreaterThan(150);
    expect(await count(readTruth(`${path}.truth.jsonl.gz`))).toBeGreaterThan(20);
  });

  it("the team example is accepted whole, and Ctrl-C ends it", async () => {
    const { server } = await start();
    const team = startScript("examples/team.ts", [], { AGENT_PORT: `${server.agentPort}` });
    await team.printed(/(.*has joined.*\n){11}/);
    team.child.kill("SIGINT");
    expect(await team.done).toMatchObject({ status: 0, stderr: "" });
  });
});
