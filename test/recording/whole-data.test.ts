// What was written is read whole, and what is missing is reported.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, describe, expect, it } from "vitest";
import { DebugLog } from "../../src/agent/debug/debug-log.js";
import { identifyAgent, Parser, readCycles, type ReadLogOptions } from "../../src/index.js";
import { MessageInterpreter, readMonitorLog } from "../../src/monitor/index.js";
import { formatAnswer } from "../../src/recording/answer-line.js";
import { fixture, linesOf, messagesOf, scratchFolder } from "../support/files.js";
import { coded } from "../support/thrown.js";

const folder = scratchFolder(afterAll);
const RUN = linesOf(fixture("version-2-run.msgs.gz"));

function saved(text: string) {
  writeFileSync(join(folder, "log.msgs"), text);
  return join(folder, "log.msgs");
}

async function cyclesOf(path: string, options?: ReadLogOptions) {
  const cycles = [];
  for await (const { message, answer } of readCycles(path, options)) {
    cycles.push({ text: Buffer.from(message).toString(), answer });
  }
  return cycles;
}

describe("an answer", () => {
  const withAnswer = (line: string) => saved(`${RUN[0]}\n${RUN[1]}\n${line}\n`);

  it.each([
    ["long texts", "語".repeat(16_380), "\x01".repeat(100)],
    ["many values", Array.from({ length: 5461 }, () => ({})), ""],
  ])("opens with the most debug data that an agent takes: %s", async (_, value, label) => {
    const log = new DebugLog();
    log.listen();
    log.add("first", value);
    for (let k = 0; k < 20_000; k++) log.drawing.text([1, 2], label);
    const taken = log.take();
    const values = Object.fromEntries(Array.from({ length: 256 }, (_, k) => [`v${k}`, taken.values.first!]));
    const empty = { owners: {}, overridden: [], inputs: [], radio: [] };
    const line = formatAnswer(
      { ...empty, text: "", wasHandled: true, isResetting: false, debug: { ...taken, values } },
      0,
    );
    const { debug } = (await cyclesOf(withAnswer(line)))[0]!.answer!;
    expect([Object.keys(debug.values).length, debug.values.v255, debug.shapes.length]).toEqual([256, value, 20_000]);
  });

  it("stays with its message after minutes of others", async () => {
    const path = withAnswer(`${"(time (now 9))(See )\n".repeat(9000)}{"sent":"(say late)","behind":9000}`);
    expect((await cyclesOf(path))[0]!.answer?.text).toBe("(say late)");
  });

  it("is refused unbuilt if no cycle can have so many values, and else at its first bad one", async () => {
    const shapes = (count: number) => withAnswer(`{"sent":"","shapes":[${"{},".repeat(count)}{}]}`);
    await expect(cyclesOf(shapes(2_700_000))).rejects.toEqual(coded("LOG_INVALID", "more values"));
    const error = await cyclesOf(shapes(100_000)).catch((thrown) => thrown);
    expect([error, error.cause.issues.length]).toEqual([coded("LOG_INVALID", "shapes.0.kind"), 3]);
  });
});

describe.each([
  ["SimSpark", RUN.slice(0, 24)],
  ["the MuJoCo server", linesOf(fixture("striker-mujoco.msgs.gz")).slice(0, 24)],
])("a plain recording of %s", (_, lines) => {
  it("reports a cut between two perceptors, and in a line's first characters", async () => {
    for (let count = 17; count < lines.length; count++) {
      const line = lines[count]!;
      const between = [...line.matchAll(/\)(?=\((?:HJ|GS|GYR|See|pos|quat) )/g)].map(({ index }) => index + 1);
      for (const length of [1, 3, 5, 7, ...between.slice(0, 4), ...between.slice(-3)]) {
        const path = saved(`${lines.slice(0, count).join("\n")}\n${line.slice(0, length)}`);
        await expect(cyclesOf(path), `${count} ${length}`).rejects.toEqual(coded("LOG_CUT_OFF", `line ${count + 1}`));
      }
    }
  });

  it("is whole without its last line break", async () => {
    const excerpts = lines.slice(1, 8).map((_, k) => [lines[0], ...lines.slice(9 + k, 12 + k)]);
    const starts = lines.slice(1).map((_, k) => lines.slice(0, k + 2));
    for (const some of [...starts, ...excerpts]) {
      const text = some.join("\n");
      expect(await cyclesOf(saved(text))).toEqual(await cyclesOf(saved(`${text}\n`)));
    }
  });
});

describe("a percept in a logger's line", () => {
  const percept = String.raw`(time (now 1.00))(hear Blue 1.00 self it's\a"b)(HJ (n hj1) (ax 0.00))`;
  const python = percept.replace(/['\\]/g, "\\$&");

  it.each([
    `rx b'${python}'`,
    `rx bytearray(b'\\x00\\x00\\x00E${python}\\n')`,
    JSON.stringify({ level: "info", msg: percept, took: "(3 ms)" }),
    `recv(${percept}) [71 bytes]`,
  ])("is read as it was sent: %s", async (line) => {
    expect((await cyclesOf(saved(`${line}\n${line}\n`))).map(({ text }) => text)).toEqual([percept, percept]);
  });

  it("has no issue, and tells its robot", async () => {
    const path = fixture("python-bytearray.log");
    const parser = new Parser({ server: "mujoco" });
    expect((await cyclesOf(path)).map(({ text }) => parser.parse(text).issues)).toEqual([[], [], [], []]);
    expect(await identifyAgent(path)).toMatchObject({ robotType: "T1", teamName: "Otters" });
  });
});

it.each(["(period 0)", "(t nan)", "(period 0))(BAT (level 3)"])("the joints tell the robot beside %s", async (item) => {
  const path = saved(readFileSync(fixture("extra-game-item.log"), "utf8").replaceAll("(period 0)", item));
  expect(await identifyAgent(path)).toMatchObject({ robotType: "T1", teamName: "Otters", side: "left" });
});

describe("a monitor log of two runs", () => {
  it("keeps no team of the first", async () => {
    const teams = [];
    for await (const { gameState } of readMonitorLog(fixture("two-runs.log"))) {
      teams.push([gameState.teamLeft, gameState.teamRight]);
    }
    expect(teams).toEqual([
      ["Otters", "Herons"],
      [undefined, undefined],
      ["Lynx", undefined],
    ]);
  });

  it.each(["monitor-roster-server.log.gz", "monitor-mujoco-server.log.gz"])(
    "reads the second as if alone: %s",
    (name) => {
      const frames = messagesOf(fixture(name));
      const interpreter = new MessageInterpreter();
      const read = () => frames.map((frame) => JSON.stringify(interpreter.interpret(frame)));
      expect(read()).toEqual(read());
    },
  );
});
