import { type ChildProcess, fork } from "node:child_process";
import { type ErrorCode, PitchsightError } from "../errors/pitchsight-error.js";
import { codeFile, isSource } from "../package-file.js";
import type { Worker } from "./pool.js";

type Request<Setup, Job> = { setup: Setup } | { job: Job };
type Reply<Result> = { result: Result } | { error: Error; code: ErrorCode | undefined };

/**
 * A dozen agents keep hundreds of like objects for one cycle. V8 takes those for long-lived and makes all later ones in
 * its old generation, where they keep their parts alive too. That triples the time of garbage collection.
 */
export const NO_PRETENURING = "--no-allocation-site-pretenuring";

/** Starts a module, by its path below `src` with no extension. What it prints goes to standard error, away from results. */
export function forkEntry(entry: string, nodeFlags: readonly string[] = []): ChildProcess {
  return fork(codeFile(entry), {
    execArgv: [...(isSource() ? ["--import", "tsx"] : []), NO_PRETENURING, ...nodeFlags],
    serialization: "advanced",
    stdio: ["ignore", 2, 2, "ipc"],
  });
}

/** A worker in a process of its own, which ends with this one. `entry` calls {@link serveJobs}. */
export function forkWorker<Job, Result>(entry: string, setup: unknown): Worker<Job, Result> {
  const child = forkEntry(entry);
  const ended = new Promise<string>((resolve) => {
    child.on("error", ({ message }) => resolve(message));
    child.on("exit", (code, signal) => resolve(signal ?? `exit code ${code}`));
  });
  let fail: ((error: Error) => void) | undefined;
  let end: Error | undefined;
  void ended.then((how) => {
    end = new PitchsightError("ABORTED", `A worker process has ended: ${how}.`);
    fail?.(end);
  });
  child.send({ setup });
  return {
    run: (job) =>
      new Promise((resolve, reject) => {
        if (end) throw end;
        fail = reject;
        child.once("message", (reply: Reply<Result>) => {
          if ("result" in reply) resolve(reply.result);
          else reject(reply.code ? new PitchsightError(reply.code, reply.error.message) : reply.error);
        });
        child.send({ job });
      }),
    async close() {
      if (child.connected) child.disconnect();
      await ended;
    },
  };
}

/** The other end of {@link forkWorker}. */
export function serveJobs<Setup, Job, Result>(
  open: (setup: Setup) => Worker<Job, Result> | Promise<Worker<Job, Result>>,
): void {
  let setup: Setup;
  let opening: Promise<Worker<Job, Result>> | undefined;
  const reply = (message: Reply<Result>): void => void process.send!(message, () => {});
  process.on("message", (request: Request<Setup, Job>) => {
    if ("setup" in request) return void (setup = request.setup);
    (opening ??= Promise.resolve(setup).then(open))
      .then(async (worker) => reply({ result: await worker.run(request.job) }))
      .catch((thrown: unknown) => {
        // A cause need not survive the way to the parent.
        const error = new Error(thrown instanceof Error ? thrown.message : String(thrown));
        if (thrown instanceof Error) error.stack = thrown.stack;
        reply({ error, code: thrown instanceof PitchsightError ? thrown.code : undefined });
      });
  });
  process.on("disconnect", () => {
    void Promise.resolve(opening?.then((worker) => worker.close())).then(
      () => process.exit(0),
      () => process.exit(1),
    );
  });
}
