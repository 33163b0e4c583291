import { setTimeout as sleep } from "node:timers/promises";
import { PitchsightError } from "../core/errors/pitchsight-error.js";
import type { ParsedData } from "../perception/parsed-data.js";
import type { Percept } from "./communication.js";
import type { Cycle, CycleHandler } from "./cycle.js";
import type { CycleRunner } from "./cycle-runner.js";
import type { Joined } from "./joining/join.js";
import type { PerceptQueue } from "./percept-queue.js";
import { assertOutsideHandler, isCycleHeld, runAsHandler, setHeldCycle } from "./stall-guard.js";
import { stepTogether } from "./step-group.js";
import { aborted, onAbort } from "../core/wait-limits.js";

/** How long a first `step()` waits for a new percept before it looks whether another agent holds the server up. */
const STALL_MS = 200;

/** What feeds an agent its cycles. */
export interface Driver {
  readonly isClosed: boolean;
  run(handler: CycleHandler): Promise<void>;
  step(): Promise<Cycle>;
  close(): Promise<void>;
}

/** A joined connection's life: the turn-taking of percepts and answers, and its end. */
export class Session implements Driver {
  readonly #queue: PerceptQueue;
  /** The wait for the next percept, shared so that `run` or `step` can take over from the idle loop. */
  #arrival: Promise<void> | undefined;
  /** The percepts that were taken for the coming cycle. */
  #taken: ParsedData[] = [];
  /** The server's clock in the last percept taken, in seconds. */
  #time: number | undefined;
  /** A robot that the trainer has removed gets its last percept again and again, and can never catch up. */
  #isClockRunning = false;
  #isIdle = true;
  #isBusy = false;
  #hasHandedOver = false;
  #endReason: Error | undefined;
  #closing: Promise<void> | undefined;
  /** Makes `run` stop waiting for its handler. */
  #interrupt: ((reason: Error) => void) | undefined;
  /** Makes `step` stop waiting for the agents that step with this one. */
  #leaveGroup: (() => void) | undefined;
  #signal: AbortSignal | undefined;
  #stopListening: (() => void) | undefined;
  /** A plugin's error that neither `run` nor `step` has thrown. `close` then does. */
  #unreported: Error | undefined;

  constructor(
    private readonly joined: Joined,
    private readonly runner: CycleRunner,
  ) {
    this.#queue = joined.queue;
  }

  get isClosed(): boolean {
    return this.#endReason !== undefined;
  }

