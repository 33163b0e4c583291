// An agent as teams ship it: one bundled file, or a single executable.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import type { Socket } from "node:net";
import { join } from "node:path";
import { buildSync } from "esbuild";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { fixture, messagesOf, ROOT, scratchFolder } from "../support/files.js";
import { framed, startTcpServer } from "../support/mock-server.js";
import { rsmpFrames, startMockMonitor } from "../monitor/frames.js";

const folder = scratchFolder(afterAll);
const [bundle, starts] = [join(folder, "agent.cjs"), join(folder, "starts")];
const AGENT = `
import { appendFileSync } from "node:fs";
import { Agent } from "./src/index.js";
appendFileSync(${JSON.stringify(starts)}, "x");
Agent.connect(JSON.parse(process.env.OPTIONS)).then((agent) => console.log(agent.monitor?.getSimulationState().isFull));
`;

beforeAll(() => {
  const options = { bundle: true, minify: true, keepNames: true, platform: "node", logLevel: "error" } as const;
  buildSync({ ...options, stdin: { contents: AGENT, resolveDir: ROOT }, outfile: bundle });
});

function start(options: object, command = process.execPath) {
  const env = { ...process.env, TMPDIR: join(folder, "absent"), OPTIONS: JSON.stringify(options) };
  const child = spawn(command, [bundle], { cwd: folder, env, stdio: ["ignore", "pipe", "inherit"] });
  onTestFinished(() => void child.kill("SIGKILL"));
  return { child, joined: once(child.stdout, "data").then(String) };
}

test("four bundled agents with no temporary folder join one by one", async () => {
  let [inEntrance, most] = [0, 0];
  const { port } = await startTcpServer((socket) => {
    most = Math.max(most, ++inEntrance);
    setTimeout(() => (inEntrance--, socket.write(framed("(GS (unum 1) (team left))"))), 500);
  });
  await Promise.all([1, 2, 3, 4].map(() => start({ teamName: "Blue", port }).joined));
  expect(most).toBe(1);
});

test.runIf(process.platform === "linux")("a killed single executable leaves in order, and stays dead", async () => {
  const [executable, blob, config] = ["agent", "blob", "sea.json"].map((name) => join(folder, name)) as [
    string,
    string,
    string,
  ];
  writeFileSync(config, JSON.stringify({ main: bundle, output: blob, disableExperimentalSEAWarning: true }));
  execFileSync(process.execPath, ["--experimental-sea-config", config], { stdio: "pipe" });
  copyFileSync(process.execPath, executable);
  const fuse = ["--sentinel-fuse", "NODE_SEA_FUSE_fce680ab2cc467b6e072b8b5df1996b2"];
  execFileSync(join(ROOT, "node_modules/.bin/postject"), [executable, "NODE_SEA_BLOB", blob, ...fuse], {
    stdio: "pipe",
  });

  const percept = framed(messagesOf(fixture("mujoco/percepts.msgs"))[0]!);
  const sockets: Socket[] = [];
  const { port } = await startTcpServer((socket) => sockets.push(socket.once("data", () => socket.write(percept))));
  const monitor = await startMockMonitor(rsmpFrames.findLast((frame) => frame.includes(")full("))!);
  writeFileSync(starts, "");
  const { child, joined } = start(
    { server: "mujoco", teamName: "Alpha", port, monitor: { port: monitor.port } },
    executable,
  );
  expect(await joined).toBe("true\n");

  // With a percept unread, a death without a keeper resets the connection, and `once` rejects.
  const closed = Promise.all([sockets[0]!, monitor.sockets[0]!].map((socket) => once(socket, "close")));
  child.kill("SIGSTOP");
  await new Promise((resolve) => sockets[0]!.write(percept, resolve));
  child.kill("SIGKILL");
  expect(await closed).toEqual([[false], [false]]);
  expect([readFileSync(starts, "utf8"), sockets.length]).toEqual(["x", 1]);
});
