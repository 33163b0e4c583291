import { once } from "node:events";
import { connect } from "node:net";
import { basename, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { z } from "zod";
import { waitOptionsSchema, withinLimits } from "../../agent/wait-limits.js";
import { PitchsightError } from "../../errors/pitchsight-error.js";
import { printable } from "../../errors/printable.js";
import { validate } from "../../errors/validate.js";
import { LOOPBACK } from "../../wire/listen.js";
import { ServerProcess, twoFreePorts } from "./server-process.js";

/**
 * The options of {@link startSimsparkServer}.
 *
 * @category Test servers
 */
export interface SimsparkServerOptions {
  /**
   * Must be true. A stock `rcssserver3d` listens on every network interface and cannot be told otherwise, so anyone who
   * can reach this machine can join and control it. Say so only behind a firewall, or on a network that you trust.
   */
  trustedNetwork: boolean;
  /** `real-time` (the default) runs a cycle every 20 ms. `sync` runs one as soon as every agent has answered. */
  mode?: "real-time" | "sync";
  /** The server's executable. Default `rcssserver3d`, on the `PATH`. */
  command?: string;
  /** Values that replace the server's soccer settings, such as `{ RuleHalfTime: 10 }`. */
  soccer?: Readonly<Record<string, number | boolean>>;
  /** How long the start may take, in milliseconds. Default 30000. */
  timeoutMs?: number;
  /** Ends the start with `ABORTED`. */
  signal?: AbortSignal;
}

/**
 * A running SimSpark server.
 *
 * @category Test servers
 */
export interface SimsparkServer {
  /** The port for agents. */
  readonly port: number;
  /** The port for monitors and trainers. */
  readonly monitorPort: number;
  /** Stops the server. It also stops when this process ends, however that happens. */
  close(): Promise<void>;
}

const optionsSchema = z.strictObject({
  trustedNetwork: z.boolean().default(false),
  mode: z.enum(["real-time", "sync"]).default("real-time"),
  command: z.string().min(1).default("rcssserver3d"),
  soccer: z.record(z.string().regex(/^\w+$/), z.union([z.number(), z.boolean()])).default({}),
  ...waitOptionsSchema.shape,
});

/** Saves its first argument as the start-up script and runs the rest. The temporary folder serves as the home too. */
const LAUNCH = 'printf %s "$1" > start.rb && shift && HOME="$PWD" exec "$@" --script-path "$PWD/start.rb"';
const PROBE_INTERVAL_MS = 50;
const NEEDS_TRUST =
  "A stock rcssserver3d listens on every network interface, so anyone who can reach this machine can control it. " +
  "Behind a firewall, or on a network that you trust, allow it with `trustedNetwork: true` or --trusted-network.";

/**
 * Starts the installed `rcssserver3d` on free ports, and leaves its files and `~/.simspark` alone. Rejects with
 * `SERVER_NOT_STARTED` if it cannot, or if `trustedNetwork` is not true.
 *
 * @example
 * ```ts
 * const server = await startSimsparkServer({ mode: "sync", trustedNetwork: true });
 * console.log(server.port, server.monitorPort);
 * await server.close();
 * ```
 * @category Test servers
 */
export async function startSimsparkServer(options: SimsparkServerOptions): Promise<SimsparkServer> {
  const checked = validate(optionsSchema, options ?? {}, "options for startSimsparkServer");
  const { trustedNetwork, mode, command, soccer, ...limits } = checked;
  if (!trustedNetwork) throw new PitchsightError("SERVER_NOT_STARTED", NEEDS_TRUST);

  const [port, monitorPort] = await twoFreePorts();
  const executable = basename(command) === command ? command : resolve(command);
  const flags = ["--agent-port", `${port}`, "--server-port", `${monitorPort}`];
  const server = new ServerProcess("sh", [
    "-c",
    LAUNCH,
    "sh",
    startupScript(mode === "sync", mode === "sync", soccer),
    executable,
    ...flags,
  ]);
  let hasEnded = false;
  void server.ended.then(() => (hasEnded = true));
  const close = (): Promise<void> => server.stop();

  const failure = (problem: string): PitchsightError => {
    const lastLine = server.output.trim().split("\n").at(-1) || "nothing";
    return new PitchsightError("SERVER_NOT_STARTED", printable(`${command} ${problem}. It last printed: ${lastLine}`));
  };
  const ready = async (): Promise<boolean> => {
    while (!hasEnded && !(await sendsFrames(monitorPort))) await sleep(PROBE_INTERVAL_MS);
    return !hasEnded;
  };
  try {
    const isReady = await withinLimits(ready(), limits, () => failure(`was not ready after ${limits.timeoutMs} ms`));
    if (!isReady) throw failure("is not installed, or ended while it was starting");
  } catch (error) {
    await close();
    throw error;
  }
  return { port, monitorPort, close };
}

/** Sets the mode and then runs the server's own script. With its threads on, a monitor can crash it under Ruby 3.1. */
export function startupScript(isSync: boolean, isUncapped: boolean, soccer: Record<string, number | boolean>): string {
  const overrides = Object.entries(soccer).map(([name, value]) => `'${name}' => ${value}`);
  return `
$agentSyncMode = ${isSync}
$serverMultiThreadedMode = false
$threadedAgentControl = false
${isUncapped ? "def sparkSetupTimer(*args); end" : ""}
$overrides = {${overrides.join(", ")}}
alias stockCreateVariable createVariable
def createVariable(ns, name, value = nil)
  stockCreateVariable(ns, name, ns == 'Soccer' ? $overrides.fetch(name, value) : value)
end
run "rcssserver3d.rb"
`;
}

/** Probes the monitor port, because a silent socket on the agent port stalls sync mode. */
export async function sendsFrames(monitorPort: number): Promise<boolean> {
  const socket = connect(monitorPort, LOOPBACK);
  try {
    return await Promise.race([once(socket, "data").then(() => true), once(socket, "end").then(() => false)]);
  } catch {
    return false;
  } finally {
    socket.destroy();
  }
}
