import type { WorstMoment } from "../report.js";

const LISTED = 5;
/** Errors within this many seconds of a worse one belong to the same moment. */
const MOMENT_SECONDS = 1;
/** A listed moment hides at most 100 cycles around it, so the worst this many cycles always hold the list. */
const CYCLES_KEPT = 100 * LISTED;

/** Finds the largest errors of a stream, at least a second apart, without keeping the stream. */
export class WorstMoments {
  /** The worst error of each cycle that may still be listed. */
  #candidates: { cost: number; moment: WorstMoment }[] = [];
  #floor = -Infinity;

  /** `cost` ranks it: its error, or the charge for having no estimate. */
  add(cost: number, moment: WorstMoment): void {
    if (cost <= this.#floor) return;
    const last = this.#candidates.at(-1);
    if (last?.moment.time === moment.time && last.moment.recording === moment.recording) {
      if (cost <= last.cost) return;
      this.#candidates.pop();
    }
    if (this.#candidates.length === 2 * CYCLES_KEPT) {
      this.#candidates = this.#ranked().slice(0, CYCLES_KEPT);
      this.#floor = this.#candidates.at(-1)!.cost;
    }
    this.#candidates.push({ cost, moment });
  }

  /** Worst first. */
  list(): WorstMoment[] {
    const worst: WorstMoment[] = [];
    for (const { moment } of this.#ranked()) {
      const isNear = ({ recording, time }: WorstMoment): boolean =>
        recording === moment.recording && Math.abs(time - moment.time) < MOMENT_SECONDS;
      if (!worst.some(isNear) && worst.push(moment) === LISTED) break;
    }
    return worst;
  }

  #ranked(): { cost: number; moment: WorstMoment }[] {
    return this.#candidates.toSorted((a, b) => b.cost - a.cost);
  }
}
