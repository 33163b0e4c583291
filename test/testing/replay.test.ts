import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { evaluate } from "../../src/apps/analysis/index.js";
import { Agent, identifyAgent, Pipeline, readCycles, readLogInfo, readRecording, readTruth } from "../../src/index.js";
import { runRecording } from "../../src/recording/read-cycles.js";
import { replay, startPracticeServer } from "../../src/testing/index.js";
import { BUNDLED_MATCH, fixture, linesOf, messagesOf, scratchFolder } from "../support/files.js";
import { startMockServer } from "../support/mock-server.js";
import { coded } from "../support/thrown.js";

const folder = scratchFolder(afterAll);
const RUN = join(folder, "run.msgs");

async function all<Item>(items: AsyncIterable<Item>) {
  const list: Item[] = [];
  for await (const item of items) list.push(item);
  return list;
}

/** Beams, watches the ball, hears of an opponent from outside, and speaks in its 20th cycle. */
const player = (word: string) => (agent: Agent) => {
  let count = 0;
  agent.beam(-4, 2, -20);
  return ({ world }) => {
    if (world.ball) agent.lookAt(world.ball.position);
    if (++count === 20) agent.say(word);
    if (count === 25)
      world.observe({
        kind: "player",
        teammate: false,
        unum: 9,
        source: "coach",
        position: [-9, 0],
        positionSigma: 0.1,
      });
    agent.debug("count", count);
    agent.debug("percept", "(time (now 1))(See )");
    agent.draw.circle([count, 0], 1);
  };
};
const liveCommands: string[] = [];

beforeAll(async () => {
  const server = await startPracticeServer({ mode: "sync" });
  const agent = await Agent.connect({ teamName: "Blue", port: server.port, record: RUN });
  const handler = player("hello")(agent);
  await agent.run((cycle) => {
    if (agent.sent?.wasHandled && liveCommands.push(agent.sent.text) === 40) return agent.close();
    return handler(cycle);
  });
  await server.close();
});