  /**
   * Runs `setUp`, shows the plugins the handshake's percepts, and from then on answers percepts until `run` or `step`
   * takes over. If any of that throws, the session has ended when it rejects.
   */
  async start(setUp: () => void, signal: AbortSignal | undefined): Promise<void> {
    const { plugins } = this.runner;
    this.#signal = signal;
    plugins.onRejection = (error) => this.#fail(error);
    try {
      setUp();
      for (const percept of this.joined.percepts) plugins.call("onArrival", percept);
      this.#queue.onArrival((percept) => {
        try {
          plugins.call("onArrival", percept);
        } catch (error) {
          // Thrown into the socket, it would cut the connection without an orderly leave.
          this.#fail(error);
        }
      });
      for (const percept of this.joined.percepts) this.#perceive(percept);
    } catch (error) {
      throw await this.#end(error as Error);
    }
    this.#stopListening = onAbort(signal, () => this.#stop(aborted(signal!)));
    setImmediate(() => void this.#idle());
  }

  async step(): Promise<Cycle> {
    this.#claim("step()");
    this.runner.resumeStepping();
    try {
      this.#answer();
      await this.#stepWithOthers();
      return this.#handOver();
    } catch (error) {
      const reason = await this.#end(error as Error);
      await this.#closing;
      throw reason;
    } finally {
      this.#release();
    }
  }

  async run(handler: CycleHandler): Promise<void> {
    this.#claim("run()");
    const wasClosed = this.isClosed;
    try {
      for (;;) {
        await this.#advance();
        const cycle = this.#handOver();
        await new Promise<void>((resolve, reject) => {
          this.#interrupt = reject;
          runAsHandler(() => handler(cycle)).then(resolve, reject);
        });
      }
    } catch (error) {
      const isOwnEnd = error instanceof PitchsightError && error === this.#queue.end;
      await this.#end(error instanceof Error ? error : closedByUser());
      // A recording that could not be written is news; that a match has ended is not.
      if (isOwnEnd) await this.#closing;
      if (!(isOwnEnd && error.code === "AGENT_CLOSED" && !wasClosed)) throw error;
    } finally {
      this.#release();
    }
  }

  /** Rejects if a plugin could not finish, such as a recording that could not be written. */
  close(): Promise<void> {
    if (this.runner.plugins.isInsideClose) return Promise.resolve();
    void this.#end(closedByUser());
    const unreported = this.#unreported;
    if (!unreported || this.#isBusy) return this.#closing!;
    this.#unreported = undefined;
    return this.#closing!.finally(() => Promise.reject(unreported));
  }

  /** Ends the agent, and `run` without waiting for its handler. */
  #stop(reason: Error): void {
    void this.#end(reason).then((first) => this.#interrupt?.(first));
  }

  #fail(thrown: unknown): void {
    const error = asReason(thrown);
    if (!this.isClosed) this.#unreported = error;
    this.#stop(error);
  }

  #release(): void {
    this.#isBusy = false;
    if (!this.isClosed) return;
    this.#unreported = undefined;
    this.#stopListening?.();
  }

  #claim(call: string): void {
    assertOutsideHandler(call);
    if (this.#isBusy) {
      const message = `${call} was called while run() or step() is still going on this agent. Await that first.`;
      throw new PitchsightError("AGENT_BUSY", message);
    }
    this.#isBusy = true;
    this.#isIdle = false;
  }

  async #idle(): Promise<void> {
    try {
      while (this.#isIdle) {
        await this.#answerAndWait();
        if (this.#isIdle) this.#take();
      }
    } catch (error) {
      if (error === this.#queue.end) await this.#end(error as Error);
      else this.#fail(error);
    }
  }

  #stepWithOthers(): Promise<void> {
    return new Promise((resolve, reject) => {
      this.#leaveGroup = resolve;
      // What came before the connection ended is still handed over.
      const fail = (error: Error): void => {
        if (error !== this.#queue.end || this.#taken.length === 0) reject(error);
      };
      stepTogether(this.joined.serverKey, {
        time: () => this.#time,
        catchUp: (newest) => this.#catchUp(newest).catch(fail),
        advance: () => (this.#hasHandedOver ? this.#advance() : this.#advanceFirst()).catch(fail),
      }).then(resolve, reject);
    });
  }

  async #advance(): Promise<void> {
    await this.#answerAndWait();
    for (const { data } of this.#take()) this.#taken.push(data);
  }

  /**
   * The agent may have answered by itself the very cycle that an earlier `step()` has handed to another. A sync-mode
   * server sends nothing until that one steps again, which may wait for this call. So this call gets that cycle too.
   */
  async #advanceFirst(): Promise<void> {
    while (await Promise.race([this.#answerAndWait(), sleep(STALL_MS, true, { ref: false })])) {
      if (this.#queue.waiting === 0 && isCycleHeld(this.joined.serverKey, this.#time)) return;
    }
    await this.#advance();
  }

  async #catchUp(time: number): Promise<void> {
    while (this.#isClockRunning && this.#time! < time) {
      if (this.#queue.waiting === 0) await this.#answerAndWait();
      for (const { data } of this.#take(1)) this.#taken.push(data);
    }
  }

  #handOver(): Cycle {
    if (this.#endReason) throw this.#endReason;
    this.#hasHandedOver = true;
    setHeldCycle(this, { server: this.joined.serverKey, time: this.#time });
    return this.runner.handOver(this.#taken.splice(0).slice(0, -1));
  }

  #answer(): void {
    const { unanswered } = this.#queue;
    if (unanswered > 0) this.#queue.answer(this.runner.answer(unanswered));
    setHeldCycle(this, undefined);
  }

  #answerAndWait(): Promise<void> {
    this.#answer();
    return (this.#arrival ??= this.#queue.arrival().finally(() => (this.#arrival = undefined)));
  }

  #take(most?: number): Percept[] {
    const percepts = this.#queue.take(most);
    for (const percept of percepts) this.#perceive(percept);
    return percepts;
  }

  #perceive(percept: Percept): void {
    const { time } = percept.data;
    this.#isClockRunning = time !== undefined && time > (this.#time ?? -Infinity);
    this.#time = time;
    this.runner.perceive(percept);
  }

  /** Closes everything, once. Resolves with the first reason given when the plugins are done, and never rejects. */
  async #end(reason: Error): Promise<Error> {
    if (!this.#endReason) {
      this.#endReason = asReason(reason);
      // A turn later, so that an agent that closes itself inside a hook is closed after that hook.
      const pluginsClosed = Promise.resolve().then(() => this.runner.plugins.close(this.#signal));
      const leaving = this.#queue.close(this.#endReason, pluginsClosed);
      setHeldCycle(this, undefined);
      this.#leaveGroup?.();
      // The signal must still end a `run` that waits for its handler.
      if (!this.#isBusy) this.#stopListening?.();
      this.#closing = pluginsClosed.finally(() => leaving);
    }
    await Promise.allSettled([this.#closing]);
    return this.#endReason;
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
