import { spawnSync } from "node:child_process";
import {
  Agent,
  type AgentOptions,
  type ParsedData,
  readTruth,
  type RobotType,
  type TruthLine,
  turnBetween,
  Vector3D,
} from "pitchsight";
import { RobocupMonitor, type SimulationState } from "pitchsight/monitor";
import { describe, expect, it, onTestFinished } from "vitest";
import { collect } from "../monitor/frames.js";
import { scratchFolder } from "../support/files.js";
import { framed } from "../support/mock-server.js";
import { startScript } from "../support/run-script.js";
import { coded } from "../support/thrown.js";
import { type RealServerOptions, startRealServer } from "./real-server.js";

async function startMatch(options: RealServerOptions = {}) {
  const server = await startRealServer(options);
  onTestFinished(() => server.stop());
  async function join(more: Partial<AgentOptions> = {}) {
    const address = { port: server.agentPort, monitor: { port: server.monitorPort }, timeoutMs: 120_000 };
    const agent = await Agent.connect({ teamName: "Alpha", ...more, ...address });
    onTestFinished(() => agent.close());
    return agent;
  }
  return { ...server, join };
}

const ballOf = (state: SimulationState) => state.getScene().ballLocation!;

/** The worst miss, in metres, between the landmarks that the agent sees and where its linked robot would see them. */
function landmarkError(agent: Agent, data: ParsedData) {
  expect(data.fixedObjects.size).toBeGreaterThan(0);
  const { head } = agent.player!;
  const errors = [...data.fixedObjects].map(([name, seen]) =>
    head!.toParent(seen).distanceTo(agent.field.landmarks[name]),
  );
  return Math.max(...errors);
}

describe.each([
  ["sync", true],
  ["real-time", false],
])("the monitor on the real server in %s mode", (_, sync) => {
  it("links 22 agents that connect at once, also after one leaves", async () => {
    const { join } = await startMatch({ sync });
    const agents = await Promise.all(
      Array.from({ length: 22 }, (_, k) =>
        join({ teamName: k % 2 ? "Alpha" : "Beta", unum: 11 - (k >> 1), robotType: ((k >> 1) % 5) as RobotType }),
      ),
    );
    const images = new Map<Agent, ParsedData>();
    const runs = agents.map((agent) => agent.run(({ data }) => data.hasVision && images.set(agent, data)));
    const monitor = agents[0]!.monitor;

    // Each robot stands at least 1.2 m from the next, so its own camera tells whether the link is right.
    async function expectLinks(linked: Agent[]) {
      await monitor.waitFor((state) => state.getScene().getPlayers().length === linked.length);
      await monitor.waitFor(() => linked.every(({ player }) => player));
      let frames = 0;
      await monitor.waitFor(() => ++frames > 25);
      const players = monitor.getSimulationState().getScene().getPlayers();
      for (const agent of linked) {
        const player = players[agent.getSceneGraphPlayer()]!;
        expect(player).toMatchObject({ side: agent.side, unum: agent.unum, robotType: agent.robotType });
        expect(player.getAssociatedAgent()).toBe(agent);
        expect(landmarkError(agent, images.get(agent)!)).toBeLessThan(0.6);
      }
    }
    await expectLinks(agents);

    const leaver = agents.find((agent, k) => k > 0 && agent.getSceneGraphPlayer() < 3)!;
    await leaver.close();
    await expectLinks(agents.filter((agent) => agent !== leaver));
    expect(leaver.getSceneGraphPlayer()).toBe(-1);
    await Promise.all([...agents.map((agent) => agent.close()), ...runs]);
  });

  it("shows a trainer move in that agent's own percepts", async () => {
    const { join } = await startMatch({ sync });
    await join();
    const agent = await join({ teamName: "Beta" });
    const { monitor } = agent;
    monitor.trainer.setPlayMode("PlayOn");
    monitor.trainer.movePlayer(agent, [4, -3, 0.39], 135);
    monitor.trainer.moveBall([2, -1, 0.042]);
    await monitor.waitFor((state) => Math.abs(ballOf(state).x - 2) < 0.01);

    let data: ParsedData;
    for (let cycle = 0; ({ data } = await agent.step()), cycle < 25 || !data.hasVision; cycle++);
    expect(Math.hypot(data.ball!.x, data.ball!.y)).toBeCloseTo(Math.hypot(2, 2), 1);
    expect(Math.abs(data.ball!.phi)).toBeLessThan(2);
    const { torso } = agent.truePose!;
    expect(torso.position.distanceTo(Vector3D.cartesian(-4, 3, 0.385))).toBeLessThan(0.03);
    expect(Math.abs(turnBetween(torso.heading, -45))).toBeLessThan(1);
  });

  it("runs the example", async () => {
    const { agentPort, monitorPort } = await startMatch({ sync });
    const ports = { AGENT_PORT: `${agentPort}`, MONITOR_PORT: `${monitorPort}` };
    const { status, stdout, stderr } = await startScript("examples/true-ball.ts", [], ports).done;
    expect([status, stderr]).toEqual([0, ""]);
    const errors = [...stdout.matchAll(/error (\S+) cm/g)].map(([, centimetres]) => Number(centimetres));
    expect(errors).toHaveLength(4);
    expect(Math.max(...errors)).toBeLessThan(30);
  });
});

