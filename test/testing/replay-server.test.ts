import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import { Readable } from "node:stream";
import { afterAll, describe, expect, it, onTestFinished } from "vitest";
import { Agent, Parser, type ParsedData, readLogInfo } from "../../src/index.js";
import { ReplayClient } from "../../src/testing/replay-server/client.js";
import { type ReplayServerOptions, startReplayServer } from "../../src/testing/replay-server/replay-server.js";
import { BUNDLED_MATCH, fixture, linesOf, messagesOf, scratchFolder } from "../support/files.js";
import { framed, startTcpServer, unframed } from "../support/mock-server.js";
import { coded } from "../support/thrown.js";

const folder = scratchFolder(afterAll);
const real = messagesOf(BUNDLED_MATCH);

async function serve(options: ReplayServerOptions) {
  const server = await startReplayServer(options);
  onTestFinished(() => server.close());
  return server;
}

async function watch(port: number) {
  const agent = await Agent.connect({ teamName: "Alpha", port });
  const percepts: ParsedData[] = [];
  const running = agent.run(({ data, skipped }) => percepts.push(...skipped, data));
  await expect(running).rejects.toEqual(coded("CONNECTION_CLOSED"));
  return { place: `${agent.side} ${agent.unum}`, percepts };
}

it("sends a recording byte for byte with the real framing, and then closes", async () => {
  const file = fixture("version-1.msgs");
  const server = await serve({ file });
  const chunks: Buffer[] = [];
  const socket = connect(server.port, "127.0.0.1").on("data", (chunk: Buffer) => chunks.push(chunk));
  socket.write(framed("(scene rsg/agent/nao/nao.rsg)"));
  await once(socket, "close");
  expect(unframed(Buffer.concat(chunks)).frames).toEqual(messagesOf(file));
  expect(server.addedNotice).toBeUndefined();
});

it.each([{ mode: "sync" }, { speed: 1000 }] as const)("gives each agent the whole match with %j", async (pace) => {
  const { port } = await serve({ file: BUNDLED_MATCH, ...pace });
  const parser = new Parser();
  const expected = JSON.stringify(real.map((message) => parser.parse(message)));
  for (const { place, percepts } of await Promise.all([watch(port), watch(port)])) {
    expect([place, percepts.length]).toEqual(["left 6", real.length]);
    expect(JSON.stringify(percepts) === expected).toBe(true);
  }
});

it("plays a plain log up to its cut, with the side and number given", async () => {
  const file = join(folder, "cut.msgs");
  writeFileSync(file, real.slice(0, 4).join("\n").slice(0, -3));
  const errors: Error[] = [];
  const { port } = await serve({ file, mode: "sync", side: "right", unum: 9, onError: (error) => errors.push(error) });
  const { place, percepts } = await watch(port);
  expect([place, percepts.length, errors]).toEqual(["right 9", 3, [coded("LOG_CUT_OFF", "line 4")]]);
});

it("stops waiting for its next message when the client leaves", async () => {
  let playing!: Promise<void>;
  const { port } = await startTcpServer((socket) => {
    playing = new ReplayClient(socket).play(Readable.from(real), 3_600_000);
  });
  const socket = connect(port, "127.0.0.1");
  await once(socket, "data");
  socket.destroy();
  await expect(playing).resolves.toBeUndefined();
});

it("refuses a missing or empty file, bad options and a taken port", async () => {
  const { port } = await serve({ file: BUNDLED_MATCH });
  await expect(serve({ file: join(folder, "none") })).rejects.toEqual(coded("FILE_UNREADABLE"));
  writeFileSync(join(folder, "header.msgs"), `${linesOf(BUNDLED_MATCH)[0]}\n`);
  await expect(serve({ file: join(folder, "header.msgs") })).rejects.toEqual(coded("LOG_INVALID", "no messages"));
  await expect(serve({ file: BUNDLED_MATCH, speed: 0 })).rejects.toEqual(coded("INVALID_OPTIONS", "speed"));
  await expect(serve({ file: BUNDLED_MATCH, port })).rejects.toEqual(coded("PORT_IN_USE"));
});

describe.each([
  { log: "an excerpt", file: BUNDLED_MATCH, teamName: "Alpha", robotType: 3 },
  { log: "a whole recording", file: fixture("version-1.msgs"), teamName: "Blue", robotType: 4 },
] as const)("a replay of $log", ({ file, teamName, robotType }) => {
  it.each([{ mode: "sync" }, { speed: 1000 }] as const)("names its agent to any other, with %j", async (pace) => {
    const errors: Error[] = [];
    const { port } = await serve({ file, ...pace, onError: (error) => errors.push(error) });
    const refusal = coded("INIT_REFUSED", `teamName "${teamName}" and robotType ${robotType}`);
    for (const other of [{ teamName: "Red", robotType }, { teamName: "Red" }, { teamName, robotType: 1 as const }]) {
      await expect(Agent.connect({ ...other, port })).rejects.toEqual(refusal);
    }
    await expect(Agent.connect({ teamName, robotType: 0, port })).rejects.toEqual(refusal);
    await expect.poll(() => errors).toEqual([refusal, refusal, refusal]);
  });

  it("gives its robot type to an agent that names none", async () => {
    const { port } = await serve({ file, mode: "sync" });
    const record = join(folder, `${teamName}.msgs`);
    const agent = await Agent.connect({ teamName, port, record });
    await agent.close();
    expect([agent.robotType, (await readLogInfo(record)).header?.robotType]).toEqual([robotType, robotType]);
  });
});

it("names the team that a plain log's own limbs show", async () => {
  const file = join(folder, "plain.msgs");
  writeFileSync(file, real.join("\n"));
  const { port } = await serve({ file, mode: "sync" });
  await expect(Agent.connect({ teamName: "Beta", port })).rejects.toEqual(coded("INIT_REFUSED", 'teamName "Alpha".'));
  expect((await watch(port)).percepts).toHaveLength(real.length);
});
