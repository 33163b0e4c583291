// Real logs of the MuJoCo server, through every tool that reads a file.
import { Agent, identifyAgent, readCycles, readLogInfo } from "pitchsight";
import { evaluate, formatReport, renderHtmlReport } from "pitchsight/analysis";
import { RobocupMonitor } from "pitchsight/monitor";
import { buildSequence, type ReplayServerOptions, startReplayServer } from "pitchsight/testing";
import { describe, expect, it, onTestFinished } from "vitest";
import { inferAgent } from "../../src/apps/analysis/recorded-player.js";
import { FIFA_PITCH } from "../../src/servers/mujoco/field.js";
import { save } from "../analysis/match.js";
import { BUNDLED_MATCH, fixture, linesOf, messagesOf } from "../support/files.js";
import { startCli } from "../support/run-script.js";
import { coded } from "../support/thrown.js";

const EXACT = fixture("mujoco/exact-left-3-T1.msgs.gz");
const NOISY = fixture("mujoco/noisy-right-1-T1.msgs.gz");
const named = (name: string, file: string) => save(name, messagesOf(file));
const jsonLines = (text: string) =>
  text
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));

describe("the agent of a plain log", () => {
  const alpha = { server: "mujoco", robotType: "T1", teamName: "Alpha", side: "left" };

  it("has its side from its team, and its team from its side", async () => {
    expect(await identifyAgent(EXACT, { teamName: "Alpha" })).toMatchObject(alpha);
    expect(await identifyAgent(NOISY, { side: "right" })).toMatchObject({ teamName: "Beta", unum: undefined });
  });

  it("is told by its own feet, whatever side and number are given", async () => {
    const feet = fixture("mujoco/percepts.msgs");
    expect(await identifyAgent(feet)).toMatchObject({ ...alpha, unum: 7 });
    expect(await identifyAgent(feet, { side: "right", unum: 2 })).toMatchObject({ ...alpha, unum: 7 });
  });

  it("is of the only team that has joined", async () => {
    expect(await identifyAgent(save("a.msgs", [messagesOf(EXACT)[0]!.replace("(tr Beta)", "")]))).toMatchObject(alpha);
  });

  it("is a K1 by its joints, and unknown with another robot's", async () => {
    const [first] = messagesOf(EXACT);
    const waist = /\(HJ \(n q_tj1\).*?\)\)/.exec(first!)![0];
    const withoutWaist = first!.replace(waist, "");
    const waistFirst = withoutWaist.replace("(HJ", `${waist}(HJ`);
    expect((await identifyAgent(save("a.msgs", [withoutWaist]), { side: "left" })).robotType).toBe("K1");
    await expect(identifyAgent(save("a.msgs", [waistFirst]), { side: "left" })).rejects.toEqual(
      coded("INVALID_OPTIONS", "robot type"),
    );
  });

  it("is never guessed", async () => {
    await expect(identifyAgent(NOISY)).rejects.toEqual(coded("INVALID_OPTIONS", "team name (--team NAME) or side"));
  });

  it("comes from a telling name", async () => {
    const { agent } = await inferAgent(named("right-1-T1.msgs", NOISY), {});
    expect(agent).toMatchObject({ teamName: "Beta", side: "right", unum: 1, robotType: "T1" });
  });

  it.each([
    ["the two names", () => NOISY, { teamName: "1" }, '"Alpha" or "Beta"'],
    ["the given side", () => NOISY, { teamName: "Alpha", side: "right" }, '"Beta"'],
    ["the file's name", () => named("right-1-T1.msgs", NOISY), { teamName: "Alpha" }, '"Beta"'],
    ["its own feet", () => fixture("mujoco/percepts.msgs"), { teamName: "Beta" }, '"Alpha"'],
  ] as const)("cannot be of a team that contradicts %s", async (_, file, given, right) => {
    await expect(inferAgent(file(), given)).rejects.toEqual(coded("INVALID_OPTIONS", `plays for ${right}, not`));
  });
});

describe("the command", () => {
  it("parse needs no flag", async () => {
    const { stdout, stderr } = await startCli("parse", EXACT).done;
    const lines = jsonLines(stdout);
    expect([stderr, lines.length, lines.flatMap(({ issues }) => issues)]).toEqual(["", 201, []]);
    expect(lines[0].torsoPosition).toEqual({ x: -5.912, y: -3.274, z: 0.633 });
  });

  it("track takes flags or a telling name", async () => {
    const [flags, name] = await Promise.all([
      startCli("track", EXACT, "--team", "Alpha", "--unum", "3").done,
      startCli("track", named("left-3-T1.msgs", EXACT)).done,
    ]);
    expect([flags.stderr, name.stderr]).toEqual(["", expect.stringContaining("the team from its side")]);
    expect(name.stdout === flags.stdout).toBe(true);
    const { head } = JSON.parse(linesOf(fixture("mujoco/exact.truth.jsonl.gz"))[200]!).players["left-3"];
    expect(jsonLines(flags.stdout)[200].self.head.position[0]).toBeCloseTo(head[0], 2);
  });

  it("track takes this pitch's sizes", async () => {
    const field = { length: 105, width: 68, goalAreaLength: 5.5, penaltySpotDistance: 11 };
    const frames = buildSequence({ server: "mujoco", field, duration: 0.1, self: { at: [30, 0] }, ball: [45, 9] });
    const file = save(
      "left-1.msgs",
      frames.map(({ message }) => message),
    );
    const { stdout } = await startCli("track", file, "--field", "105x68,goalAreaLength=5.5,penaltySpotDistance=11")
      .done;
    expect(jsonLines(stdout).at(-1).ball.position.slice(0, 2)).toEqual([expect.closeTo(45, 1), expect.closeTo(9, 1)]);
  });
});

