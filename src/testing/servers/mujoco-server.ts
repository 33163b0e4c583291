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
 * The options of {@link startMujocoServer}.
 *
 * @category Test servers
 */
export interface MujocoServerOptions {
  /**
   * `real-time` (the default) runs a cycle every 20 ms. `sync` runs one as soon as every agent has answered.
   * `sequential` does too, and a command's effect shows one percept sooner.
   */
  mode?: "real-time" | "sync" | "sequential";
  /** The server's executable. Default `rcssservermj`, on the `PATH`. */
  command?: string;
  /** More flags, such as `["--rules", "fifa"]`. The server runs in a temporary folder, so give files by their full path. */
  args?: readonly string[];
  /** How long the start may take, in milliseconds. Default 30000. */
  timeoutMs?: number;
  /** Ends the start with `ABORTED`. */
  signal?: AbortSignal;
}

/**
 * A running MuJoCo server.
 *
 * @category Test servers
 */
export interface MujocoServer {
  /** The port for agents, on 127.0.0.1. */
  readonly port: number;
  /** The port for monitors and trainers. */
  readonly monitorPort: number;
  /** Stops the server. It also stops when this process ends, however that happens. */
  close(): Promise<void>;
}

const optionsSchema = z.strictObject({
  mode: z.enum(["real-time", "sync", "sequential"]).default("real-time"),
  command: z.string().min(1).default("rcssservermj"),
  args: z.array(z.string()).default([]),
  ...waitOptionsSchema.shape,
});

const MODE_FLAGS = { "real-time": [], sync: ["--no-realtime"], sequential: ["--no-realtime", "--sequential"] };
/** The server prints this when both ports listen and the pitch is built. */
const READY = "update loop";
/** A robot that joins before the loop's first turn crashes the server. So can a monitor that looks and leaves. */
const FIRST_TURN_MS = 250;
const INSTALL =
  "Install it with `python3 -m venv .venv && .venv/bin/pip install rcsssmj==0.2.1`, and then activate that " +
  'environment or pass `command: ".venv/bin/rcssservermj"`.';

/**
 * Starts the real MuJoCo server, without its window, on free loopback ports. It must be installed:
 * `pip install rcsssmj==0.2.1`. Rejects with `SERVER_NOT_STARTED`, which says how, if it is not.
 *
 * @example
 * ```ts
 * const server = await startMujocoServer({ mode: "sync" });
 * console.log(server.port, server.monitorPort);
 * await server.close();
 * ```
 * @category Test servers
 */
export async function startMujocoServer(options: MujocoServerOptions = {}): Promise<MujocoServer> {
  const { mode, command, args, ...limits } = validate(optionsSchema, options, "options for startMujocoServer");
  const [port, monitorPort] = await twoFreePorts();
  const address = ["--host", LOOPBACK, "--aport", `${port}`, "--mport", `${monitorPort}`];
  const executable = basename(command) === command ? command : resolve(command);
  let onReady!: () => void;
  const ready = new Promise<void>((settle) => (onReady = settle)).then(() => sleep(FIRST_TURN_MS, true));
  const server = new ServerProcess(executable, [...args, "--no-render", ...MODE_FLAGS[mode], ...address], (output) => {
    if (output.includes(READY)) onReady();
  });
  const failure = (problem: string): PitchsightError => {
    const lastLine = server.output.trim().split("\n").at(-1);
    const message = /^spawn .* ENOENT$/.test(lastLine ?? "")
      ? `${command} was not found. ${INSTALL}`
      : `${command} ${problem}. It last printed: ${lastLine || "nothing"}`;
    return new PitchsightError("SERVER_NOT_STARTED", printable(message));
  };
  try {
    const outcome = Promise.race([ready, server.ended.then(() => false)]);
    const isReady = await withinLimits(outcome, limits, () => failure(`was not ready after ${limits.timeoutMs} ms`));
    if (!isReady) throw failure("ended while it was starting");
  } catch (error) {
    await server.stop();
    throw error;
  }
  return { port, monitorPort, close: () => server.stop() };
}
