// Follows docs/tutorial.md as a student does: its own files and commands, in a fresh folder, with the packed package.
// It runs them in zsh, the stricter shell, and with no Python until the last step. Only free ports are added.
import { execFile, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { RobocupMonitor } from "pitchsight/monitor";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { twoFreePorts } from "../../src/servers/process/server-process.js";
import { ROOT, scratchFolder } from "../support/files.js";

const blocksOf = (page: string, language: string) =>
  [...page.matchAll(/^```(\w+)\n([^]*?)^```/gm)].filter(([, kind]) => kind === language).map(([, , code]) => code!);

const [port, monitorPort] = await twoFreePorts();
const page = readFileSync(join(ROOT, "docs/tutorial.md"), "utf8")
  .replaceAll("Agent.connect({", `$& port: ${port},`)
  .replace("npx pitchsight serve", `$& --port ${port} --monitor-port ${monitorPort}`)
  .replace(/^\.venv\/bin\/rcssservermj/m, `$& --aport ${port} --mport ${monitorPort}`);
const files = blocksOf(page, "ts");
const commands = blocksOf(page, "sh");
const unused = new Set(commands);

const running: (() => Promise<unknown>)[] = [];
const folder = scratchFolder(afterAll);
afterAll(() => Promise.all(running.map((stop) => stop())));
const project = join(folder, "my-agent");
const team = join(folder, "my-team");
/** Holds the only programs on the PATH. */
const bin = join(folder, "bin");
const env = { ...process.env, PATH: bin, NO_COLOR: "1", npm_config_prefer_offline: "true", npm_config_audit: "false" };

/** The page's one command block that has this text. */
function command(text: string) {
  const found = commands.filter((block) => block.includes(text));
  expect(found).toHaveLength(1);
  unused.delete(found[0]!);
  return found[0]!;
}

/** Runs a script in a process group of its own, which ends with this file's tests at the latest. */
function start(script: string, cwd = project) {
  const child = spawn("zsh", ["-fec", script], { cwd, env, detached: true, stdio: ["ignore", "pipe", "pipe"] });
  let output = "";
  let hasEnded = false;
  for (const stream of [child.stdout, child.stderr]) stream.setEncoding("utf8").on("data", (text) => (output += text));
  const ended = once(child, "close").finally(() => (hasEnded = true));
  const stop = () => (hasEnded || process.kill(-child.pid!, "SIGKILL"), ended);
  running.push(stop);
  return {
    stop,
    async finished() {
      const [status] = await ended;
      expect(status, output).toBe(0);
      return output;
    },
    async printed(pattern: RegExp) {
      while (!hasEnded && !pattern.test(output)) await sleep(50);
      expect(output).toMatch(pattern);
      return pattern.exec(output)!;
    },
  };
}

const numbersIn = (text: string) => text.match(/-?\d+(\.\d+)?/g)!.map(Number);
const near = (...values: number[]) => values.map((value) => expect.closeTo(value, 0));

let server: ReturnType<typeof start>;

beforeAll(async () => {
  // No program may fall back on a default port, where somebody's own server could be.
  for (const file of files.filter((code) => code.includes("Agent.connect"))) expect(file).toContain(`port: ${port}`);
  expect(command("pitchsight serve")).toContain(`--port ${port} --monitor-port ${monitorPort}`);
  expect(command("--no-render")).toContain(`--aport ${port} --mport ${monitorPort}`);

  mkdirSync(bin);
  for (const name of ["node", "npm", "npx", "zsh", "sh", "mkdir", "rm"]) {
    symlinkSync(execFileSync("which", [name], { encoding: "utf8" }).trim(), join(bin, name));
  }
  const checkout = join(folder, "pitchsight");
  mkdirSync(checkout);
  await promisify(execFile)("npm", ["pack", "--silent", "--pack-destination", checkout], { cwd: ROOT });
  await start(command("mkdir my-agent"), folder).finished();
  for (const code of files) writeFileSync(join(project, /^\/\/ ([\w.]+\.ts)\n/.exec(code)![1]!), code);
  server = start(command("pitchsight serve"));
  await server.printed(/Embedded engine/);
});

test("no Python is on the PATH", async () => {
  expect(await start("command -v python python3 rcssservermj || echo none").finished()).toBe("none\n");
});

async function expectToSeeTheBall() {
  const [seen, placed] = (await start(command("see.ts")).finished()).split("\n").map((line) => line && numbersIn(line));
  expect(seen).toEqual([expect.closeTo(3.2, 0), expect.closeTo(-18, -0.5)]);
  expect(placed).toEqual(near(-3, 1, 0.65, 0, 0, 0.1));
}

async function expectInspector(script: string, cwd: string, summary: RegExp) {
  const inspector = start(script, cwd);
  onTestFinished(() => void inspector.stop());
  const [address] = await inspector.printed(/http:\/\/127\.0\.0\.1:\d+\S*(?=\s)/);
  await inspector.printed(summary);
  expect(await (await fetch(address)).text()).toMatch(/<title>.*(inspector|team)/i);
}

test("see.ts sees the ball, and knows where it and the robot are", expectToSeeTheBall);

test("walk.ts ends half a metre behind the ball", async () => {
  const [x, y] = numbersIn(await start(command("walk.ts")).finished());
  expect(Math.hypot(x! + 0.5, y!)).toBeLessThan(0.2);
});

test("score.ts scores with no server, the first time and again", async () => {
  await server.stop();
  for (let run = 0; run < 2; run++) expect(await start(command("score.ts")).finished()).toBe("Goal!\n");
});

test("the unit tests pass, and the third fails without the line that the page names", async () => {
  expect(await start(command("vitest run")).finished()).toMatch(/Tests +3 passed/);
  writeFileSync(
    join(project, "decide.ts"),
    readFileSync(join(project, "decide.ts"), "utf8").replace(/.*mayTouch.*/, ""),
  );
  await start(command("vitest run")).printed(/FAIL .*free kick[^]*1 failed \| 2 passed/);
});

test("the inspector opens the recording, with its truth", () =>
  expectInspector(command("inspect goal"), project, /Read \d+ messages, [1-9]\d+ with truth/));

test("init makes a team with the files that the page names, whose tests pass", async () => {
  expect(await start(command("pitchsight init")).finished()).toMatch(/Tests +\d+ passed/);
  const named = page.match(/(?<=`)soccer-team[\w/]*\.ts(?=`)/g)!;
  expect(named.filter((file) => !existsSync(join(team, file)))).toEqual([]);
});

test("it plays the example, and the inspector opens that match", async () => {
  expect(await start(command("--out games"), team).finished()).toMatch(/goal difference/i);
  await expectInspector(command("inspect games"), team, /Read \d{4} frames, with 8 recordings/);
});

test("with Python, the team and see.ts run on the real server", async () => {
  env.PATH = process.env.PATH!;
  expect(await start(command("pip install"), team).finished()).toMatch(/goal difference/i);
  await start(command("--no-render"), team).printed(/update loop/);
  await expectToSeeTheBall();
});

test("no command of the page was left out", () => expect([...unused]).toEqual([]));

test("the README's first agent follows the ball on this server, with one option added", async () => {
  const [first] = blocksOf(readFileSync(join(ROOT, "README.md"), "utf8"), "ts");
  const code = first!.replace("Agent.connect({", `$& server: "mujoco", port: ${port},`);
  expect(code).not.toBe(first);
  writeFileSync(join(project, "readme.ts"), code);
  const monitor = await RobocupMonitor.getMonitorInstance({ server: "mujoco", port: monitorPort });
  onTestFinished(() => monitor.close());
  start("npx tsx readme.ts");

  const limits = { timeoutMs: 120_000 };
  const robotIn = (state) => state.getScene().getPlayers()[0];
  const joined = await monitor.waitFor((state) => robotIn(state)?.unum, limits);
  monitor.trainer.dropBall();
  monitor.trainer.movePlayer(robotIn(joined), [-10, 0], 0);
  for (const y of [2, -1]) {
    monitor.trainer.moveBall([-6, y]);
    const toBall = (Math.atan2(y, 4) * 180) / Math.PI;
    await monitor.waitFor((state) => Math.abs(robotIn(state)?.head?.heading - toBall) < 3, limits);
  }
});
