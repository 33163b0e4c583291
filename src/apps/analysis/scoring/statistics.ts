/** The smallest of `sorted` at or below which `share` of them lie: the nearest-rank percentile. */
export function percentile(sorted: ArrayLike<number>, share: number): number {
  // The small term keeps a product such as 0.07 * 100 from rounding up a rank.
  return sorted[Math.max(0, Math.ceil(share * sorted.length - 1e-9) - 1)]!;
}

/** A growing list of numbers outside the JavaScript heap. Hours of play give millions of errors. */
export class Samples {
  #values = new Float64Array(64);
  #length = 0;

  get length(): number {
    return this.#length;
  }

  add(value: number): void {
    if (this.#length === this.#values.length) {
      const larger = new Float64Array(2 * this.#length);
      larger.set(this.#values);
      this.#values = larger;
    }
    this.#values[this.#length++] = value;
  }

  /** The values in ascending order, as a view that lasts until the next `add`. */
  sorted(): Float64Array {
    return this.#values.subarray(0, this.#length).sort();
  }
}
