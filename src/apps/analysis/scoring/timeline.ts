import { hundredths } from "../truth/truth-track.js";

/** The curves of a timeline, with their labels. */
export const CURVES = {
  headPosition: "Head",
  ballPosition: "Ball",
  playerInView: "Worst player in view",
  playerPosition: "Worst player",
} as const;

export type Curve = keyof typeof CURVES;

/** Two images, so that every slot has one even with monitor truth. */
export const SLOT_SECONDS = 0.12;
const SLOT_HUNDREDTHS = hundredths(SLOT_SECONDS);

/** One recording's largest errors in each slot of time, in metres. Slots count from time 0. */
export class Timeline {
  firstSlot = Infinity;
  lastSlot = -Infinity;
  readonly #peaks = new Map<Curve, Map<number, number>>();

  add(curve: Curve, time: number, error: number): void {
    const slot = Math.floor(hundredths(time) / SLOT_HUNDREDTHS);
    const peaks = this.#peaks.get(curve) ?? new Map<number, number>();
    this.#peaks.set(curve, peaks.set(slot, Math.max(error, peaks.get(slot) ?? 0)));
    this.firstSlot = Math.min(this.firstSlot, slot);
    this.lastSlot = Math.max(this.lastSlot, slot);
  }

  /** By slot. */
  peaksOf(curve: Curve): ReadonlyMap<number, number> {
    return this.#peaks.get(curve) ?? new Map();
  }
}
