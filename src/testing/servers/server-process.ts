import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { listenOnLoopback } from "../../wire/listen.js";

/**
 * Runs a command in a temporary folder, and kills it and removes the folder when its own standard input ends. That
 * happens however the parent dies, even by SIGKILL, which no handler in the parent could cover.
 */
const SUPERVISOR = `
const { mkdtempSync, rmSync } = require("node:fs");
const cwd = mkdtempSync(require("node:path").join(require("node:os").tmpdir(), "pitchsight-server-"));
const [command, ...args] = process.argv.slice(1);
const server = require("node:child_process").spawn(command, args, { cwd, stdio: ["ignore", 1, 2], detached: true });
const stop = () => { try { process.kill(-server.pid, "SIGKILL"); } catch { server.kill("SIGKILL"); } };
server.on("error", (error) => console.error(error.message));
server.on("close", () => { rmSync(cwd, { recursive: true, force: true }); process.exit(); });
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, stop);
process.stdin.on("close", stop).resume();
`;
const OUTPUT_KEPT = 2000;

/** A simulator that runs as a child process and never outlives this one. */
export class ServerProcess {
  /** The end of what it has printed. */
  output = "";
  /** Resolves when it has ended, for whatever reason. */
  readonly ended: Promise<unknown>;
  readonly #supervisor;

  /** `onOutput` is called with the end of its output whenever that grows. */
  constructor(command: string, args: readonly string[], onOutput?: (output: string) => void) {
    this.#supervisor = spawn(process.execPath, ["--input-type=commonjs", "-e", SUPERVISOR, "--", command, ...args], {
      env: { ...process.env, NODE_OPTIONS: "" },
    });
    this.ended = once(this.#supervisor, "close");
    for (const stream of [this.#supervisor.stdout, this.#supervisor.stderr]) {
      stream.setEncoding("utf8").on("data", (text: string) => {
        this.output = (this.output + text).slice(-OUTPUT_KEPT);
        onOutput?.(this.output);
      });
    }
  }

  /** Resolves when it has ended. */
  async stop(): Promise<void> {
    this.#supervisor.stdin.destroy();
    await this.ended;
  }
}

/** Two different loopback ports that were free a moment ago. */
export async function twoFreePorts(): Promise<[number, number]> {
  const [first, second] = [createServer(), createServer()];
  const ports = await Promise.all([listenOnLoopback(first, 0), listenOnLoopback(second, 0)]);
  await Promise.all([once(first.close(), "close"), once(second.close(), "close")]);
  return ports;
}
