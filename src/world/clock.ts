import { cyclesBetween } from "../soccer/physics.js";

/** A clock that goes back by more than a second belongs to another run, which is as good as an hour's gap. */
const RESTART = { cyclesBack: 50, gapCycles: 180_000 };

/** Counts the cycles between messages from the times in them. */
export class Clock {
  /** The simulation time of the last message that had one, in seconds. */
  time: number | undefined;
  #untimedCycles = 0;

  /** The cycles since the message before. One without a time, or with a slightly earlier one, counts as the next. */
  advance(time: number | undefined): number {
    if (time === undefined) {
      this.#untimedCycles++;
      return 1;
    }
    const cycles = this.time === undefined ? 1 : cyclesBetween(this.time, time) - this.#untimedCycles;
    this.time = time;
    this.#untimedCycles = 0;
    return cycles < -RESTART.cyclesBack ? RESTART.gapCycles : cycles < 0 ? 1 : Math.min(cycles, RESTART.gapCycles);
  }
}
