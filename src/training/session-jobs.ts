import { type ErrorCode, PitchsightError } from "../core/errors/pitchsight-error.js";
import type { Worker } from "../core/workers/pool.js";
import type { TrainingSession } from "./session.js";

/** How many may run at once. */
export const MOST_SERVERS = 64;
const LOST_SERVER: readonly ErrorCode[] = ["CONNECTION_CLOSED", "MONITOR_CLOSED", "WAIT_TIMEOUT"];

/** Whether an installed server has died or frozen. */
export function isLostServer(error: unknown): boolean {
  return error instanceof PitchsightError && LOST_SERVER.includes(error.code);
}

/** Plays jobs on one server. If that fails under a job it is replaced once, so that a crash does not end hours of work. */
export function sessionWorker<Job, Result>(
  open: () => Promise<TrainingSession>,
  play: (session: TrainingSession, job: Job) => Promise<Result>,
): Worker<Job, Result> {
  let session: TrainingSession | undefined;
  async function close(): Promise<void> {
    const last = session;
    session = undefined;
    await last?.close();
  }
  async function run(job: Job, mayRetry = true): Promise<Result> {
    session ??= await open();
    try {
      return await play(session, job);
    } catch (error) {
      if (!(mayRetry && isLostServer(error))) throw error;
      await close();
      return run(job, false);
    }
  }
  return { run, close };
}
