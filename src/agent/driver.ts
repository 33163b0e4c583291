import { PitchsightError } from "../core/errors/pitchsight-error.js";
import { aborted, onAbort } from "../core/wait-limits.js";
import type { ParsedData } from "../perception/parsed-data.js";
import type { Percept } from "./communication.js";
import type { Cycle, CycleHandler } from "./cycle.js";
import type { CycleRunner } from "./cycle-runner.js";
import { assertOutsideHandler } from "./stall-guard.js";

/** The call that asks for an agent's cycles. */
export type Caller = "run" | "step" | "reset";

/** An agent's life, whatever feeds it its cycles: who is handed them, and how it ends. */
export abstract class Driver {
  protected endReason: Error | undefined;
  /** Set once the agent has ended. It rejects if a plugin could not finish. */
  protected closing: Promise<void> | undefined;

  #interrupt: ((reason: Error) => void) | undefined;
  #isBusy = false;
  #isResetting = false;
  /** The cycle that a reset was handed last. */
  #resetCycle: Cycle | undefined;
  #signal: AbortSignal | undefined;
  #stopListening: (() => void) | undefined;
  /** A plugin's error that neither `run` nor `step` has thrown. `close` then does. */
  #unreported: Error | undefined;

  constructor(readonly runner: CycleRunner) {}

  abstract run(handler: CycleHandler): Promise<void>;
  abstract step(caller?: Caller): Promise<Cycle>;
  /** Leaves the server, which may wait for the plugins. */
  protected abstract leave(reason: Error, pluginsClosed: Promise<void>): Promise<void> | void;

  get isClosed(): boolean {
    return this.endReason !== undefined;
  }

  /** Runs `setUp`, and takes the handshake's percepts. If any of that throws, the agent has ended when it rejects. */
  async start(setUp: () => void, percepts: readonly Percept[], signal?: AbortSignal): Promise<void> {
    this.#signal = signal;
    this.runner.plugins.onRejection = (error) => this.fail(error);
    try {
      setUp();
      for (const percept of percepts) this.runner.plugins.call("onArrival", percept);
      for (const percept of percepts) this.perceive(percept);
    } catch (error) {
      throw await this.end(error as Error);
    }
    this.#stopListening = onAbort(signal, () => this.#stop(aborted(signal!)));
  }

  /** Rejects if a plugin could not finish, such as a recording that could not be written. */
  close(): Promise<void> {
    if (this.runner.plugins.isInsideClose) return Promise.resolve();
    void this.end(closedByUser());
    const unreported = this.#unreported;
    if (!unreported || this.#isBusy) return this.closing!;
    this.#unreported = undefined;
    return this.closing!.finally(() => Promise.reject(unreported));
  }

  protected perceive(percept: Percept): void {
    this.runner.perceive(percept);
  }

  /** Runs a call of the user's, of which an agent takes one at a time. */
  protected async alone<Result>(caller: Caller, work: () => Promise<Result>): Promise<Result> {
    assertOutsideHandler(`${caller}()`);
    if (this.#isBusy) {
      const message = `${caller}() was called while run() or step() is still going on this agent. Await that first.`;
      throw new PitchsightError("AGENT_BUSY", message);
    }
    this.#isBusy = true;
    try {
      return await work();
    } finally {
      this.#isBusy = false;
      if (this.isClosed) this.markReported();
    }
  }

  /** Waits for the user's code, but not beyond an abort or a plugin's failure. */
  protected unlessStopped(work: Promise<unknown>): Promise<unknown> {
    return new Promise((resolve, reject) => {
      this.#interrupt = reject;
      work.then(resolve, reject);
    });
  }

  /** Says that the user has been told why the agent ended. */
  protected markReported(): void {
    this.#unreported = undefined;
    this.#stopListening?.();
  }

  /** Names who gets the next cycles. A reset's last cycle is the user's if a `step()` answers it; `run()` starts with the next. */
  protected serve(caller: Caller): void {
    if (caller === "step" && this.#resetCycle) this.runner.handOver(this.#resetCycle.skipped);
    this.#resetCycle = undefined;
    this.#isResetting = caller === "reset";
  }

  protected handOver(skipped: readonly ParsedData[]): Cycle {
    if (this.endReason) throw this.endReason;
    return this.#isResetting ? (this.#resetCycle = this.runner.cycleAfter(skipped)) : this.runner.handOver(skipped);
  }

  /** The commands that answer the last `percepts` percepts. */
  protected takeAnswer(percepts: number): string {
    return this.runner.answer(percepts, this.#isResetting);
  }

  /** Ends the agent for what a plugin threw. */
  protected fail(thrown: unknown): void {
    const error = asReason(thrown);
    if (!this.isClosed) this.#unreported = error;
    this.#stop(error);
  }

  /** Closes everything, once. Resolves with the first reason given when the plugins are done, and never rejects. */
  protected async end(reason: Error): Promise<Error> {
    if (!this.endReason) {
      this.endReason = asReason(reason);
      // A turn later, so that an agent that closes itself inside a hook is closed after that hook.
      const pluginsClosed = Promise.resolve().then(() => this.runner.plugins.close(this.#signal));
      const leaving = this.leave(this.endReason, pluginsClosed);
      // The signal must still end a `run` that waits for its handler.
      if (!this.#isBusy) this.#stopListening?.();
      this.closing = pluginsClosed.finally(() => leaving);
    }
    await Promise.allSettled([this.closing]);
    return this.endReason;
  }

  /** Ends the agent, and `run` without waiting for its handler. */
  #stop(reason: Error): void {
    void this.end(reason).then((first) => this.#interrupt?.(first));
  }
}

/** What a plugin threw, unless that is nothing, as from `Promise.reject()`. */
function asReason(thrown: unknown): Error {
  return (thrown as Error | undefined) || new Error(`A plugin threw or rejected with ${String(thrown)}.`);
}

/** The reason of an agent that its user has closed. */
export function closedByUser(): PitchsightError {
  return new PitchsightError("AGENT_CLOSED", "This agent is closed. Connect a new one.");
}
