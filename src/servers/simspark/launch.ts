import { once } from "node:events";
import { connect } from "node:net";
import { z } from "zod";
import { waitOptionsSchema } from "../../core/wait-limits.js";
import { PitchsightError } from "../../core/errors/pitchsight-error.js";
import { validate } from "../../core/errors/validate.js";
import { LOOPBACK } from "../../core/wire/listen.js";
import { type RunningServer, startServer } from "../process/server-process.js";
import { CYCLE_SECONDS } from "../../core/soccer/physics.js";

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
  /** @internal Whether cycles may come faster than every 20 ms. By default they do in sync mode. */
  uncapped?: boolean;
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
export type SimsparkServer = RunningServer;

const optionsSchema = z.strictObject({
  trustedNetwork: z.boolean().default(false),
  mode: z.enum(["real-time", "sync"]).default("real-time"),
  uncapped: z.boolean().optional(),
  command: z.string().min(1).default("rcssserver3d"),
  soccer: z.record(z.string().regex(/^\w+$/), z.union([z.number(), z.boolean()])).default({}),
  ...waitOptionsSchema.shape,
});

const USUAL_CYCLES_PER_FRAME = 2;
const SCRIPT = "start.rb";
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
export function startSimsparkServer(options: SimsparkServerOptions): Promise<SimsparkServer> {
  return launchSimspark(options, USUAL_CYCLES_PER_FRAME);
}

/** The same, with a monitor frame every so many cycles. */
export async function launchSimspark(options: SimsparkServerOptions, cyclesPerFrame: number): Promise<SimsparkServer> {
  const checked = validate(optionsSchema, options ?? {}, "options for startSimsparkServer");
  const { trustedNetwork, mode, uncapped = mode === "sync", command, soccer, ...limits } = checked;
  if (!trustedNetwork) throw new PitchsightError("SERVER_NOT_STARTED", NEEDS_TRUST);

  return startServer(
    {
      command,
      installAdvice: "Install SimSpark, or pass its rcssserver3d as `command`.",
      files: { [SCRIPT]: startupScript(mode === "sync", uncapped, cyclesPerFrame, soccer) },
      folderVariable: "HOME",
      args: (port, monitor) => ["--agent-port", `${port}`, "--server-port", `${monitor}`, "--script-path", SCRIPT],
      isReady: (_, monitorPort) => sendsFrames(monitorPort),
    },
    limits,
  );
}

/** Sets the mode and then runs the server's own script. With its threads on, a monitor can crash it under Ruby 3.1. */
function startupScript(
  isSync: boolean,
  isUncapped: boolean,
  cyclesPerFrame: number,
  soccer: Record<string, number | boolean>,
): string {
  const overrides = Object.entries(soccer).map(([name, value]) => `'${name}' => ${value}`);
  return `
$agentSyncMode = ${isSync}
$monitorStep = ${cyclesPerFrame * CYCLE_SECONDS}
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
async function sendsFrames(monitorPort: number): Promise<boolean> {
  const socket = connect(monitorPort, LOOPBACK);
  try {
    return await Promise.race([once(socket, "data").then(() => true), once(socket, "end").then(() => false)]);
  } catch {
    return false;
  } finally {
    socket.destroy();
  }
}
