import type { Percept } from "../agent/communication.js";
import type { Cycle, CycleHandler } from "../agent/cycle.js";
import type { CycleRunner } from "../agent/cycle-runner.js";
import { Driver } from "../agent/driver.js";
import { PitchsightError } from "../core/errors/pitchsight-error.js";
import type { Seat } from "./engine.js";

/** Drives an agent in an arena, which calls {@link answer} and {@link takeCycle} once in each cycle. */
export class Member extends Driver {
  handler: CycleHandler | undefined;
  /** Whether a reset is placing this member, which keeps the cycles from its handler. */
  isStaged = false;
  /** For how many more cycles its answer is held back. */
  lateCycles = 0;
  /** The latest cycle that it was handed. */
  cycle: Cycle | undefined;

  /** The percepts that came while it was late. */
  #waiting: Percept[] = [];
  #unanswered = 1;
  /** A late answer, which goes out with the next. */
  #overdue = "";

  /** `stepArena` runs one cycle of the arena, together with the members that ask in the same turn. */
  constructor(
    runner: CycleRunner,
    private readonly seat: Seat,
    private readonly stepArena: () => Promise<void>,
  ) {
    super(runner);
  }

  answer(): void {
    if (this.lateCycles > 0) return this.seat.answer("");
    this.serve(this.isStaged ? "reset" : this.handler ? "run" : "step");
    const commands = this.#overdue + this.#encode();
    this.#overdue = "";
    if (!this.isClosed) this.seat.answer(commands);
  }

  /** Perceives what has come. Gives the cycle, unless the member is late. */
  takeCycle(): Cycle | undefined {
    for (const percept of this.seat.take()) {
      this.runner.plugins.call("onArrival", percept);
      this.#waiting.push(percept);
    }
    if (this.lateCycles > 0) {
      if (--this.lateCycles > 0) return undefined;
      this.#overdue += this.#encode();
    }
    const percepts = this.#waiting.splice(0);
    for (const percept of percepts) this.perceive(percept);
    this.#unanswered += percepts.length;
    return this.isClosed ? undefined : (this.cycle = this.handOver(percepts.slice(0, -1).map(({ data }) => data)));
  }

  /** Why it has ended, unless its user closed it. It counts as told. */
  takeFailure(): Error | undefined {
    this.markReported();
    return (this.endReason as PitchsightError | undefined)?.code === "AGENT_CLOSED" ? undefined : this.endReason;
  }

  step(): Promise<Cycle> {
    return this.alone("step", async () => {
      this.#assertFree();
      do await this.stepArena();
      while (this.lateCycles > 0 && !this.isClosed);
      if (this.endReason) throw this.endReason;
      return this.cycle!;
    });
  }

  run(handler: CycleHandler): Promise<void> {
    return this.alone("run", async () => {
      this.#assertFree();
      this.handler = handler;
      try {
        while (!this.isClosed) {
          await new Promise((resolve, reject) => {
            this.interrupt = reject;
            this.stepArena().then(resolve, reject);
          });
        }
      } catch (error) {
        await this.end(error as Error);
      }
      await this.closing;
      const failure = this.takeFailure();
      if (failure) throw failure;
    });
  }

  protected leave(reason: Error, pluginsClosed: Promise<void>): Promise<void> | void {
    return this.seat.leave(reason, pluginsClosed);
  }

  #encode(): string {
    const percepts = this.#unanswered;
    this.#unanswered = 0;
    return percepts > 0 ? this.takeAnswer(percepts) : "";
  }

  #assertFree(): void {
    if (this.endReason) throw this.endReason;
    if (!this.handler) return;
    throw new PitchsightError(
      "AGENT_BUSY",
      "This agent joined with a handler, which the arena runs. Call arena.step().",
    );
  }
}
