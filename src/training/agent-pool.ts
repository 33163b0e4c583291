import type { Agent } from "../agent/connect/agent.js";
import { PitchsightError } from "../core/errors/pitchsight-error.js";
import type { TrainingSession } from "./session.js";

/** Simulated seconds after which a server is replaced: the half would end, and SimSpark's clock grows coarse. */
const SERVER_LIFETIME = 1800;

/** Runs jobs on several servers at once. It starts each server when it is first needed. */
export class AgentPool {
  readonly #open: () => Promise<TrainingSession>;
  readonly #sessions: (TrainingSession | undefined)[];
  readonly #signal: AbortSignal | undefined;

  constructor(open: () => Promise<TrainingSession>, size: number, signal?: AbortSignal) {
    this.#open = open;
    this.#sessions = Array.from({ length: size }, () => undefined);
    this.#signal = signal;
  }

  /** The results, in the order of the jobs. After an error it waits for the jobs under way, and starts no more. */
  async run<Result>(jobs: readonly ((agent: Agent) => Promise<Result>)[]): Promise<Result[]> {
    const results: Result[] = [];
    const errors: unknown[] = [];
    let next = 0;
    const work = async (slot: number): Promise<void> => {
      while (next < jobs.length && errors.length === 0) {
        const index = next++;
        results[index] = await this.#attempt(slot, jobs[index]!);
      }
    };
    await Promise.all(this.#sessions.map((_, slot) => work(slot).catch((error: unknown) => errors.push(error))));
    if (errors.length > 0) throw errors[0];
    return results;
  }

  /** Ends every server. */
  async close(): Promise<void> {
    await Promise.all(this.#sessions.map((_, slot) => this.#closeSlot(slot)));
  }

  /** A server that dies under a job is replaced once, so that one crash does not end hours of work. */
  async #attempt<Result>(slot: number, job: (agent: Agent) => Promise<Result>, mayRetry = true): Promise<Result> {
    if (this.#signal?.aborted) throw new PitchsightError("ABORTED", "Stopped.", { cause: this.#signal.reason });
    if ((this.#sessions[slot]?.agent.world.time ?? 0) > SERVER_LIFETIME) await this.#closeSlot(slot);
    const { agent } = (this.#sessions[slot] ??= await this.#open());
    try {
      return await job(agent);
    } catch (error) {
      if (!(mayRetry && hasLostServer(error))) throw error;
      await this.#closeSlot(slot);
      return this.#attempt(slot, job, false);
    }
  }

  async #closeSlot(slot: number): Promise<void> {
    const session = this.#sessions[slot];
    this.#sessions[slot] = undefined;
    await session?.close();
  }
}

function hasLostServer(error: unknown): boolean {
  return error instanceof PitchsightError && (error.code === "CONNECTION_CLOSED" || error.code === "MONITOR_CLOSED");
}
