// A message is one whole number in a mixed radix, least significant digit first. So a value with 11 choices costs
// log2(11) bits and not 4, and zeros at the end cost nothing.
import { lowWord } from "../../core/wire/big-numbers.js";

const EXACT = Number.MAX_SAFE_INTEGER;

/** Collects digits into a number. */
export class DigitWriter {
  /** The product of the radices so far, which the number is below. */
  size = 1;
  readonly #digits: number[] = [];
  readonly #radices: number[] = [];

  /** `digit` is a whole number from 0 to `radix` - 1. */
  write(digit: number, radix: number): void {
    this.#digits.push(digit);
    this.#radices.push(radix);
    this.size *= radix;
  }

  /** Writes a yes or no, and returns it. */
  flag(isSet: boolean): boolean {
    this.write(+isSet, 2);
    return isSet;
  }

  get value(): bigint {
    // Each step with a bigint allocates, so digits are first gathered in a double for as long as that is exact.
    let value = 0n;
    for (let k = this.#digits.length - 1; k >= 0;) {
      let [run, size] = [this.#digits[k]!, this.#radices[k--]!];
      for (; k >= 0 && (run + 1) * this.#radices[k]! < EXACT && size * this.#radices[k]! < EXACT; k--) {
        run = run * this.#radices[k]! + this.#digits[k]!;
        size *= this.#radices[k]!;
      }
      value = value * BigInt(size) + BigInt(run);
    }
    return value;
  }
}

/** The number is divided in pieces of this many bits, in doubles, which is several times faster than as a `bigint`. */
const LIMB_BITS = 32n;
const LIMB = 2 ** Number(LIMB_BITS);

/** Takes the digits back out, given the same radices in the same order. Past the end they are all 0. */
export class DigitReader {
  /** Least significant first, without leading zeros. */
  readonly #limbs: number[] = [];

  constructor(value: bigint) {
    for (; value > 0n; value >>= LIMB_BITS) this.#limbs.push(lowWord(value));
  }

  /** What has not been read. */
  get rest(): bigint {
    return this.#limbs.reduceRight((value, limb) => (value << LIMB_BITS) + BigInt(limb), 0n);
  }

  /** By long division, which is exact for a `radix` up to 2²¹. */
  read(radix: number): number {
    const limbs = this.#limbs;
    let remainder = 0;
    for (let k = limbs.length - 1; k >= 0; k--) {
      const dividend = remainder * LIMB + limbs[k]!;
      const quotient = (limbs[k] = Math.floor(dividend / radix));
      remainder = dividend - quotient * radix;
    }
    if (limbs.at(-1) === 0) limbs.pop();
    return remainder | 0;
  }

  flag(): boolean {
    return this.read(2) === 1;
  }
}
