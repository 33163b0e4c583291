import { setTimeout as sleep } from "node:timers/promises";
import { z } from "zod";
import { waitOptionsSchema } from "../../core/wait-limits.js";
import { validate } from "../../core/errors/validate.js";
import { LOOPBACK } from "../../core/wire/listen.js";
import { type RunningServer, type ServerRecipe, startServer } from "../process/server-process.js";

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
 * A running MuJoCo server, on 127.0.0.1.
 *
 * @category Test servers
 */
export type MujocoServer = RunningServer;

const optionsSchema = z.strictObject({
  mode: z.enum(["real-time", "sync", "sequential"]).default("real-time"),
  command: z.string().min(1).default("rcssservermj"),
  args: z.array(z.string()).default([]),
  ...waitOptionsSchema.shape,
});

const MODE_FLAGS = { "real-time": [], sync: ["--no-realtime"], sequential: ["--no-realtime", "--sequential"] };
/** The server prints this when both ports listen and the pitch is built. */
const READY = "update loop";
/** A monitor that looks and leaves before the loop's first turn can crash the server. */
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
export function startMujocoServer(options: MujocoServerOptions = {}): Promise<MujocoServer> {
  return launchMujoco(options, {});
}

/** The same, with files and variables of the caller's own. */
export async function launchMujoco(
  options: MujocoServerOptions,
  extras: Pick<ServerRecipe, "files" | "env">,
): Promise<MujocoServer> {
  const { mode, command, args, ...limits } = validate(optionsSchema, options, "options for startMujocoServer");
  const flags = [...args, "--no-render", ...MODE_FLAGS[mode], "--host", LOOPBACK];
  return startServer(
    {
      ...extras,
      command,
      installAdvice: INSTALL,
      args: (port, monitorPort) => [...flags, "--aport", `${port}`, "--mport", `${monitorPort}`],
      isReady: (output) => output.includes(READY) && sleep(FIRST_TURN_MS, true),
    },
    limits,
  );
}