describe("replay", () => {
  it("repeats a recorded run to the last digit, and ends with the file", async () => {
    const { cycles, differences, compared } = await replay(RUN, player("hello"));
    expect([differences, compared]).toEqual([[], 41]);
    expect(cycles.slice(0, 40).map(({ commands }) => commands)).toEqual(liveCommands);
    expect(liveCommands.join()).toMatch(/\(he1 -?0\.\d{4}/);
    expect(cycles[4]).toMatchObject({ debug: { count: 5 }, shapes: [{ kind: "circle", points: [[5, 0, 0]] }] });
  });

  it("lists where changed code commands otherwise", async () => {
    const { cycles, differences } = await replay(RUN, player("bye"));
    expect(differences).toEqual([
      {
        time: cycles[19]!.time,
        recorded: expect.stringContaining("(say hello)"),
        replayed: expect.stringContaining("(say bye)"),
      },
    ]);
  });

  it("skips the messages that a slow handler skipped", async () => {
    const record = join(folder, "slow.msgs.gz");
    const server = await startMockServer({ mode: "manual" });
    const agent = await Agent.connect({ teamName: "Blue", port: server.port, record });
    const live: number[][] = [];
    const timesIn = ({ data, skipped }) => [...skipped, data].map(({ time }) => time);
    for (const percepts of [1, 3, 2]) {
      const step = agent.step();
      for (let k = 0; k < percepts; k++) server.tick();
      live.push(timesIn(await step));
    }
    agent.step().catch(() => {});
    await agent.close();
    const replayed: number[][] = [];
    await replay(record, () => (cycle) => replayed.push(timesIn(cycle)));
    expect(replayed.slice(0, 3)).toEqual(live);
    expect(live.flat().length).toBeGreaterThan(3);
  });

  it("calls the setup when the live one was, however long the agent answered by itself", async () => {
    const record = join(folder, "idle.msgs");
    const server = await startMockServer({ mode: "sync" });
    const agent = await Agent.connect({ teamName: "Blue", port: server.port, record });
    await server.until(() => server.cycle > 10);
    const handler = player("hello")(agent);
    for (let cycle = 0; cycle < 30; cycle++) handler(await agent.step());
    await agent.close();
    const { differences, compared } = await replay(record, player("hello"));
    expect([differences, compared > 35, readFileSync(record, "utf8")]).toEqual([
      [],
      true,
      expect.stringContaining("(beam"),
    ]);
  });

  it.each(["run", "step"])("keeps the cycles of reset() from the handler of a %s loop", async (loop) => {
    const record = join(folder, `reset-${loop}.msgs`);
    const server = await startPracticeServer({ mode: "sync" });
    const agent = await Agent.connect({
      teamName: "Blue",
      port: server.port,
      monitor: { port: server.monitorPort },
      record,
    });
    const scene = { at: [-2, 0], ball: [1, 1], playMode: "PlayOn" } as const;
    let cycle = await agent.reset(scene);
    const handler = player("hello")(agent);
    let calls = 0;
    if (loop === "run") await agent.run((next) => (++calls === 40 ? agent.close() : handler(next)));
    while (++calls <= 40) {
      handler(cycle);
      cycle = await (calls === 15 ? agent.reset({ ...scene, ball: [1, -1] }) : agent.step());
    }
    await agent.close();
    await server.close();
    const { cycles, differences, compared } = await replay(record, player("hello"));
    expect([differences, cycles.length, compared > 44]).toEqual([[], loop === "run" ? 40 : 41, true]);
  });

  it("plays a cut-off file up to the cut, if asked", async () => {
    const cut = join(folder, "cut-run.msgs");
    const text = readFileSync(RUN, "utf8");
    writeFileSync(cut, text.slice(0, text.lastIndexOf('{"sent"') + 20));
    await expect(replay(cut, player("hello"))).rejects.toEqual(coded("LOG_CUT_OFF"));
    expect(await replay(cut, player("hello"), { onCut() {} })).toMatchObject({ differences: [], compared: 40 });
  });

  it("hands over every message of a file without answers, and stops when the agent is closed", async () => {
    const whole = await replay(BUNDLED_MATCH, () => () => {});
    expect([whole.cycles.length, whole.compared]).toEqual([messagesOf(BUNDLED_MATCH).length, 0]);
    expect(() => whole.differences).toThrow("compared none");
    let calls = 0;
    expect((await replay(BUNDLED_MATCH, (agent) => () => ++calls === 3 && agent.close())).cycles).toHaveLength(2);
  });

  it("gives no differences if the agent closes before any of the handler's cycles is compared", async () => {
    const result = await replay(RUN, (agent) => () => agent.close());
    expect(() => result.differences).toThrow("compared none");
  });

  it("hands over the cycle that a late first step() got after the agent had answered it", async () => {
    const record = join(folder, "late.msgs");
    const { port, close } = await startPracticeServer({ mode: "sync" });
    const early = await Agent.connect({ teamName: "Blue", port });
    const late = await Agent.connect({ teamName: "Blue", port, record });
    await early.step();
    await sleep(300);
    const counter =
      (agent: Agent, count = 0) =>
      () =>
        agent.say(`cycle${++count}`);
    const handler = counter(late);
    await late.step();
    for (let cycle = 0; cycle < 10; cycle++) {
      handler();
      await Promise.all([early.step(), late.step()]);
    }
    await Promise.all([early.close(), late.close()]);
    await close();
    expect(readFileSync(record, "utf8")).toMatch(/"late":true/);
    expect((await replay(record, (agent) => counter(agent))).differences).toEqual([]);
  });

  it("passes on the handler's error, and says how a setup is meant", async () => {
    await expect(replay(RUN, () => () => Promise.reject(new Error("mine")))).rejects.toThrow("mine");
    await expect(replay(RUN, (() => {}) as never)).rejects.toEqual(coded("INVALID_OPTIONS", "return the handler"));
    await expect(replay(RUN, ((agent) => agent.run(() => {})) as never)).rejects.toEqual(coded("AGENT_BUSY"));
  });
});

describe("format version 3", () => {
  it("holds the dialect, and each message's commands and debug data", async () => {
    expect((await readLogInfo(RUN)).header).toMatchObject({ version: 3, server: "simspark", unum: 1 });
    const warnings: string[] = [];
    const cycles = await all(readCycles(RUN, { onWarning: (warning) => warnings.push(warning) }));
    expect(cycles.map(({ message }) => Buffer.from(message).toString())).toEqual(messagesOf(RUN));
    expect([await all(readRecording(RUN)), warnings]).toEqual([cycles.map(({ message }) => message), []]);
    const handled = cycles.flatMap(({ answer }) => (answer?.wasHandled ? answer : []));
    expect(handled.map(({ text }) => text)).toEqual(liveCommands);
    expect(handled[2]?.debug).toMatchObject({ values: { count: 3 }, shapes: [{ kind: "circle" }] });
  });

  it("gives the estimates that the agent had, with its beams and observations", async () => {
    const pipeline = new Pipeline(await identifyAgent(RUN));
    await all(runRecording(RUN, pipeline, {}));
    expect(pipeline.world.players).toMatchObject([{ unum: 9, source: "coach" }]);
  });

  it("cut in an answer gives all before it, and names a damaged answer", async () => {
    const text = readFileSync(RUN, "utf8");
    const [cut, damaged] = [join(folder, "cut.msgs"), join(folder, "damaged.msgs")];
    writeFileSync(cut, text.slice(0, text.lastIndexOf('{"sent"') + 20));
    const cuts: unknown[] = [];
    expect(await all(readCycles(cut, { onCut: (error) => cuts.push(error) }))).toHaveLength(messagesOf(cut).length);
    expect(cuts).toEqual([coded("LOG_CUT_OFF", "last answer")]);
    writeFileSync(damaged, text.replace('"count":3,', '"count":,'));
    await expect(all(readCycles(damaged))).rejects.toEqual(coded("LOG_INVALID", "is not JSON"));
  });

  it("keeps the answers in an excerpt that lacks the first line, saved with CRLF", async () => {
    const excerpt = join(folder, "excerpt.msgs");
    const lines = readFileSync(RUN, "utf8").split("\n");
    const start = lines.findIndex((line) => line.includes('"count":3,'));
    writeFileSync(excerpt, lines.slice(start, start + 7).join("\r\n"));
    const warnings: string[] = [];
    const cycles = await all(readCycles(excerpt, { onWarning: (warning) => warnings.push(warning) }));
    expect([cycles.map(({ answer }) => answer?.debug.values.count), warnings]).toEqual([[4, 5, 6], []]);
  });

  it("opens from its fixture, with its settings, its radio and its late first step()", async () => {
    const file = fixture("version-3-run.msgs.gz");
    expect((await readLogInfo(file)).header).toMatchObject({ version: 3, hasGivenSecret: true });
    const radio = { fields: { role: ["keeper", "striker"] } } as const;
    const { cycles, differences } = await replay(
      file,
      (agent) => {
        let count = 0;
        agent.radio.set("role", "striker");
        return ({ world }) => {
          agent.setJointTarget("hj1", ++count);
          agent.debug("known", [world.game.timeLeftInHalf, agent.radio.teammates[0]?.fields.role]);
        };
      },
      { radio },
    );
    expect([differences, cycles.at(-1)!.debug.known]).toEqual([[], [90, "keeper"]]);
  });
});

describe("format version 2", () => {
  it("opens from its fixture", async () => {
    const { cycles, differences, compared } = await replay(fixture("version-2-run.msgs.gz"), () => () => {});
    expect([cycles.length, compared]).toEqual([41, 41]);
    expect(differences.map(({ recorded }) => recorded).join()).toMatch(/^\(beam -4 2 -20\).*\(say hello\)/);
  });
});

describe("format version 1", () => {
  const [recording, truth] = [fixture("version-1-run.msgs.gz"), fixture("version-1-run.truth.jsonl.gz")];

  it("opens whole, with its truth", async () => {
    expect((await readLogInfo(recording)).header).toMatchObject({ version: 1, server: "simspark", robotType: 2 });
    const cycles = await all(readCycles(recording));
    expect(cycles.map(({ message }) => Buffer.from(message).toString())).toEqual(linesOf(recording).slice(1));
    expect(await all(readTruth(truth))).toEqual(linesOf(truth).map((line) => JSON.parse(line)));
    expect((await evaluate([{ recording }])).recordings[0]!.scored).toBeGreaterThan(0);
  });
});
