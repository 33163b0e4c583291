// A message is one whole number in a mixed radix, least significant digit first. So a value with 11 choices costs
// log2(11) bits and not 4, and zeros at the end cost nothing.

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
    return this.#digits.reduceRight((value, digit, k) => value * BigInt(this.#radices[k]!) + BigInt(digit), 0n);
  }
}

/** Takes the digits back out, given the same radices in the same order. Past the end they are all 0. */
export class DigitReader {
  constructor(public rest: bigint) {}

  read(radix: number): number {
    const divisor = BigInt(radix);
    const digit = Number(this.rest % divisor);
    this.rest /= divisor;
    return digit;
  }

  flag(): boolean {
    return this.read(2) === 1;
  }
}
