import { MISMATCH } from "./tuning.js";

/** Judges from a run of views whether the map is of another field. */
export class FieldCheck {
  isMismatch = false;
  #misfits = 0;
  #fitsInARow = 0;
  #fitsToEnd = MISMATCH.fitsToEnd;
  #hasEnded = false;

  /** Counts a view that fits the map from no pose. */
  countMisfit(): void {
    this.#fitsInARow = 0;
    if (this.isMismatch || ++this.#misfits < MISMATCH.misfitsToStart) return;
    this.isMismatch = true;
    // A view of one corner fits any field, so a mismatch that comes back soon is slower to end.
    this.#fitsToEnd = this.#hasEnded
      ? Math.min(this.#fitsToEnd * MISMATCH.relapseFactor, MISMATCH.mostFitsToEnd)
      : MISMATCH.fitsToEnd;
  }

  /** Counts a view that fits. */
  countFit(): void {
    if (++this.#fitsInARow < (this.isMismatch ? this.#fitsToEnd : MISMATCH.fitsToEnd)) return;
    this.#hasEnded = (this.#hasEnded || this.isMismatch) && this.#fitsInARow < this.#fitsToEnd + MISMATCH.relapseFits;
    this.isMismatch = false;
    this.#misfits = 0;
  }
}
