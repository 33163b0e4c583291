import { createHash } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { constants, createGzip, gunzipSync } from "node:zlib";
import { afterAll, expect, it, vi } from "vitest";
import { Agent, readLogInfo, readRecording } from "../../src/index.js";
import { LogWriter } from "../../src/recording/log-writer.js";
import { linesOf, messagesOf, scratchFolder } from "../support/files.js";
import { startMockServer, startTcpServer } from "../support/mock-server.js";
import { startScript } from "../support/run-script.js";
import { coded } from "../support/thrown.js";

const folder = scratchFolder(afterAll);

it.each(["agent.msgs", "agent.msgs.gz"])("records every message to %s, one to a line", async (name) => {
  const record = join(folder, name);
  const server = await startMockServer({ mode: "sync", perceptors: () => "(See\r\n)" });
  const agent = await Agent.connect({ teamName: "2024", robotType: 2, port: server.port, record });
  await agent.run(({ data }) => data.time === 20 && agent.close());
  expect((await readLogInfo(record)).header).toMatchObject({ version: 3, teamName: "2024", robotType: 2 });
  expect(messagesOf(record)).toHaveLength(20);
  expect(linesOf(record)[2]).toBe("(time (now 2))(GS (unum 1) (team left) (t 0) (pm PlayOn))(See  )");
});

it.each(["crash.msgs", "crash.msgs.gz"])("leaves %s whole without being closed", async (name) => {
  const path = join(folder, name);
  const writer = await LogWriter.create(path);
  for (let now = 0; now < 50; now++) writer.writeLine(`(time (now ${now}))(See )`);
  const countMessages = async () => {
    let count = 0;
    for await (const message of readRecording(path)) count += Number(message.length > 0);
    return count;
  };
  await expect.poll(countMessages, { timeout: 30_000 }).toBe(50);
  await writer.close();
});

it("makes a whole gzip file of no lines, and of more than one chunk of output", async () => {
  const path = join(folder, "large.jsonl.gz");
  const writer = await LogWriter.create(path);
  expect(linesOf(path)).toEqual([]);
  const lines = Array.from({ length: 40_000 }, (_, k) => createHash("md5").update(`${k}`).digest("hex"));
  for (const line of lines) writer.writeLine(line);
  await writer.close();
  expect(linesOf(path).join() === lines.join()).toBe(true);
});

it.each([
  { name: "ctrl-c.msgs", flags: [], ending: [null, "SIGINT"] },
  { name: "ctrl-c-busy.msgs.gz", flags: ["--spin"], ending: [null, "SIGINT"] },
  { name: "ctrl-c-handled.msgs.gz", flags: ["--handle"], ending: [7, null] },
])(
  "Ctrl-C leaves $name whole, and ends the process as usual",
  async ({ name, flags, ending }) => {
    const record = join(folder, name);
    const server = await startMockServer({ mode: "manual" });
    const options = JSON.stringify({ teamName: "Blue", port: server.port, record });
    const { child, done, printed } = startScript("test/support/agent-process.ts", [options, ...flags]);
    await printed(/joined/);
    for (let cycle = 0; cycle < 20; cycle++) server.tick();
    const count = async () => {
      let messages = 0;
      for await (const message of readRecording(record)) messages += Number(message.length > 0);
      return messages;
    };
    await expect.poll(count, { timeout: 30_000 }).toBe(22);
    if (flags.includes("--spin")) {
      child.stdin.write("\n");
      await printed(/spinning/);
    }
    child.kill("SIGINT");
    await done;
    expect([child.exitCode, child.signalCode, await count()]).toEqual([...ending, 22]);
  },
  60_000,
);

it("keeps a gzip file up to date when each turn of the event loop brings many lines", async () => {
  const path = join(folder, "busy.msgs.gz");
  const writer = await LogWriter.create(path);
  const linesOnDisk = () =>
    gunzipSync(readFileSync(path), { finishFlush: constants.Z_SYNC_FLUSH }).toString().split("\n").length - 1;
  const write = vi.spyOn(Object.getPrototypeOf(createGzip()), "write");
  for (let now = 0; now < 500; now++) writer.writeLine(`(time (now ${now}))(See )`);
  await expect.poll(linesOnDisk, { timeout: 30_000 }).toBe(500);
  // Each write takes a turn, and an agent whose handler blocks has few of them.
  expect(write).toHaveBeenCalledTimes(2);
  write.mockRestore();
  await writer.close();
});

it("neither overwrites a file nor connects when it cannot record", async () => {
  const server = await startMockServer({ mode: "sync" });
  const connect = (record: string) => Agent.connect({ teamName: "Blue", port: server.port, record });
  writeFileSync(join(folder, "old"), "kept");
  await expect(connect(join(folder, "old"))).rejects.toEqual(coded("FILE_EXISTS"));
  await expect(connect(join(folder, "no/folder"))).rejects.toEqual(coded("FILE_UNWRITABLE"));
  expect([readFileSync(join(folder, "old"), "utf8"), server.clients]).toEqual(["kept", []]);
});

it("leaves no file behind when no message came", async () => {
  const record = join(folder, "nothing.msgs");
  const { port } = await startTcpServer((socket) => socket.end());
  await expect(Agent.connect({ teamName: "Blue", port, record })).rejects.toEqual(coded("CONNECTION_CLOSED"));
  expect(existsSync(record)).toBe(false);
});

it("can be tried again with the same path after a refusal", async () => {
  const record = join(folder, "refused.msgs");
  const { port } = await startMockServer({ mode: "sync" });
  const first = await Agent.connect({ teamName: "Blue", unum: 1, port });
  await expect(Agent.connect({ teamName: "Blue", unum: 1, port, record })).rejects.toEqual(coded("INIT_REFUSED"));
  const second = await Agent.connect({ teamName: "Blue", unum: 2, port, record });
  await Promise.all([first.close(), second.close()]);
  expect(messagesOf(record)[1]).toContain("(unum 2)");
});

it("reports a failed write when the match ends", async ({ onTestFinished }) => {
  const { close } = LogWriter.prototype;
  const failing = vi.spyOn(LogWriter.prototype, "close").mockImplementation(async function (this: LogWriter) {
    await close.call(this);
    throw new Error("disk full");
  });
  onTestFinished(() => failing.mockRestore());
  const server = await startMockServer({ mode: "sync" });
  const agent = await Agent.connect({ teamName: "Blue", port: server.port, record: join(folder, "full.msgs") });
  await expect(agent.run(() => server.close())).rejects.toThrow("disk full");
});
