/** A sync-mode server is never more percepts ahead of the answers. */
const MOST_AHEAD_IN_SYNC = 3;

/** Measures how long an agent has kept a sync-mode server waiting. Time spent waiting for the server does not count. */
export class SilenceWatch {
  /** When the last answer went out, and the silence before it, in milliseconds. */
  #sentAt = Infinity;
  #earlierMs = 0;
  /** The event loop's idle time at that answer, until the server is heard of again. */
  #idleAtAnswer: number | undefined;
  #isRealTime = false;

  /** After a breakpoint the next answer goes out before the end is read, so the gap before that one counts too. */
  get longestMs(): number {
    return this.#isRealTime ? 0 : Math.max(this.#earlierMs, performance.now() - this.#sentAt);
  }

  noteAnswer(): void {
    const now = performance.now();
    this.#earlierMs = now - this.#sentAt;
    this.#sentAt = now;
    this.#idleAtAnswer = performance.eventLoopUtilization().idle;
  }

  /** A percept or the end has come, and `unanswered` percepts are in. */
  noteArrival(unanswered: number): void {
    this.#isRealTime ||= unanswered > MOST_AHEAD_IN_SYNC;
    if (this.#idleAtAnswer !== undefined) this.#sentAt += performance.eventLoopUtilization().idle - this.#idleAtAnswer;
    this.#idleAtAnswer = undefined;
  }
}
