import { aborted } from "../wait-limits.js";

/** Does one job at a time. */
export interface Worker<Job, Result> {
  run(job: Job): Promise<Result>;
  close(): Promise<void>;
}

/** Shares jobs among up to `size` workers. It opens each when it is first needed. */
export class Pool<Job, Result> {
  readonly #workers: Worker<Job, Result>[] = [];

  constructor(
    private readonly open: () => Worker<Job, Result>,
    private readonly size: number,
    private readonly signal?: AbortSignal,
  ) {}

  /** The results, in the order of the jobs. After an error it waits for the jobs under way, and starts no more. */
  async run(jobs: readonly Job[], onResult?: (result: Result, job: Job) => void): Promise<Result[]> {
    const results: Result[] = [];
    const errors: unknown[] = [];
    let next = 0;
    const work = async (slot: number): Promise<void> => {
      while (next < jobs.length && errors.length === 0) {
        if (this.signal?.aborted) throw aborted(this.signal);
        const index = next++;
        const result = (results[index] = await (this.#workers[slot] ??= this.open()).run(jobs[index]!));
        onResult?.(result, jobs[index]!);
      }
    };
    const slots = Array.from({ length: this.size }, (_, slot) => slot);
    await Promise.all(slots.map((slot) => work(slot).catch((error: unknown) => errors.push(error))));
    if (errors.length > 0) throw errors[0];
    return results;
  }

  async close(): Promise<void> {
    await Promise.all(this.#workers.splice(0).map((worker) => worker.close()));
  }
}
