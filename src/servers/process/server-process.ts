import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { basename, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { type WaitLimits, withinLimits } from "../../core/wait-limits.js";
import { PitchsightError } from "../../core/errors/pitchsight-error.js";
import { printable } from "../../core/errors/printable.js";
import { listenOnLoopback } from "../../core/wire/listen.js";
import { NODE } from "../../core/wire/program.js";
import { type Launch, SUPERVISOR } from "./supervisor.js";

const OUTPUT_KEPT = 2000;
const PROBE_INTERVAL_MS = 50;

/**
 * A real server that runs as a child process.
 *
 * @category Test servers
 */
export interface RunningServer {
  /** The port for agents. */
  readonly port: number;
  /** The port for monitors and trainers. */
  readonly monitorPort: number;
  /** Stops the server. It also stops when this process ends, however that happens. */
  close(): Promise<void>;
}

/** What differs between the starts of two servers. */
export interface ServerRecipe extends Omit<Launch, "args"> {
  /** What to do if `command` is not found. */
  readonly installAdvice: string;
  args(port: number, monitorPort: number): string[];
  /** `output` is the end of what it has printed. */
  isReady(output: string, monitorPort: number): boolean | Promise<boolean>;
}

/** Starts a server on free ports. Rejects with `SERVER_NOT_STARTED` or `ABORTED`, and then leaves nothing running. */
export async function startServer(recipe: ServerRecipe, limits: WaitLimits): Promise<RunningServer> {
  const { command, files, folderVariable, env } = recipe;
  const [port, monitorPort] = await twoFreePorts();
  const executable = basename(command) === command ? command : resolve(command);
  const launch: Launch = { command: executable, args: recipe.args(port, monitorPort), files, folderVariable, env };
  const supervisor = spawn(NODE, ["--input-type=commonjs", "-e", SUPERVISOR, "--", JSON.stringify(launch)], {
    env: { ...process.env, NODE_OPTIONS: "" },
  });
  let output = "";
  let hasEnded = false;
  const ended = new Promise((settle) => supervisor.on("close", settle)).then(() => (hasEnded = true));
  supervisor.on("error", (error) => (output += error.message));
  for (const stream of [supervisor.stdout, supervisor.stderr]) {
    stream.setEncoding("utf8").on("data", (text: string) => (output = (output + text).slice(-OUTPUT_KEPT)));
  }
  const close = async (): Promise<void> => {
    supervisor.stdin.destroy();
    await ended;
  };
  const failure = (problem: string): PitchsightError => {
    const lastLine = output.trim().split("\n").at(-1) || "nothing";
    const message =
      lastLine === `spawn ${executable} ENOENT`
        ? `${command} was not found. ${recipe.installAdvice}`
        : `${command} ${problem}. It last printed: ${lastLine}`;
    return new PitchsightError("SERVER_NOT_STARTED", printable(message));
  };
  const ready = async (): Promise<void> => {
    while (!hasEnded && !(await recipe.isReady(output, monitorPort))) await sleep(PROBE_INTERVAL_MS);
    if (hasEnded) throw failure("ended while it was starting");
  };
  try {
    await withinLimits(ready(), limits, () => failure(`was not ready after ${limits.timeoutMs} ms`));
  } catch (error) {
    await close();
    throw error;
  }
  return { port, monitorPort, close };
}

/** Two different loopback ports that were free a moment ago. */
export async function twoFreePorts(): Promise<[number, number]> {
  const [first, second] = [createServer(), createServer()];
  const ports = await Promise.all([listenOnLoopback(first, 0), listenOnLoopback(second, 0)]);
  await Promise.all([once(first.close(), "close"), once(second.close(), "close")]);
  return ports;
}
