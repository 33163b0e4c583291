// `pitchsight pack` and its folder, on the practice server. test/mujoco/competition.test.ts has `init` and a real server.
import { execFileSync, spawn } from "node:child_process";
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { dirname, join } from "node:path";
import { startPracticeServer } from "pitchsight/testing";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { twoFreePorts } from "../../src/servers/process/server-process.js";
import { floats, onnx } from "../motion/onnx.js";
import { ROOT, scratchFolder } from "../support/files.js";
import { BUILT_CLI, handIn, run } from "../support/hand-in.js";

const SOON = { timeout: 60_000 };
const NAME = "$HOME`id`;&*";

/** Reads files in each way, says what it finds, and crashes as number 2 if CRASH is set. */
const TEAM = `#!/usr/bin/env node
import { readFileSync, realpathSync } from "node:fs";
import { Policy } from "pitchsight/motion";
import { walkLearningTask } from "pitchsight/training";
import { gain } from "../lib/gain.js";
// "notes.txt" is nobody's business.
export default {
  options: () => ({ radio: { secret: "the same in every match" }, monitor: true }),
  async player(agent) {
    const network = ["nets/type", agent.robot.type, ".onnx"].join("");
    const act = (action) => say("action " + action);
    const policy = await Policy.load(agent, network, { actionSize: 1, observe: () => [gain], act });
    const said = new Set();
    const say = (text) => said.has(text) || console.log(text) || said.add(text);
    let cycles = 0;
    return ({ world }) => {
      policy.step();
      say(agent.teamName + (world.game.isShootOut ? " in a shoot-out" : " in a match") + typeof walkLearningTask);
      if (agent.radio.counts.taken > 0) say("understands");
      if (agent.radio.counts.ignored > 2) say("hears strangers");
      if (++cycles === 30) say(readFileSync(new URL("late.txt", import.meta.url), "utf8"));
      if (process.env.CRASH && agent.unum === 2) throw new Error("Out of ideas");
    };
  },
};
if (import.meta.filename === realpathSync(process.argv[1])) throw new Error("It is not the main module");`;

