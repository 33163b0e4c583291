import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { afterAll, describe, expect, it } from "vitest";
import { Parser, readLogInfo, type ReadLogOptions, readRecording } from "../../src/index.js";
import { readLogLines } from "../../src/recording/log-lines.js";
import { readLogOfKind } from "../../src/recording/read-recording.js";
import { BUNDLED_MATCH, fixture, messagesOf, scratchFolder } from "../support/files.js";
import { coded } from "../support/thrown.js";

const folder = scratchFolder(afterAll);
const real = messagesOf(BUNDLED_MATCH).slice(0, 150);
const plain = `${real.join("\n")}\n`;

function saved(content: string | Uint8Array, name = "log.msgs") {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

async function read(path: string, options?: ReadLogOptions) {
  const messages: string[] = [];
  try {
    for await (const message of readRecording(path, options)) messages.push(Buffer.from(message).toString());
    return { messages };
  } catch (error) {
    return { messages, error };
  }
}

it("opens a recording of format version 1 whole", async () => {
  const path = fixture("version-1.msgs");
  expect(await readLogInfo(path)).toMatchObject({
    kind: "agent",
    header: { version: 1, teamName: "Blue", robotType: 4, field: { length: 30, ringRadius: 2 } },
  });
  const { messages, error } = await read(path);
  expect([error, messages.length]).toEqual([undefined, readFileSync(path, "utf8").match(/^\(time/gm)!.length]);
  const percepts = messages.map((message) => new Parser().parse(message));
  expect(percepts.flatMap(({ issues }) => issues)).toEqual([]);
  expect(percepts.map(({ joints }) => Object.keys(joints).length)).toEqual(messages.map(() => 24));
  expect(percepts.find(({ gameState }) => gameState?.side)?.gameState).toMatchObject({ side: "left", unum: 7 });
});

describe("a log gives the same messages", () => {
  it.each([
    ["as it is", plain],
    ["without a last line break", plain.trimEnd()],
    ["with CRLF and a BOM", `\ufeff${plain.replaceAll("\n", "\r\n")}`],
    ["with CR", plain.replaceAll("\n", "\r")],
    ["with blank lines and spaces", `\n${plain.replaceAll("\n", " \n\t\n ")}`],
    ["after a first line", `\ufeff${readFileSync(fixture("version-1.msgs"), "utf8").split("\n")[0]}\r\n${plain}`],
  ])("%s, plain or gzipped", async (_, text) => {
    expect(await read(saved(text))).toEqual({ messages: real });
    expect(await read(saved(gzipSync(text), "log.GZ"))).toEqual({ messages: real });
  });

  it.each([
    ["one perceptor to a line", (message: string) => message.replaceAll(")(", ")\r\n(")],
    ["one list to a line", (message: string) => message.replace(/ ?\(/g, "\n\t(")],
  ])("typed %s", async (_, retype) => {
    const parse = (message: string) => new Parser().parse(message);
    const { messages } = await read(saved(real.slice(0, 5).map(retype).join("\n")));
    expect(messages.map(parse)).toEqual(real.slice(0, 5).map(parse));
  });

  it("and line numbers, when a CRLF straddles two chunks", async () => {
    const numbers: number[] = [];
    for await (const line of readLogLines(saved(`${"x".repeat(2 ** 16 - 1)}\r\ny\r\n`))) numbers.push(line.number);
    expect(numbers).toEqual([1, 2]);
  });
});

describe("an agent's standard output", () => {
  it.each([
    "planner done",
    "took (3 ms",
    "[12:00:01] kick",
    '{"step":1}',
    "(he1 0.5)(syn)",
    "late at (time (now 1.00))",
  ])("gives only the percepts, and one warning, with lines such as %s", async (noise) => {
    const warnings: string[] = [];
    const path = saved(`${noise}\n${plain.replaceAll("\n", `\n${noise}\n`)}`);
    expect(await read(path, { onWarning: (warning) => warnings.push(warning) })).toEqual({ messages: real });
    expect(warnings).toEqual([expect.stringMatching(/^Skipped 151 lines .*line 1: /)]);
  });

  it.each(["recv: ", "[12:00:01.5] ", "[7] "])("loses the prefix %s", async (prefix) => {
    expect(await read(saved(real.map((message) => prefix + message).join("\n")))).toEqual({ messages: real });
  });
});

it.each([
  ["one part to a line", (frame: string) => frame.replace(/\(R[SD][GS] 0 1\)/, "\n$&\n")],
  ["one list to a line", (frame: string) => frame.replaceAll("(", "\n  (")],
])("a monitor frame typed %s stays one frame", async (_, retype) => {
  const frames = messagesOf(fixture("monitor-roster.msgs.gz")).slice(0, 3);
  const found: string[] = [];
  for await (const { bytes } of readLogOfKind(saved(frames.map(retype).join("\n")), {}, "monitor")) {
    found.push(bytes.toString().replace(/\s/g, ""));
  }
  expect(found).toEqual(frames.map((frame) => frame.replace(/\s/g, "")));
});

describe("a cut", () => {
  it("in the last line is named after all that came before", async () => {
    const path = saved(plain.slice(0, -4));
    expect(await read(path)).toEqual({ messages: real.slice(0, -1), error: coded("LOG_CUT_OFF", "line 150") });
    const cuts: unknown[] = [];
    expect(await read(path, { onCut: (cut) => cuts.push(cut) })).toEqual({ messages: real.slice(0, -1) });
    expect(cuts).toEqual([coded("LOG_CUT_OFF")]);
  });

  it.each([0.3, 0.6, 0.9999])("at %f of a gzip stream loses only what follows", async (share) => {
    const packed = gzipSync(plain);
    const { messages, error } = await read(saved(packed.subarray(0, packed.length * share), "cut.gz"));
    expect(messages.length).toBeGreaterThan(real.length * (share - 0.05));
    expect(messages).toEqual(real.slice(0, messages.length));
    expect(error).toEqual(coded("LOG_CUT_OFF", `line ${messages.length + 1}`));
  });

  it.each([
    [[real[0]!, real[1]!.slice(0, 300), real[2]!]],
    [["(See (B (pol 1 2 3)))", "(See (B (pol 1", "(See (B (pol 4 5 6)))"]],
  ])("in the middle does not swallow the next message", async (lines) => {
    expect((await read(saved(lines.join("\n")))).messages).toEqual(lines.map((line) => line.trim()));
  });
});

describe("a file that is no agent log", () => {
  const header = (fields: object) => JSON.stringify({ format: "pitchsight-recording", version: 1, ...fields });

  it.each([
    ["LOG_INVALID", "is empty", "\n"],
    ["LOG_INVALID", "is not a server message", "Monday's match (2 goals)\n"],
    ["LOG_INVALID", "UTF-16", Buffer.from(`\ufeff${plain}`, "utf16le")],
    ["LOG_INVALID", "must end in .gz", gzipSync(plain)],
    ["LOG_INVALID", "Upgrade", header({ version: 4 })],
    ["LOG_INVALID", "robotType", header({ teamName: "A", robotType: 9 })],
    ["LOG_INVALID", "not valid JSON", header({}).slice(0, 20)],
    ["WRONG_LOG_KIND", "holds JSON", '{"time":1}'],
    ["WRONG_LOG_KIND", "monitor log", "((time 1))(RDS 0 1)((nd))"],
    ["FRAME_TOO_LARGE", "line 1 goes on", `(See\n${"a\n".repeat(200_000)}`],
    ["FRAME_TOO_LARGE", "line 1", Buffer.alloc(2 ** 24 + 1, "x")],
  ])("gives %s: %s", async (code, text, content) => {
    expect(await read(saved(content))).toEqual({ messages: [], error: coded(code, text) });
  });

  it.each([
    ["game.tar.gz", gzipSync(`game.msgs${"\0".repeat(503)}${plain}`)],
    ["game.zip", `PK\x03\x04\n\0\0\0game.msgs${plain}`],
    ["game.msgs.bz2", Buffer.from("425a6839314159265359c1c080e2000001410a", "hex")],
  ])("is to be unpacked first if it is %s", async (name, content) => {
    expect(await read(saved(content, name))).toEqual({ messages: [], error: coded("LOG_INVALID", "Unpack it first") });
  });

  it("is named if it is missing, a folder, or text called .gz", async () => {
    expect((await read(join(folder, "none"))).error).toEqual(coded("FILE_UNREADABLE", "no such file"));
    expect((await read(folder)).error).toEqual(coded("FILE_UNREADABLE", "is a folder"));
    expect((await read(saved(plain, "text.gz"))).error).toEqual(coded("LOG_INVALID", "not gzip"));
  });
});

it("streams: the first message comes before the file is read", async () => {
  let bytesRead = 0;
  const messages = readRecording(saved(plain.repeat(10)), { onProgress: (bytes) => (bytesRead = bytes) });
  await messages.next();
  await messages.return(undefined);
  expect(bytesRead).toBeGreaterThan(0);
  expect(bytesRead).toBeLessThan(plain.length);
});
