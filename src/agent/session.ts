import { sceneCommand } from "../effectors/commands.js";
import { PitchsightError } from "../errors/pitchsight-error.js";
import type { ParsedData } from "../perception/parsed-data.js";
import type { Percept } from "./communication.js";
import type { Cycle, CycleHandler } from "./cycle.js";
import { EntranceTicket } from "./entrance.js";
import { Handshake, type Identity } from "./handshake.js";
import { type AgentHook, closeHooks } from "./hook.js";
import { PerceptQueue } from "./percept-queue.js";
import type { AgentSettings } from "./settings.js";
import { assertOutsideHandler, runAsHandler, setOwesAnswer } from "./stall-guard.js";
import { stepTogether } from "./step-group.js";
import { aborted, onAbort } from "./wait-limits.js";

/** The part of an agent that a {@link Session} drives. */
export interface Mind {
  /** Takes one percept. Every percept comes by here once, in order, and never during a handler. */
  perceive(percept: Percept): void;
  /** The cycle to hand to the user, once its percepts are taken. */
  cycleOf(data: ParsedData, skipped: ParsedData[]): Cycle;
  /** The commands for the answer that is about to be sent, which covers this many percepts. */
  takeCommands(percepts: number): string;
}

/** One connection's life: handshake, the turn-taking of percepts and answers, and its end. */
export class Session {
  readonly #queue: PerceptQueue;
  /** The wait for the next percept, shared so that `run` or `step` can take over from the idle loop. */
  #arrival: Promise<void> | undefined;
  /** The percepts that were taken for the coming cycle. */
  #taken: ParsedData[] = [];
  /** The server's clock in the last percept taken, in seconds. */
  #time: number | undefined;
  /** A robot that the trainer has removed gets its last percept again and again, and can never catch up. */
  #isClockRunning = false;
  #server = "";
  #hasJoined = false;
  #isIdle = true;
  #isBusy = false;
  #endReason: Error | undefined;
  #closing: Promise<void> | undefined;
  /** Makes `run` stop waiting for its handler. */
  #interrupt: ((reason: Error) => void) | undefined;
  /** Makes `step` stop waiting for the agents that step with this one. */
  #leaveGroup: (() => void) | undefined;
  readonly #stopListening: (() => void) | undefined;

  constructor(
    private readonly settings: AgentSettings,
    private readonly hooks: readonly AgentHook[],
    private readonly mind: Mind,
  ) {
    this.#queue = new PerceptQueue((percept) => {
      for (const hook of hooks) hook.onArrival?.(percept);
    });
    const { signal } = settings;
    this.#stopListening = onAbort(signal, () => void this.#end(aborted(signal!)).then(this.#interrupt));
  }

  get isClosed(): boolean {
    return this.#endReason !== undefined;
  }

  /** Resolves when the server accepts the agent. From then on percepts are answered until `run` or `step` takes over. */
  async join(): Promise<Identity> {
    const { host, port, robotType, timeoutMs } = this.settings;
    const handshake = new Handshake(this.settings);
    const timeOut = (): void => void this.#end(handshake.timeoutError(this.#queue.isConnecting));
    const timer = setTimeout(timeOut, timeoutMs);
    const ticket = new EntranceTicket(host, port, () => timer.refresh());
    void ticket.turn().then(() => this.#queue.open(host, port, sceneCommand(robotType)));
    try {
      while (!handshake.identity) {
        await this.#queue.arrival();
        for (const percept of this.#take(1)) {
          const command = handshake.take(percept, this.#queue.waiting);
          // The accepting percept stays open for a moment, so that commands queued right after connecting answer it.
          if (command || !handshake.identity) this.#queue.answer(command);
        }
        if (handshake.hasLeftEntrance) ticket.leave(true);
      }
    } catch (error) {
      throw await this.#end(error as Error);
    } finally {
      clearTimeout(timer);
      ticket.leave(false);
    }
    this.#server = ticket.server;
    this.#hasJoined = true;
    setImmediate(() => void this.#idle());
    return handshake.identity;
  }

  async step(): Promise<Cycle> {
    this.#claim("step()");
    try {
      this.#answer();
      await this.#stepWithOthers();
      return this.#handOver();
    } catch (error) {
      const reason = await this.#end(error as Error);
      await this.#closing;
      throw reason;
    } finally {
      this.#isBusy = false;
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
      this.#isBusy = false;
    }
  }

  /** Rejects if a hook could not finish, such as a recording that could not be written. */
  close(): Promise<void> {
    void this.#end(closedByUser());
    return this.#closing!;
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
      await this.#end(error as Error);
    }
  }

  #stepWithOthers(): Promise<void> {
    return new Promise((resolve, reject) => {
      this.#leaveGroup = resolve;
      // What came before the connection ended is still handed over.
      const fail = (error: Error): void => {
        if (error !== this.#queue.end || this.#taken.length === 0) reject(error);
      };
      stepTogether(this.#server, {
        time: () => this.#time,
        catchUp: (newest) => this.#catchUp(newest).catch(fail),
        advance: () => this.#advance().catch(fail),
      }).then(resolve, reject);
    });
  }

  async #advance(): Promise<void> {
    await this.#answerAndWait();
    for (const { data } of this.#take()) this.#taken.push(data);
  }

  async #catchUp(time: number): Promise<void> {
    while (this.#isClockRunning && this.#time! < time) {
      if (this.#queue.waiting === 0) await this.#answerAndWait();
      for (const { data } of this.#take(1)) this.#taken.push(data);
    }
  }

  #handOver(): Cycle {
    if (this.#endReason) throw this.#endReason;
    const skipped = this.#taken.splice(0);
    setOwesAnswer(this, true);
    return this.mind.cycleOf(skipped.pop()!, skipped);
  }

  #answer(): void {
    const { unanswered } = this.#queue;
    if (unanswered > 0) this.#queue.answer(this.mind.takeCommands(unanswered));
    setOwesAnswer(this, false);
  }

  #answerAndWait(): Promise<void> {
    this.#answer();
    return (this.#arrival ??= this.#queue.arrival().finally(() => (this.#arrival = undefined)));
  }

  #take(most?: number): Percept[] {
    const percepts = this.#queue.take(most);
    for (const percept of percepts) {
      const { time } = percept.data;
      this.#isClockRunning = time !== undefined && time > (this.#time ?? -Infinity);
      this.#time = time;
      this.mind.perceive(percept);
    }
    return percepts;
  }

  /** Closes everything, once. Resolves with the first reason given when the hooks are done, and never rejects. */
  async #end(reason: Error): Promise<Error> {
    if (!this.#endReason) {
      this.#endReason = reason;
      this.#queue.close(reason);
      setOwesAnswer(this, false);
      this.#leaveGroup?.();
      this.#stopListening?.();
      this.#closing = closeHooks(this.hooks, this.#hasJoined);
    }
    await Promise.allSettled([this.#closing]);
    return this.#endReason;
  }
}

function closedByUser(): PitchsightError {
  return new PitchsightError("AGENT_CLOSED", "This agent is closed. Connect a new one.");
}
