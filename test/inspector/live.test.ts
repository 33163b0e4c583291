import { once } from "node:events";
import { connect } from "node:net";
import { join } from "node:path";
import { Agent, Field, Pipeline } from "pitchsight";
import { expect, onTestFinished, test } from "vitest";
import { openLiveInspector } from "../../src/apps/inspector/live-inspector.js";
import { MARK } from "../../src/apps/inspector/protocol.js";
import { scratchFolder } from "../support/files.js";
import { practice } from "../testing/practice-fixture.js";
import { historyOf, serve } from "./recordings.js";

const get = async (url: string, path: string) => (await fetch(`${url}api/${path}`)).json();

async function liveAgent(options = {}) {
  const { server } = await practice();
  const agent = await Agent.connect({ teamName: "Blue", unum: 7, port: server.port, inspect: true, ...options });
  onTestFinished(() => agent.close());
  return { agent, url: agent.inspectorUrl! };
}

/** A live inspector without a server, and a function that gives it one cycle and perhaps its debug values. */
async function fedInspector() {
  const { url, plugin, discard } = await openLiveInspector(0, { teamName: "Blue", robotType: 0, field: Field.from() });
  onTestFinished(discard);
  const pipeline = new Pipeline({ teamName: "Blue" });
  const hooks = plugin({ world: pipeline.world } as never);
  function feed(text: string, values?: object) {
    hooks.onPercept!({ message: Buffer.from(text), data: pipeline.take(text) } as never);
    const debug = { values, shapes: [], issues: [] };
    if (values) hooks.onAnswer!({ text: "", commands: [], overridden: [], debug } as never);
  }
  return { url, feed };
}

test("shows a live agent's own estimates, and closes with it", async () => {
  const { agent, url } = await liveAgent();
  agent.beam(-3, 1);
  for (let cycle = 0; cycle < 20; cycle++) await agent.step();
  const frame = await get(url, `frame/${(await get(url, "timeline/0")).end - 1}`);
  expect(await get(url, "subject")).toMatchObject({ teamName: "Blue", unum: 7, side: "left" });
  expect(frame.time).toBe(agent.world.time);
  expect(frame.self.position[0]).toBeCloseTo(agent.world.self!.head.position.x, 5);
  await agent.close();
  await expect(fetch(url)).rejects.toThrow();
});

test("plays on, and can close, while a browser asks and never reads", async () => {
  const { agent, url } = await liveAgent();
  const { host, hostname, port } = new URL(url);
  const browser = connect(Number(port), hostname).on("error", () => {});
  onTestFinished(() => void browser.destroy());
  browser.write(`GET /api/frame/0 HTTP/1.1\r\nHost: ${host}\r\n\r\n`.repeat(200));
  await once(browser, "readable");
  const start = agent.world.time!;
  for (let cycle = 0; cycle < 100; cycle++) await agent.step();
  expect(agent.world.time).toBeCloseTo(start + 2);
  await agent.close();
});

test("keeps the last two minutes", async () => {
  const { url, feed } = await fedInspector();
  for (let cycle = 0; cycle < 6500; cycle++) feed(`(time (now ${cycle / 50}))`);
  expect(await get(url, "timeline/0")).toMatchObject({ first: 500, from: 500, end: 6500 });
  expect(await get(url, "frame/500")).toMatchObject({ time: 10 });
  expect(await (await fetch(`${url}api/frame/499`)).text()).toBe("Only messages 501 to 6500 are kept.");
  expect(await get(url, "frame/499?or-oldest")).toMatchObject({ index: 500 });
});

test("keeps fewer messages if they are huge", async () => {
  const { url, feed } = await fedInspector();
  for (let cycle = 0; cycle < 12; cycle++) feed("(time (now 1))".padEnd(4 * 1024 * 1024));
  expect(await get(url, "timeline/0")).toMatchObject({ first: 4, end: 12 });
});

test("counts debug data against the same limit", async () => {
  const { url, feed } = await fedInspector();
  for (let cycle = 0; cycle < 40; cycle++) feed("(time (now 1))", { large: ["x".repeat(1024 * 1024)] });
  expect(await get(url, "timeline/0")).toMatchObject({ first: 9, end: 40 });
});

