// Follows docs/tutorial.md as a student does: its own files and commands, in a fresh folder, with the packed package.
// Only the two port numbers are replaced, by free ones.
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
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
const page = readFileSync(join(ROOT, "docs/tutorial.md"), "utf8").replace(/\b6000[01]\b/g, (usual) =>
  String(usual === "60000" ? port : monitorPort),
);
const files = blocksOf(page, "ts");
const commands = blocksOf(page, "sh");
const unused = new Set(commands);

const running: (() => Promise<unknown>)[] = [];
const folder = scratchFolder(afterAll);
afterAll(() => Promise.all(running.map((stop) => stop())));
const project = join(folder, "my-agent");
const env = { ...process.env, NO_COLOR: "1", npm_config_prefer_offline: "true", npm_config_audit: "false" };

/** The page's one command block that has this text. */
function command(text: string) {
  const found = commands.filter((block) => block.includes(text));
  expect(found).toHaveLength(1);
  unused.delete(found[0]!);
  return found[0]!;
}

/** Runs a script in a process group of its own, which ends with this file's tests at the latest. */
function start(script: string, cwd = project) {
  const child = spawn("bash", ["-ec", script], { cwd, env, detached: true, stdio: ["ignore", "pipe", "pipe"] });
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

beforeAll(async () => {
  // No program may fall back on a default port, where somebody's own server could be.
  for (const file of files.filter((code) => code.includes("Agent.connect"))) expect(file).toContain(`port: ${port}`);
  for (const file of files.filter((code) => code.includes("monitor:"))) expect(file).toContain(`port: ${monitorPort}`);
  expect(command("rcssservermj")).toContain(`--aport ${port} --mport ${monitorPort}`);

  const checkout = join(folder, "pitchsight");
  mkdirSync(checkout);
  await promisify(execFile)("npm", ["pack", "--silent", "--pack-destination", checkout], { cwd: ROOT });
  const npm = start(command("npm install"), folder);
  await npm.printed(/Wrote to/); // The project's folder is there, so pip need not wait.
  await Promise.all([npm.finished(), start(command("pip install")).finished()]);
  for (const code of files) writeFileSync(join(project, /^\/\/ ([\w.]+\.ts)\n/.exec(code)![1]!), code);
  await start(command("rcssservermj")).printed(/update loop/);
});

test("see.ts sees the ball, and knows where it and the robot are", async () => {
  const [seen, placed] = (await start(command("see.ts")).finished()).split("\n").map((line) => line && numbersIn(line));
  expect(seen).toEqual([expect.closeTo(3.2, 0), expect.closeTo(-18, -0.5)]);
  expect(placed).toEqual(near(-3, 1, 0.65, 0, 0, 0.1));
});

test("walk.ts ends half a metre behind the ball", async () => {
  const [x, y] = numbersIn(await start(command("walk.ts")).finished());
  expect(Math.hypot(x! + 0.5, y!)).toBeLessThan(0.2);
});

test("score.ts scores, by the server's own count", async () => {
  expect(await start(command("score.ts")).finished()).toBe("Goal!\n");
  const monitor = await RobocupMonitor.getMonitorInstance({ server: "mujoco", port: monitorPort });
  onTestFinished(() => monitor.close());
  expect(monitor.getSimulationState().gameState).toMatchObject({ scoreLeft: 1, scoreRight: 0 });
});

test("the unit tests pass, and the third fails without the line that the page names", async () => {
  expect(await start(command("vitest run")).finished()).toMatch(/Tests +3 passed/);
  writeFileSync(
    join(project, "decide.ts"),
    readFileSync(join(project, "decide.ts"), "utf8").replace(/.*mayTouch.*/, ""),
  );
  await start(command("vitest run")).printed(/FAIL .*free kick[^]*1 failed \| 2 passed/);
});

test("the inspector opens the recording", async () => {
  const inspector = start(command("pitchsight inspect"));
  onTestFinished(() => void inspector.stop());
  const [address] = await inspector.printed(/http:\/\/127\.0\.0\.1:\d+\S*(?=\s)/);
  expect(await (await fetch(address)).text()).toMatch(/<title>.*inspector/i);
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
