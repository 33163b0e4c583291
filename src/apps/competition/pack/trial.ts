import { fork } from "node:child_process";
import { once } from "node:events";
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { ArenaOptions } from "../../../arena/options.js";
import { PitchsightError } from "../../../core/errors/pitchsight-error.js";
import { withinLimits } from "../../../core/wait-limits.js";
import { LOOPBACK } from "../../../core/wire/listen.js";
import { type Load, programOf } from "../../../core/wire/program.js";
import { Field } from "../../../servers/field.js";
import { SIMULATED_DIALECTS } from "../../../servers/simulations.js";
import { serveSimulator } from "../../../simulation/serve.js";
import { type Entry, type Order, PROGRAMS } from "../hand-in/entry.js";
import { withScratch } from "../new-folder.js";

const TRIAL = { cycles: 10, timeoutMs: 120_000 };

export interface TrialSettings extends Omit<Entry, "home">, Pick<ArenaOptions, "engine" | "trustedNetwork"> {
  readonly signal: AbortSignal;
}

/** Notes each file that is opened for reading in `reads`, beside this program. It runs before the player's. */
function traceReads(load: Load): void {
  const [fs, path] = [load("node:fs"), load("node:path")];
  const list = fs.openSync(path.join(__dirname, "reads"), "a");
  for (const api of [fs, fs.promises] as unknown as Record<string, (...args: unknown[]) => unknown>[]) {
    for (const name of ["open", "openSync", "readFile", "readFileSync"].filter((name) => name in api)) {
      api[name] = new Proxy(api[name]!, {
        apply(call, self, args: unknown[]) {
          const file = args[0] instanceof URL ? load("node:url").fileURLToPath(args[0]) : args[0];
          const isWrite = name.startsWith("open") && typeof args[1] === "string" && !args[1].startsWith("r");
          if (typeof file === "string" && !isWrite) fs.writeSync(list, `${path.resolve(file)}\0`);
          return Reflect.apply(call, self, args);
        },
      });
    }
  }
  load("node:module").syncBuiltinESMExports();
}

async function openServer(
  { server, engine, trustedNetwork = false, signal }: TrialSettings,
  onRefusal: (reason: Error) => void,
): Promise<{ readonly port: number; close(): Promise<void> }> {
  const engines = await SIMULATED_DIALECTS[server].loadEngines();
  const halfSeconds = Infinity;
  if (engine === "installed") {
    return engines.installed.launch({ halfSeconds, trustedNetwork, timeoutMs: TRIAL.timeoutMs, signal });
  }
  const simulator = await engines.embed({ seed: 0, field: Field.from(undefined, server), halfSeconds });
  return serveSimulator(simulator, { port: 0, monitorPort: 0, mode: "real-time", onRefusal });
}

/**
 * Has every number of the bundled team in `folder` play a few cycles, from the working directory `home`. Resolves with
 * the paths that it read. Rejects with `TEAM_FAILED`.
 */
export async function playTrial(settings: TrialSettings, folder: string, home: string): Promise<string[]> {
  const { server, teamName, size, signal } = settings;
  // A refused player can only guess why.
  let refusal: string | undefined;
  const served = await openServer(settings, ({ message }) => (refusal ??= message));
  const numbers = Array.from({ length: size }, (_, k) => k + 1);
  const order = { server, teamName, host: LOOPBACK, port: served.port, numbers, secret: "trial" };

  return withScratch(async (scratch) => {
    const tracer = join(scratch, "trace.cjs");
    await writeFile(tracer, programOf(traceReads));
    const player = fork(join(folder, PROGRAMS.player), {
      cwd: home,
      execArgv: ["--require", tracer],
      // No variable of this shell will be set at the competition.
      env: { PATH: process.env.PATH, HOME: process.env.HOME },
      stdio: ["ignore", "ignore", "ignore", "ipc"],
    });
    const closed = once(player, "exit");
    const failed = (problem: string): PitchsightError =>
      new PitchsightError("TEAM_FAILED", `The team fails in a trial. ${problem}`);
    const played = new Promise<true>((resolve, reject) => {
      let count = 0;
      player.on("message", ({ failure }: { failure?: string }) => {
        if (failure !== undefined) reject(failed(refusal ?? failure));
        else if (++count === size) resolve(true);
      });
      player.on("close", () => reject(failed("Its process has ended.")));
    });
    player.send({ ...order, reportAfter: TRIAL.cycles } satisfies Order);
    try {
      const { timeoutMs } = TRIAL;
      await withinLimits(played, { timeoutMs, signal }, () => failed(`It did not play within ${timeoutMs / 1000} s.`));
    } finally {
      player.kill("SIGKILL");
      await closed;
    }
    return (await readFile(join(scratch, "reads"), "utf8")).split("\0");
  }).finally(() => served.close());
}
