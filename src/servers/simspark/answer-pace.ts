const ANSWERS_KEPT = 50;
/** Fewer late answers among those are hiccups, such as a garbage collection, and change nothing. */
const LATE_ANSWERS_OF_A_HABIT = 3;

/** How many cycles an agent usually takes to answer. It is 1 in sync mode, and for a handler that keeps up. */
export class AnswerPace {
  readonly #perceptCounts: number[] = [];
  #lateAnswers = 0;

  /** Notes how many percepts an answer covers, and returns the pace in cycles. */
  update(percepts: number): number {
    const counts = this.#perceptCounts;
    if (percepts > 1) this.#lateAnswers++;
    if (counts.push(percepts) > ANSWERS_KEPT && counts.shift()! > 1) this.#lateAnswers--;
    if (this.#lateAnswers < LATE_ANSWERS_OF_A_HABIT) return 1;
    // A handler of 25 ms skips only one percept in five, yet every answer of it is late.
    const median = counts.slice(-3).sort((a, b) => a - b)[1]!;
    return Math.max(2, median);
  }
}
