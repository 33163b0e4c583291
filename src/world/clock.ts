import { cyclesBetween } from "../core/soccer/physics.js";

/** A clock that goes back by more than a second, or to its first tenth, belongs to another run. */
const RESTART = { cyclesBack: 50, seconds: 0.1 };
/** An hour. A longer gap, and a restart, count as this. */
const LONGEST_GAP = 180_000;

/** Counts the cycles between messages from the times in them. */
export class Clock {
  /** The simulation time of the last message that had one, in seconds. */
  time: number | undefined;
  /** Whether the last message was the first of another run. */
  hasRestarted = false;
  #untimedCycles = 0;

  /** The cycles since the message before. One without a time, or with a slightly earlier one, counts as the next. */
  advance(time: number | undefined): number {
    this.hasRestarted = false;
    if (time === undefined) {
      this.#untimedCycles++;
      return 1;
    }
    const cycles = this.time === undefined ? 1 : cyclesBetween(this.time, time) - this.#untimedCycles;
    this.hasRestarted = time < (this.time ?? time) && (cycles < -RESTART.cyclesBack || time < RESTART.seconds);
    this.time = time;
    this.#untimedCycles = 0;
    return this.hasRestarted ? LONGEST_GAP : cycles < 0 ? 1 : Math.min(cycles, LONGEST_GAP);
  }
}