test("plots no more names than one cycle may have, however many there are in all", async () => {
  const { url, feed } = await fedInspector();
  for (let cycle = 0; cycle < 300; cycle++) feed("(time (now 1))", { [`name ${cycle}`]: cycle });
  expect((await get(url, "timeline/0")).traceKinds).toHaveLength(256);
  expect((await get(url, "frame/299")).answer.values).toEqual({ "name 299": 299 });
});

test("shows the same of a live agent as of its recording", async () => {
  const record = join(scratchFolder(onTestFinished), "run.msgs");
  const talker = (agent) => ({ name: "talker", beforeAnswer: () => agent.setJointTargets({ hj1: 5, hj2: -5 }) });
  const estimator = () => () => ({ ball: { position: [1, 2] } });
  const { agent, url } = await liveAgent({ record, plugins: [talker], estimator });
  for (let cycle = 0; cycle < 10; cycle++) {
    const { world } = await agent.step();
    world.observe({
      kind: "player",
      teammate: true,
      unum: 3,
      source: "coach",
      position: [4, cycle / 100],
      positionSigma: 0.1,
    });
    agent.setJointTarget("hj1", 30);
    agent.debug("cycle", cycle);
    agent.debug("__proto__", cycle < 5);
    agent.debug("broken", () => JSON.parse("{"));
    agent.draw.circle([1, 2], 3);
  }
  await agent.step();
  const index = (await get(url, "timeline/0")).end - 2;
  const [live, traces] = [
    await get(url, `frame/${index}`),
    await get(url, `traces/${index - 5}?name=cycle&name=__proto__`),
  ];
  await agent.close();

  expect(live.players).toMatchObject([{ unum: 3, source: "coach", age: 0 }]);
  expect(live.marks & MARK.issue).toBeTruthy();
  expect(live.answer).toMatchObject({
    commands: [
      { slot: "hj1", owner: "user" },
      { slot: "hj2", owner: "talker" },
    ],
    overridden: [{ slot: "hj1", owner: "talker", text: "target 5" }],
    values: { cycle: 9 },
    shapes: [{ kind: "circle", radius: 3 }],
    issues: [{ item: "debug/broken" }],
    estimate: { ball: [1, 2] },
  });
  expect(traces.traces).toEqual([
    [4, 5, 6, 7, 8, 9, null],
    ["true", ...Array(5).fill("false"), null],
  ]);
  const fileUrl = await serve(await historyOf(record));
  const { answer, players, marks } = live;
  expect(await get(fileUrl, `frame/${index}`)).toMatchObject({ answer, players, marks });
  expect(await get(fileUrl, `traces/${index - 5}?name=cycle&name=__proto__`)).toEqual(traces);
});

test("shows what the user's own perceptors read, and no issue for it", async () => {
  const { agent, url } = await liveAgent({ perceptors: { GYR: (list) => list.length } });
  await agent.step();
  const { data } = await get(url, `frame/${(await get(url, "timeline/0")).end - 1}`);
  expect(data).toMatchObject({ custom: { GYR: 2 }, issues: [] });
});

test("gives frames the monitor's truth of their own cycle", async () => {
  const { server } = await practice();
  const agent = await Agent.connect({
    teamName: "Blue",
    port: server.port,
    monitor: { port: server.monitorPort },
    inspect: true,
  });
  onTestFinished(() => agent.close());
  const url = agent.inspectorUrl!;
  agent.monitor.trainer.dropBall();
  agent.monitor.trainer.moveBall([0, 0, 0.04], [6, 0, 0]);
  const trueBalls = new Map<number | undefined, number>();
  for (let cycle = 0; cycle < 100; cycle++) {
    const { data } = await agent.step();
    trueBalls.set(data.time, server.truth.ball.position.x);
  }
  const { marks, times } = await get(url, "timeline/0");
  const matched = times.flatMap((time, index) =>
    marks[index] & MARK.truth ? [{ x: trueBalls.get(time), index }] : [],
  );
  expect(matched.length).toBeGreaterThan(10);
  for (const { x, index } of matched) expect((await get(url, `frame/${index}`)).truth.ball[0]).toBeCloseTo(x, 2);
  expect(matched.at(-1)!.x - matched[0]!.x).toBeGreaterThan(0.5);
});