describe.each([
  { vision: "exact", file: EXACT, side: "left", unum: 3 },
  { vision: "noisy", file: NOISY, side: "right", unum: 1 },
] as const)("evaluate with $vision vision", ({ vision, file, side, unum }) => {
  const input = { recording: file, truth: fixture(`mujoco/${vision}.truth.jsonl.gz`), agent: { side, unum } };

  it("finds the errors that the estimates were given, and fits none of SimSpark's settings", async () => {
    const sign = side === "left" ? 1 : -1;
    const off = ([x, y, z]: number[], metres: number) => [sign * x! + metres, sign * y!, z!];
    const estimates = linesOf(input.truth).map((line) => {
      const { ball, players } = JSON.parse(line);
      const { [`${side}-${unum}`]: own, ...others } = players;
      return {
        self: { head: { position: off(own.head, 0.01) } },
        ball: { position: off(ball, 0.02) },
        players: Object.entries(others).map(([key, { head }]) => ({
          teammate: key.startsWith(side),
          unum: Number(key.split("-")[1]),
          head: off(head, key.startsWith(side) ? 0.03 : 0.04),
        })),
      };
    });
    const report = await evaluate({ ...input, estimates });
    const { headPosition, ballPosition, playerPosition } = report.metrics;
    expect([headPosition.max, ballPosition.max]).toEqual([expect.closeTo(0.01, 4), expect.closeTo(0.02, 4)]);

    const scored = messagesOf(file).slice(50).join();
    const heads = (team: RegExp) =>
      scored.match(new RegExp(`\\(team ${team.source}\\)\\(id \\d\\)\\(head`, "g"))!.length;
    const [left, right] = [heads(/(Alpha|0)/), heads(/(Beta|1)/)];
    const teammates = side === "left" ? left : right;
    expect(playerPosition).toMatchObject({
      n: left + right,
      mean: expect.closeTo(0.04 - (0.01 * teammates) / (left + right), 5),
    });
    for (const text of [formatReport(report), renderHtmlReport(report)]) expect(text).not.toContain("Server settings");
  });

  it("gives an estimator the pitch that the log shows", async () => {
    let length: number | undefined;
    const agent = { side, unum, field: FIFA_PITCH };
    await evaluate({ ...input, agent }, { estimator: ({ field }) => ((length = field?.length), () => ({})) });
    expect(length).toBe(55);
  });

  it("refuses the truth of another player", async () => {
    await expect(evaluate({ ...input, agent: { side, unum: 5 } })).rejects.toEqual(coded("TRUTH_MISMATCH", "own pose"));
  });
});

describe("the replay server", () => {
  async function serve(options: ReplayServerOptions) {
    const server = await startReplayServer({ mode: "sync", ...options });
    onTestFinished(() => server.close());
    return server;
  }
  async function watch(port: number, record?: string) {
    const agent = await Agent.connect({ server: "mujoco", teamName: "Beta", port, record });
    const messages: string[] = [];
    const running = agent.run(({ message }) => void messages.push(Buffer.from(message).toString()));
    await expect(running).rejects.toEqual(coded("CONNECTION_CLOSED"));
    return { place: `${agent.side} ${agent.unum} ${agent.robotType}`, messages };
  }

  it("serves a plain log, and then the recording that an agent made of it", async () => {
    const frames = buildSequence({
      server: "mujoco",
      duration: 0.4,
      teamNames: { right: "Beta" },
      self: { side: "right", robotType: "K1", at: [3, 0] },
    });
    const sent = frames.map(({ message }) => message);
    const file = save("right-4.msgs", sent);
    const record = file.replace("right-4", "run");
    const first = await watch((await serve({ file })).port, record);
    expect(first).toEqual({ place: "right 4 K1", messages: sent.slice(1) });
    expect((await readLogInfo(record)).header).toMatchObject({ version: 3, server: "mujoco", unum: 4 });
    const answers = [];
    for await (const { answer } of readCycles(record)) answers.push(answer?.text);
    expect(answers[5]).toContain("(he1 ");

    const again = await serve({ file: record });
    expect([again.server, again.addedNotice, await watch(again.port)]).toEqual(["mujoco", undefined, first]);
  });

  it("names the recorded agent to any other, and the right server to a client of the wrong one", async () => {
    const { port } = await serve({ file: NOISY, side: "right", unum: 1 });
    for (const other of [
      { teamName: "Alpha" },
      { teamName: "Beta", unum: 2 },
      { teamName: "Beta", robotType: "K1" },
    ] as const) {
      await expect(Agent.connect({ server: "mujoco", port, ...other })).rejects.toEqual(
        coded("INIT_REFUSED", 'teamName "Beta" and robotType "T1" and unum 1'),
      );
    }
    await expect(Agent.connect({ teamName: "Beta", port })).rejects.toEqual(coded("CONNECTION_FAILED", '"mujoco"'));
    const simspark = await serve({ file: BUNDLED_MATCH });
    await expect(Agent.connect({ server: "mujoco", teamName: "Alpha", port: simspark.port })).rejects.toEqual(
      coded("CONNECTION_FAILED", '"simspark"'),
    );
  });

  it("serves a monitor log", async () => {
    const { server, port } = await serve({ file: fixture("monitor-mujoco.msgs.gz"), mode: "real-time" });
    const monitor = await RobocupMonitor.getMonitorInstance({ server, port });
    const state = await monitor.waitFor((each) => each.getScene().getPlayers().length > 0);
    await monitor.close();
    expect([server, state.isStale]).toEqual(["mujoco", false]);
  });
});
