import type { Percept } from "../agent/communication.js";
import type { Cycle, CycleHandler } from "../agent/cycle.js";
import type { CycleRunner } from "../agent/cycle-runner.js";
import { type Caller, Driver } from "../agent/driver.js";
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
  /** Whether its own `step()` or `run()` is under way, or was when it ended. That call then tells of a failure. */
  #isDrivingItself = false;

  /** `stepArena` runs one cycle of the arena, together with the members that ask in the same turn. */
  constructor(
    runner: CycleRunner,
    private readonly seat: Seat,
    private readonly stepArena: () => Promise<void>,
  ) {
    super(runner);
  }

  answer(): void {
    this.serve(this.isStaged ? "reset" : this.handler ? "run" : "step");
    if (this.lateCycles > 0) return this.seat.answer("");
    try {
      const commands = this.#overdue + this.#encode();
      this.#overdue = "";
      if (!this.isClosed) this.seat.answer(commands);
    } catch (error) {
      this.fail(error);
    }
  }

  /** Perceives what has come. Gives the cycle, unless the member is late. */
  takeCycle(): Cycle | undefined {
    try {
      for (const percept of this.seat.take()) {
        this.runner.plugins.call("onArrival", percept);
        this.#waiting.push(percept);
      }
      if (this.lateCycles > 0 && --this.lateCycles > 0) return undefined;
      const skipped = this.#catchUp().slice(0, -1);
      return this.isClosed ? undefined : (this.cycle = this.handOver(skipped.map(({ data }) => data)));
    } catch (error) {
      return void this.fail(error);
    }
  }

  /** Before a reset places it. A late member first takes what it has missed, which is of the episode before. */
  stage(): void {
    [this.isStaged, this.lateCycles] = [true, 0];
    if (this.#waiting.length > 0) this.#catchUp();
  }

  /** Ends a member whose own `step()` or `run()` can tell of the error, so that the others play on. Says if it did. */
  endOwnCall(error: unknown): boolean {
    if (this.#isDrivingItself) this.fail(error);
    return this.#isDrivingItself;
  }

  /** Why it has ended, if the arena is to tell that. */
  takeFailure(): Error | undefined {
    if (this.#isDrivingItself) return undefined;
    this.markReported();
    return this.#failure;
  }

  step(): Promise<Cycle> {
    return this.#driveItself("step", async () => {
      do await this.stepArena();
      while (this.lateCycles > 0 && !this.isClosed);
      if (this.endReason) throw this.endReason;
      return this.cycle!;
    });
  }

  run(handler: CycleHandler): Promise<void> {
    return this.#driveItself("run", async () => {
      this.handler = handler;
      try {
        while (!this.isClosed) await this.unlessStopped(this.stepArena());
      } catch (error) {
        await this.end(error as Error);
      }
      await this.closing;
      if (this.#failure) throw this.#failure;
    });
  }

  protected leave(reason: Error, pluginsClosed: Promise<void>): Promise<void> | void {
    return this.seat.leave(reason, pluginsClosed);
  }

  get #failure(): Error | undefined {
    return (this.endReason as PitchsightError | undefined)?.code === "AGENT_CLOSED" ? undefined : this.endReason;
  }

  /** Perceives what waits. An answer that was held back is made first, as it is to the cycle before those. */
  #catchUp(): Percept[] {
    this.#overdue += this.#encode();
    const percepts = this.#waiting.splice(0);
    for (const percept of percepts) this.perceive(percept);
    this.#unanswered += percepts.length;
    return percepts;
  }

  #encode(): string {
    const percepts = this.#unanswered;
    this.#unanswered = 0;
    return percepts > 0 ? this.takeAnswer(percepts) : "";
  }

  #driveItself<Result>(caller: Caller, work: () => Promise<Result>): Promise<Result> {
    return this.alone(caller, () => {
      if (this.endReason) throw this.endReason;
      const message = "This agent joined with a handler, which the arena runs. Call arena.step().";
      if (this.handler) throw new PitchsightError("AGENT_BUSY", message);
      this.#isDrivingItself = true;
      return work().finally(() => (this.#isDrivingItself = this.isClosed));
    });
  }
}
