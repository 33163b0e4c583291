/** Repeatable random numbers: a Weyl sequence through a 32-bit mixer. */
export class SeededRandom {
  #state: number;
  #spareGaussian: number | undefined;

  /** Each `stream` of one seed is a sequence of its own. */
  constructor(seed: number, stream = 0) {
    this.#state = mix(mix(mix(seed | 0) + Math.floor(seed / 2 ** 32)) + stream);
  }

  /** Uniform between `-limit` and `limit`. */
  within(limit: number): number {
    this.#state = (this.#state + 0x9e3779b9) | 0;
    return (limit * mix(this.#state)) / 2 ** 31;
  }

  /** Uniform from 0 up to 1. */
  uniform(): number {
    return 0.5 + this.within(0.5);
  }

  /** Any one of `items`. */
  pick<Item>(items: readonly Item[]): Item {
    return items[Math.floor(this.uniform() * items.length)]!;
  }

  /** Normal around 0, by the polar method, which gives two at a time. */
  gaussian(sigma: number): number {
    const spare = this.#spareGaussian;
    this.#spareGaussian = undefined;
    if (spare !== undefined) return spare * sigma;
    for (;;) {
      const u = this.within(1);
      const v = this.within(1);
      const square = u * u + v * v;
      if (square >= 1 || square === 0) continue;
      const scale = Math.sqrt((-2 * Math.log(square)) / square);
      this.#spareGaussian = v * scale;
      return u * scale * sigma;
    }
  }
}

function mix(bits: number): number {
  bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return bits ^ (bits >>> 16);
}
