import { setTimeout as sleep } from "node:timers/promises";
import { PitchsightError } from "../core/errors/pitchsight-error.js";
import type { ParsedData } from "../perception/parsed-data.js";
import type { Percept } from "./communication.js";
import type { Cycle, CycleHandler } from "./cycle.js";
import type { CycleRunner } from "./cycle-runner.js";
import type { Joined } from "./joining/join.js";
import type { PerceptQueue } from "./percept-queue.js";
import { isCycleHeld, runAsHandler, setHeldCycle } from "./stall-guard.js";
import { stepTogether } from "./step-group.js";
import { type Caller, closedByUser, Driver } from "./driver.js";

/** How long a first `step()` waits for a new percept before it looks whether another agent holds the server up. */
const STALL_MS = 200;

/** An agent on a socket of its own: the turn-taking of percepts and answers. */
export class Session extends Driver {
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
  #hasHandedOver = false;
  /** Makes `step` stop waiting for the agents that step with this one. */
  #leaveGroup: (() => void) | undefined;

  constructor(
    runner: CycleRunner,
    private readonly joined: Joined,
  ) {
    super(runner);
    this.#queue = joined.queue;
  }

  /** From then on it answers percepts by itself, until `run` or `step` takes over. */
  override async start(setUp: () => void, percepts: readonly Percept[], signal?: AbortSignal): Promise<void> {
    const started = super.start(setUp, percepts, signal);
    this.#queue.onArrival((percept) => {
      try {
        this.runner.plugins.call("onArrival", percept);
      } catch (error) {
        // Thrown into the socket, it would cut the connection without an orderly leave.
        this.fail(error);
      }
    });
    await started;
    setImmediate(() => void this.#idle());
  }

  step(caller: Caller = "step"): Promise<Cycle> {
    return this.alone(caller, async () => {
      this.#takeOver(caller);
      try {
        const awaited = this.runner.takeAwaited();
        if (awaited) await this.unlessStopped(awaited);
        this.#answer();
        await this.#stepWithOthers();
        return this.#handOver();
      } catch (error) {
        const reason = await this.end(error as Error);
        await this.closing;
        throw reason;
      }
    });
  }

  run(handler: CycleHandler): Promise<void> {
    return this.alone("run", async () => {
      this.#takeOver("run");
      const wasClosed = this.isClosed;
      try {
        for (;;) {
          const awaited = this.runner.takeAwaited();
          if (awaited) await this.unlessStopped(awaited);
          await this.#advance();
          const cycle = this.#handOver();
          await this.unlessStopped(runAsHandler(() => handler(cycle)));
        }
      } catch (error) {
        const isOwnEnd = error instanceof PitchsightError && error === this.#queue.end;
        await this.end(error instanceof Error ? error : closedByUser());
        // A recording that could not be written is news; that a match has ended is not.
        if (isOwnEnd) await this.closing;
        if (!(isOwnEnd && error.code === "AGENT_CLOSED" && !wasClosed)) throw error;
      }
    });
  }

  protected override perceive(percept: Percept): void {
    const { time } = percept.data;
    this.#isClockRunning = time !== undefined && time > (this.#time ?? -Infinity);
    this.#time = time;
    super.perceive(percept);
  }

  protected leave(reason: Error, pluginsClosed: Promise<void>): Promise<void> {
    const leaving = this.#queue.close(reason, pluginsClosed);
    setHeldCycle(this, undefined);
    this.#leaveGroup?.();
    return leaving;
  }

  #takeOver(caller: Caller): void {
    this.#isIdle = false;
    this.serve(caller);
  }

  async #idle(): Promise<void> {
    try {
      while (this.#isIdle) {
        await this.#answerAndWait();
        if (this.#isIdle) this.#take();
      }
    } catch (error) {
      if (error === this.#queue.end) await this.end(error as Error);
      else this.fail(error);
    }
  }

  #stepWithOthers(): Promise<void> {
    return new Promise((resolve, reject) => {
      this.#leaveGroup = resolve;
      // What came before the connection ended is still handed over.
      const fail = (error: Error): void => {
        if (error !== this.#queue.end || this.#taken.length === 0) reject(error);
      };
      stepTogether(this.joined.server.key, {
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
      if (this.#queue.waiting === 0 && isCycleHeld(this.joined.server.key, this.#time)) return;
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
    const cycle = this.handOver(this.#taken.splice(0).slice(0, -1));
    this.#hasHandedOver = true;
    setHeldCycle(this, { server: this.joined.server, time: this.#time });
    return cycle;
  }

  #answer(): void {
    const { unanswered } = this.#queue;
    if (unanswered > 0) this.#queue.answer(this.takeAnswer(unanswered));
    setHeldCycle(this, undefined);
  }

  #answerAndWait(): Promise<void> {
    this.#answer();
    return (this.#arrival ??= this.#queue.arrival().finally(() => (this.#arrival = undefined)));
  }

  #take(most?: number): Percept[] {
    const percepts = this.#queue.take(most);
    for (const percept of percepts) this.perceive(percept);
    return percepts;
  }
}
