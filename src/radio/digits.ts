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
  /** A double as soon as one holds it exactly, because that divides many times faster. */
  #rest: bigint | number;

  constructor(value: bigint) {
    this.#rest = narrow(value);
  }

  /** What has not been read. */
  get rest(): bigint {
    return BigInt(this.#rest);
  }

  read(radix: number): number {
    const rest = this.#rest;
    if (typeof rest === "number") {
      const digit = rest % radix;
      this.#rest = (rest - digit) / radix;
      return digit;
    }
    this.#rest = narrow(rest / BigInt(radix));
    return Number(rest % BigInt(radix));
  }

  flag(): boolean {
    return this.read(2) === 1;
  }
}

const LARGEST_DOUBLE = BigInt(Number.MAX_SAFE_INTEGER);

function narrow(value: bigint): bigint | number {
  return value <= LARGEST_DOUBLE ? Number(value) : value;
}