describe("the monitor on the real server at full speed", () => {
  const FULL_SPEED = { sync: true, uncapped: true };

  it("is at most two cycles behind the percept, and dates the true pose", async () => {
    const agent = await (await startMatch(FULL_SPEED)).join();
    agent.monitor.trainer.setPlayMode("PlayOn");
    for (let cycle = 0; cycle < 100; cycle++) await agent.step();
    const lags: number[] = [];
    let sameCycle = 0;
    for (let cycle = 0; cycle < 1000; cycle++) {
      const { data } = await agent.step();
      const lag = Math.round((data.gameState!.time! - agent.monitor.getSimulationState().gameState.time!) / 0.02);
      lags.push(lag);
      expect(agent.truePose!.time === data.time).toBe(lag === 0);
      if (lag === 0) sameCycle++;
    }
    expect(Math.max(...lags)).toBeLessThanOrEqual(2);
    expect(sameCycle).toBeGreaterThan(400);
  });

  it.each(["PlayOn", "BeforeKickOff"])("recovers what it missed during a pause in %s", async (playMode) => {
    const { monitorPort: port } = await startMatch({ uncapped: true, soccer: { RuleHalfTime: 1e6 } });
    const monitor = await RobocupMonitor.getMonitorInstance({ port });
    onTestFinished(() => monitor.close());
    monitor.trainer.setPlayMode(playMode);
    let frames = 0;
    await monitor.waitFor(({ gameState }) => gameState.playMode === playMode && ++frames > 10);
    const lost = monitor.waitFor(({ issues }) => issues.some(({ kind }) => kind === "lost"));

    // Another process scores once the server has filled the buffers, while this one reads nothing.
    const command = framed("(score (left 3) (right 0))(ball (pos 5 5 0.042))").toString("hex");
    const send = `require("net").connect(${port}, "127.0.0.1").resume().end("${command}", "hex")`;
    spawnSync(process.execPath, ["-e", `setTimeout(() => ${send}, 10_000)`]);

    expect((await lost).isStale).toBe(true);
    const state = await monitor.waitFor(({ isStale, gameState }) => !isStale && gameState.scoreLeft === 3);
    expect(ballOf(state).distanceTo(Vector3D.cartesian(5, 5, 0.042))).toBeLessThan(0.01);
  });

  it("lists the foul of a robot that stays down once", async () => {
    const agent = await (await startMatch(FULL_SPEED)).join({ unum: 5 });
    const fouls = () => agent.monitor.getSimulationState().gameState.fouls;
    agent.monitor.trainer.setPlayMode("PlayOn");
    agent.monitor.trainer.movePlayer(agent, [-3, 0], 0);
    for (const joint of ["llj5", "rlj5"] as const) agent.setJointTarget(joint, 60);
    for (let cycle = 0; cycle < 2500 && fouls().length === 0; cycle++) await agent.step();
    for (let cycle = 0; cycle < 100; cycle++) await agent.step();
    expect(fouls()).toMatchObject([{ type: "incapable", side: "left", unum: 5 }]);
  });

  it("follows an agent through a side swap, with its truth file", async () => {
    const { join } = await startMatch({ ...FULL_SPEED, soccer: { ChangeSidesInSecondHalf: true } });
    const folder = scratchFolder(onTestFinished);
    const alpha = await join({ unum: 5, record: `${folder}/run.msgs.gz` });
    const beta = await join({ teamName: "Beta", unum: 5 });
    const { monitor } = alpha;
    monitor.trainer.setPlayMode("PlayOn");
    monitor.trainer.setTime(298);
    await monitor.waitFor(({ gameState }) => gameState.half === 2);
    // It wears the same colour as Beta 5, who now plays left.
    const late = await join({ unum: 6 });
    monitor.trainer.setPlayMode("PlayOn");
    monitor.trainer.movePlayer(alpha, [4, 3], 180);

    let data: ParsedData;
    for (let cycle = 0; ({ data } = await alpha.step()), cycle < 50 || !data.hasVision; cycle++);
    expect([alpha, beta, late].map(({ player }) => player!.side)).toEqual(["right", "left", "right"]);
    expect(landmarkError(alpha, data)).toBeLessThan(0.6);
    expect(alpha.truePose!.torso.position.distanceTo(Vector3D.cartesian(-4, -3, 0.385))).toBeLessThan(0.03);

    await alpha.close();
    const truth = await collect(readTruth(`${folder}/run.truth.jsonl.gz`));
    const ownKeys = ({ players }: TruthLine) => Object.keys(players).filter((key) => players[key]!.torso);
    expect([truth[0]!, truth.at(-1)!].map((line) => [ownKeys(line), line.sidesSwapped])).toEqual([
      [["left-5"], undefined],
      [["right-5"], true],
    ]);
  });
});