function write(folder: string, files: Record<string, string | Uint8Array>) {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

const cli = (cwd: string, ...args: string[]) => run(process.execPath, [BUILT_CLI, ...args], { cwd });
const pack = (cwd: string, ...args: string[]) => cli(cwd, "pack", "--server", "simspark", "--size", "2", ...args);

async function startServer(port = 0) {
  const server = await startPracticeServer({ port, monitorPort: 0 });
  onTestFinished(() => server.close());
  return server;
}

beforeAll(() => void execFileSync("npm", ["run", "build"], { cwd: ROOT }));

describe.runIf(process.platform === "linux")("a packed team", () => {
  const scratch = scratchFolder(afterAll);
  const [folder, copy] = [join(scratch, "Ann's $team 1"), join(scratch, "Ann's $team 1 copy")];
  let printed: string;

  beforeAll(async () => {
    const weights = { w: { shape: [1, 1], location: "type0.onnx.data" } };
    const project = write(join(scratch, "project"), {
      "src/team.ts": TEAM,
      "src/late.txt": "read late",
      "lib/gain.ts": `import { readFileSync } from "node:fs";
        export const { gain } = JSON.parse(readFileSync(import.meta.dirname + "/ga" + "in.js" + "on", "utf8"));`,
      "lib/gain.json": '{ "gain": 3 }',
      "nets/type0.onnx": onnx({ inputs: { x: [1, 1] }, outputs: { y: [1, 1] }, nodes: [["y", "MatMul", "x", "w"]], weights }), // prettier-ignore
      "nets/type0.onnx.data": floats([7]),
      "notes.txt": "",
      ".env": "",
    });
    const { stdout, stderr } = await pack(project, "src/team.ts", "--team", NAME, "--out", "out");
    expect(stderr).toBe("");
    printed = stdout;
    // As an archive that keeps no rights would unpack it.
    renameSync(join(project, "out"), folder);
    execFileSync("chmod", ["-x", join(folder, "node")]);
    cpSync(folder, copy, { recursive: true });
    renameSync(project, join(scratch, "gone"));
  });

  test("carries the files that it reads, and no others", () => {
    const files = ["lib/gain.json", "nets/type0.onnx", "nets/type0.onnx.data", "src/late.txt"];
    expect(printed.match(/(?<=It carries ).*/g)).toEqual(files);
  });

  test("waits for the server, plays with its files and radio, and rejoins after a restart", async () => {
    const [team, [port]] = [handIn(folder), await twoFreePorts()];
    const log = await team.start(port);
    await expect.poll(() => log(1) + log(2), SOON).toMatch(/Waiting for the server[^]*Waiting for the server/);
    expect(team.players()).toHaveLength(2);

    const server = await startServer(port);
    for (const line of [`${NAME} in a match`, "action 21", "read late", "understands"]) {
      await expect.poll(() => log(2), SOON).toContain(line);
    }
    await server.close();
    await startServer(port);
    await expect.poll(() => log(2), SOON).toMatch(/understands[^]*Number 2 plays[^]*understands/);
    expect(log(1) + log(2)).not.toContain("Crashed");
  });

  test("starts a crashed player again, ever later, and leaves the others alone", async () => {
    const log = await handIn(folder).start((await startServer()).port, "start.sh", { CRASH: "1" });
    await expect.poll(() => log(2), SOON).toMatch(/Out of ideas[^]*again in 1 s[^]*again in 2 s[^]*again in 4 s/);
    const times = [...log(2).matchAll(/(\S+) Crashed/g)].map(([, time]) => Date.parse(time!));
    expect(times[2]! - times[1]!).toBeGreaterThan(2000);
    expect(log(1).match(/plays on/g)).toHaveLength(1);
  });

  test("has a keeper and a kicker for shoot-outs, and each start has a secret of its own", async () => {
    const { port } = await startServer();
    const [keeper, kicker] = [handIn(folder), handIn(copy)];
    const keeperLog = await keeper.start(port, "start_penalty_goalie.sh");
    const kickerLog = await kicker.start(port, "start_penalty_kicker.sh");
    for (const log of [() => keeperLog(1), () => kickerLog(2)]) {
      await expect.poll(log, SOON).toMatch(/in a shoot-out[^]*hears strangers/);
      expect(log()).not.toContain("understands");
    }
    expect([keeper.players().length, kicker.players().length]).toEqual([1, 1]);
  });

  test("ends all its starts at kill.sh, even a frozen player, and nothing else", async () => {
    const [team, other, [first, second]] = [handIn(folder), handIn(copy), await twoFreePorts()];
    const one = { TEAM_SIZE: "1" };
    await Promise.all([team.start(first, "start.sh", one), team.start(second, "start.sh", one)]);
    await other.start(first, "start.sh", one);
    const reader = spawn("tail", ["player.mjs", "-f"], { cwd: folder, stdio: "ignore" });
    onTestFinished(() => void reader.kill());
    await expect.poll(() => [team.players().length, other.players().length], SOON).toEqual([2, 1]);
    const others = other.processes();
    process.kill(team.players()[0]!.pid, "SIGSTOP");

    expect(await team.script("kill.sh")).toEqual({ status: 0, stdout: "", stderr: "" });
    expect([team.processes(), other.processes(), reader.signalCode]).toEqual([[], others, null]);
  });

  test("replaces its earlier start on the same server", async () => {
    const [team, { port }] = [handIn(folder), await startServer()];
    const earlier = await team.start(port);
    await expect.poll(() => earlier(2), SOON).toContain("plays on");
    const later = await team.start(port);
    await expect.poll(() => later(2), SOON).toContain("understands");
    expect(team.processes()).toHaveLength(3);
  });

  test("logs each new reason why it cannot join", async () => {
    const [team, [port]] = [handIn(folder), await twoFreePorts()];
    const log = await team.start(port, "start.sh", { TEAM_SIZE: "1" });
    await expect.poll(() => log(1), SOON).toContain("ECONNREFUSED");
    const server = createServer((socket) => socket.destroy()).listen(port, "127.0.0.1");
    onTestFinished(() => void server.close());
    await expect.poll(() => log(1), SOON).toContain("closes every connection");
  });

  test("refuses a wrong port aloud", async () => {
    const { status, stderr } = await handIn(folder).script("start.sh", ["127.0.0.1", "31OO"]);
    expect([status, stderr]).toEqual([1, 'The port must be a whole number from 1 to 65535, not "31OO".\n']);
  });

  test("plays in a match, and is gone after it", async () => {
    const flags = ["--server", "simspark", "--engine", "embedded", "--size", "1", "--seconds", "1", "--json"];
    const { stdout, stderr } = await cli(scratch, "match", folder, copy, ...flags);
    expect(JSON.parse(stdout).games, stderr).toMatchObject([{ goals: [0, 0], problems: [] }]);
    await expect.poll(handIn(folder).processes, SOON).toEqual([]);
  });
});

describe.runIf(process.platform === "linux")("pack refuses, and leaves nothing,", () => {
  const IDLE = "export default { player: () => () => {} };";
  const K1 = 'export default { options: () => ({ robotType: "K1" }), player: () => () => {} };';
  const ABSOLUTE = JSON.stringify(join(ROOT, "README.md"));

  test.each([
    ["a syntax error", "export default {", [], /cannot be bundled\. team\.ts:1: /],
    ["a missing import", `import "./absent.js"; ${IDLE}`, [], /cannot be bundled\. team\.ts:1: .*absent/],
    ["a throw on loading", `throw new Error("No \\x1b plan"); ${IDLE}`, [], /trial\. No \\u001b plan/],
    ["an exit on loading", `process.exit(0); ${IDLE}`, [], /process has ended/],
    ["a module that is no team", "export const team = 1;", [], /no Team/],
    ["one player's throw", "export default { player: (a) => () => a.unum === 2 && a.b.c };", [], /trial\. .*'c'/],
    ["a wrong option", "export default { options: () => ({ robotType: 9 }), player() {} };", [], /robotType/],
    ["an absolute path", `(await import("node:fs")).readFileSync(${ABSOLUTE}); ${IDLE}`, [], /only this machine/],
    ["a variable of this shell", `process.env.VITEST.trim(); ${IDLE}`, [], /trial\. .*'trim'/],
    ["a K1 on the embedded engine", K1, ["--server", "mujoco"], /For a K1, use engine "installed"/],
    ["a name with a space", IDLE, ["--team", "Red Star"], /--team/],
    ["a runtime that is no Node", IDLE, ["--node", "/bin/sh"], /no self-contained Node/],
    ["a place that is no folder", IDLE, ["--out", "team.ts/out"], /FILE_UNWRITABLE/],
  ])("%s", async (_, code, flags, message) => {
    const project = write(scratchFolder(onTestFinished), { "team.ts": code });
    const { status, stderr } = await pack(project, "team.ts", "--out", "out", ...flags);
    expect([status, stderr]).toEqual([1, expect.stringMatching(message)]);
    expect(readdirSync(project)).toEqual(["team.ts"]);
  });

  test("a folder that exists, as init does", async () => {
    const project = write(scratchFolder(onTestFinished), { "team.ts": IDLE, "out/start.sh": "mine" });
    for (const { status, stderr } of [
      await pack(project, "team.ts", "--out", "out"),
      await cli(project, "init", "out"),
    ]) {
      expect([status, stderr]).toEqual([1, expect.stringContaining("FILE_EXISTS")]);
    }
    expect([readFileSync(join(project, "out/start.sh"), "utf8"), existsSync(join(project, "out/node"))]).toEqual(["mine", false]); // prettier-ignore
  });
});
