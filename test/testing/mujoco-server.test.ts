// A script stands in for the server, so that these need no Python. test/mujoco/ runs the real one.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { startMujocoServer } from "../../src/servers/mujoco/launch.js";
import { ROOT, scratchFolder } from "../support/files.js";
import { startScript } from "../support/run-script.js";
import { coded } from "../support/thrown.js";

function fakeServer(script: string) {
  const folder = scratchFolder(onTestFinished);
  const command = join(folder, "server");
  writeFileSync(command, `#!/bin/sh\necho $$ "$@" > "${folder}/started"\n${script}\n`, { mode: 0o755 });
  const started = () => readFileSync(join(folder, "started"), "utf8").trim().split(" ");
  const isRunning = () => {
    const pid = Number(started()[0]);
    try {
      return process.kill(pid, 0);
    } catch {
      return false;
    }
  };
  return { folder, command, flags: () => started().slice(1).join(" "), isRunning };
}
const READY = "echo 'Running a parallel simulation update loop.' >&2; exec sleep 300";

describe("startMujocoServer", () => {
  it("passes the mode and loopback ports, and stops the server", async () => {
    const fake = fakeServer(READY);
    const server = await startMujocoServer({ command: fake.command, mode: "sync", args: ["--phase", "1"] });
    expect(fake.flags()).toBe(
      `--phase 1 --no-render --no-realtime --host 127.0.0.1 --aport ${server.port} --mport ${server.monitorPort}`,
    );
    expect(fake.isRunning()).toBe(true);
    await server.close();
    expect(fake.isRunning()).toBe(false);
  });

  it("says how to install a missing server", async () => {
    await expect(startMujocoServer({ command: "no-such-server" })).rejects.toEqual(
      coded("SERVER_NOT_STARTED", "pip install rcsssmj==0.2.1"),
    );
  });

  it("quotes a server that ends at once, and stops one that never gets ready", async () => {
    await expect(startMujocoServer({ command: fakeServer("echo 'bad flag' >&2").command })).rejects.toEqual(
      coded("SERVER_NOT_STARTED", "It last printed: bad flag"),
    );
    const silent = fakeServer("exec sleep 300");
    const stop = new AbortController();
    const starting = startMujocoServer({ command: silent.command, signal: stop.signal });
    await vi.waitUntil(() => vi.waitFor(silent.isRunning, 30_000), 30_000);
    stop.abort();
    await expect(starting).rejects.toEqual(coded("ABORTED"));
    expect(silent.isRunning()).toBe(false);
  });

  it("leaves no server behind when its own process is killed", async () => {
    const fake = fakeServer(READY);
    const program = join(fake.folder, "program.mts");
    const source = JSON.stringify(join(ROOT, "src/servers/mujoco/launch.ts"));
    writeFileSync(
      program,
      `await (await import(${source})).startMujocoServer({ command: process.argv[2] }); console.log("up");`,
    );
    const { child, printed } = startScript(program, [fake.command]);
    await printed(/up/);
    expect(fake.isRunning()).toBe(true);
    child.kill("SIGKILL");
    await vi.waitUntil(() => !fake.isRunning(), 30_000);
  });
});