describe("the trainer on the real server", () => {
  it("has the effect that each command names", async () => {
    const { join } = await startMatch();
    const [first, second] = [await join(), await join()];
    const { monitor } = first;
    const { trainer } = monitor;
    const playMode = (mode: string) => monitor.waitFor(({ gameState }) => gameState.playMode === mode);
    const position = (agent: Agent) => agent.player!.torso!.position;
    await monitor.waitFor(() => first.player && second.player);

    trainer.kickOff("right");
    await playMode("KickOff_Right");
    trainer.dropBall();
    await playMode("PlayOn");
    trainer.setTime(100);
    trainer.setScore(2, 3);
    await monitor.waitFor(({ gameState: g }) => g.time! >= 100 && g.scoreLeft === 2 && g.scoreRight === 3);
    trainer.moveBall([5, 5, 0.042]);
    trainer.setBallVelocity([0, -2, 0]);
    await monitor.waitFor((state) => ballOf(state).x > 4.9 && ballOf(state).y < 4.8);
    trainer.moveBall([-5, 5, 0.042], "keep");
    await monitor.waitFor((state) => ballOf(state).x < -4.9 && ballOf(state).y < 4.8);
    trainer.requestFullState();
    await monitor.waitFor(({ isFull }) => isFull);

    trainer.movePlayer(first, [3, 3, 0.39], -100);
    trainer.movePlayer(first, [1, 2, 0.39]);
    await monitor.waitFor(() => Math.hypot(position(first).x - 1, position(first).y - 2) < 0.02);
    expect(Math.abs(turnBetween(first.player!.torso!.heading, -100))).toBeLessThan(1);
    trainer.repositionPlayer(first);
    await monitor.waitFor(() => Math.abs(position(first).y) > 10);

    trainer.selectPlayer(second);
    trainer.killPlayer("selected");
    await monitor.waitFor(() => second.getSceneGraphPlayer() === -1);
    const heir = await join({ unum: second.unum });
    await monitor.waitFor(() => heir.player);
    expect([first, second, heir].map((agent) => agent.getSceneGraphPlayer())).toEqual([0, -1, 1]);

    trainer.killServer();
    await expect(monitor.waitFor(() => false)).rejects.toEqual(coded("MONITOR_CLOSED"));
  });

  it("does not link a killed agent to the stranger that takes its number", async () => {
    const { join, agentPort } = await startMatch();
    const agent = await join({ unum: 5 });
    await agent.monitor.waitFor(() => agent.player);
    agent.monitor.trainer.killPlayer(agent);
    await agent.monitor.waitFor(() => !agent.player);
    const stranger = await Agent.connect({ teamName: "Alpha", unum: 5, port: agentPort });
    onTestFinished(() => stranger.close());
    await agent.monitor.waitFor((state) => state.getScene().getPlayer("left", 5));
    expect(agent.getSceneGraphPlayer()).toBe(-1);
  });

  it("loses no command that is sent right before closing", async () => {
    const { monitorPort: port } = await startMatch();
    for (let goals = 1; goals <= 5; goals++) {
      const sender = await RobocupMonitor.getMonitorInstance({ port });
      sender.trainer.setScore(goals, 0);
      await sender.close();
      const reader = await RobocupMonitor.getMonitorInstance({ port });
      const state = await reader.waitFor(({ gameState }) => gameState.scoreLeft !== goals - 1);
      expect(state.gameState.scoreLeft).toBe(goals);
      await reader.close();
    }
  });
});
