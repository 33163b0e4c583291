import { CYCLE_SECONDS } from "../soccer/physics.js";

/** The time constant of the average, in cycles: about one step. */
const STEP_CYCLES = 12;
/** In m/s. A faster head was teleported. */
const FASTEST_HEAD = 3;

/**
 * A head's velocity along the ground, averaged over its steps. A tracker's velocity follows the sway as well, which is
 * right for the next view but wrong for the half second for which a report must hold.
 */
export class Course {
  /** Of the last place that it was given. */
  cycle = -Infinity;
  /** In m/s. */
  u = 0;
  v = 0;
  #x = 0;
  #y = 0;
  #averagedCycles = 0;

  add(cycle: number, x: number, y: number): void {
    const gap = cycle - this.cycle;
    if (gap === 0) return;
    const u = (x - this.#x) / (gap * CYCLE_SECONDS);
    const v = (y - this.#y) / (gap * CYCLE_SECONDS);
    if (gap > 4 * STEP_CYCLES || u * u + v * v > FASTEST_HEAD ** 2) {
      this.u = this.v = this.#averagedCycles = 0;
    } else {
      this.#averagedCycles = Math.min(this.#averagedCycles + gap, STEP_CYCLES);
      const share = Math.min(1, gap / this.#averagedCycles);
      this.u += share * (u - this.u);
      this.v += share * (v - this.v);
    }
    this.cycle = cycle;
    this.#x = x;
    this.#y = y;
  }
}
