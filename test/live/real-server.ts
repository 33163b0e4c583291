// Starts the rcssserver3d on PATH. A stock build listens on every interface, so run these tests on a trusted network.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { twoFreePorts } from "../../src/testing/servers/server-process.js";
import { sendsFrames, startupScript } from "../../src/testing/servers/simspark-server.js";

export const hasRealServer = (process.env.PATH ?? "")
  .split(delimiter)
  .some((folder) => existsSync(join(folder, "rcssserver3d")));

export interface RealServerOptions {
  /** Wait for every agent's `(syn)`. Default false. */
  sync?: boolean;
  /** Run as fast as the agents answer, not at 50 Hz. Default false. */
  uncapped?: boolean;
  /** Overrides for the server's soccer settings, such as `{ RuleHalfTime: 10 }`. */
  soccer?: Record<string, number | boolean>;
}

export async function startRealServer({ sync = false, uncapped = false, soccer = {} }: RealServerOptions = {}) {
  const home = mkdtempSync(join(tmpdir(), "pitchsight-live-"));
  const script = join(home, "live-test.rb");
  writeFileSync(script, startupScript(sync, uncapped, soccer));
  const [agentPort, monitorPort] = await twoFreePorts();
  const flags = ["--agent-port", `${agentPort}`, "--server-port", `${monitorPort}`, "--script-path", script];
  const server = spawn("rcssserver3d", flags, { cwd: home, env: { ...process.env, HOME: home }, stdio: "ignore" });
  const exited = once(server, "exit").finally(() => rmSync(home, { recursive: true, force: true }));

  while (!(await sendsFrames(monitorPort))) {
    if (server.exitCode !== null || server.signalCode !== null) throw new Error("rcssserver3d ended while starting");
    await sleep(50);
  }
  return {
    agentPort,
    monitorPort,
    async stop() {
      // It ignores SIGTERM, and SIGINT too while it waits for an agent.
      server.kill("SIGKILL");
      await exited;
    },
  };
}
