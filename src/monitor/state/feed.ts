import { z } from "zod";
import { assertOutsideHandler, stallHint } from "../../agent/stall-guard.js";
import { messageOf, PitchsightError } from "../../core/errors/pitchsight-error.js";
import { quote } from "../../core/errors/printable.js";
import { validate } from "../../core/errors/validate.js";
import { type MonitorIssue, report } from "./issue.js";
import { type WaitLimits, type WaitOptions, waitOptionsSchema, withinLimits } from "../../core/wait-limits.js";

const functionSchema = z.custom((value) => typeof value === "function", "expected a function that takes the state");

/** Hands each state to observers and waits. */
export class Feed<State> {
  #latest: State | undefined;
  #endReason: Error | undefined;
  readonly #observers = new Set<(state: State) => unknown>();
  readonly #waits = new Set<(reason: Error) => void>();
  readonly ended = new Promise<void>((resolve) => this.#waits.add(() => resolve()));

  /** What observers throw is added to `failures`. */
  constructor(private readonly failures: MonitorIssue[]) {}

  get endReason(): Error | undefined {
    return this.#endReason;
  }

  add(observer: (state: State) => unknown): void {
    validate(functionSchema, observer, "observer");
    if (!this.#endReason) this.#observers.add(observer);
  }

  remove(observer: (state: State) => unknown): void {
    this.#observers.delete(observer);
  }

  publish(state: State): void {
    this.#latest = state;
    // Over copies: an observer that is added during this frame starts with the next.
    for (const observer of [...this.#observers]) {
      if (!this.#observers.has(observer)) continue;
      try {
        const result = observer(state);
        if (result instanceof Promise) result.catch((cause) => this.#noteFailure(cause));
      } catch (cause) {
        this.#noteFailure(cause);
      }
    }
  }

  async waitFor(predicate: (state: State) => unknown, options: WaitOptions = {}): Promise<State> {
    assertOutsideHandler("waitFor()");
    validate(functionSchema, predicate, "predicate for waitFor");
    return await this.until(predicate, validate(waitOptionsSchema, options, "options for waitFor"));
  }

  /** {@link waitFor} without its checks. */
  async until(predicate: (state: State) => unknown, limits: WaitLimits): Promise<State> {
    if (this.#endReason) throw this.#endReason;
    let frames = 0;
    let check!: (state: State) => void;
    let fail!: (reason: unknown) => void;
    const match = new Promise<State>((resolve, reject) => {
      fail = reject;
      check = (state) => {
        frames++;
        try {
          const result = predicate(state);
          if (result instanceof Promise) throw asyncPredicate();
          if (result) resolve(state);
        } catch (error) {
          fail(error);
        }
      };
    });
    this.#observers.add(check);
    this.#waits.add(fail);
    if (this.#latest) check(this.#latest);
    try {
      return await withinLimits(match, limits, () => timedOut(limits.timeoutMs, frames));
    } finally {
      this.#observers.delete(check);
      this.#waits.delete(fail);
    }
  }

  /** Drops the observers, and rejects every wait with `reason`, now and later. */
  end(reason: Error): void {
    if (this.#endReason) return;
    this.#endReason = reason;
    this.#observers.clear();
    for (const fail of this.#waits) fail(reason);
  }

  #noteFailure(cause: unknown): void {
    report(this.failures, { kind: "observer", message: `An observer threw ${quote(messageOf(cause))}.`, cause });
  }
}

function asyncPredicate(): PitchsightError {
  return new PitchsightError("INVALID_OPTIONS", "The predicate of waitFor() returned a promise. It must not be async.");
}

function timedOut(timeoutMs: number, states: number): PitchsightError {
  const cause =
    states > 1
      ? `None of ${states} states met the condition.`
      : "No frame came in that time: the server stands still, or this is not its monitor port.";
  return new PitchsightError("WAIT_TIMEOUT", `waitFor() gave up after ${timeoutMs} ms. ${cause}${stallHint()}`);
}
