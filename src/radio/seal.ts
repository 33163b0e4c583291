import { hash } from "node:crypto";
import { fromBytes, lowWord } from "../wire/big-numbers.js";

/** Of the authentication tag. A foreign message passes once in 2 to the power of this. */
export const TAG_BITS = 24;
/** A message carries its cycle modulo this, so it can be heard in this many cycles and never again. */
const STAMPS = 8;
/** The first of those is this many cycles before it was said, for a speaker whose clock is ahead. */
const MOST_CYCLES_EARLY = 1;
/** 132 bits, and short enough that key and text mostly fit in one block of the hash. */
const KEY_CHARACTERS = 22;

/**
 * Authenticated encryption of a number (encrypt-then-MAC), with the cycle as the nonce. A keyed hash of the cycle masks
 * the content, and one of the cycle and the masked content is the tag. The keyed hash is SHA-256 of key and text, cut
 * short, which rules out length extension. It takes a quarter of the time of an HMAC.
 */
export class Seal {
  /** The content is below this. */
  readonly room: bigint;
  readonly #key: string;
  readonly #tags: number;
  /** Of tag and stamp together. */
  readonly #headerBits: bigint;

  /**
   * @param capacity - A sealed number is below this.
   * @param shared - All that speaker and listener must agree on, with the secret among it.
   * @param tagBits - At most 24.
   */
  constructor(capacity: bigint, shared: unknown, tagBits = TAG_BITS) {
    this.#key = hash("sha256", JSON.stringify(shared), "base64url").slice(0, KEY_CHARACTERS);
    this.#tags = 2 ** tagBits;
    this.#headerBits = BigInt(tagBits + Math.log2(STAMPS));
    this.room = capacity >> this.#headerBits;
  }

  close(content: bigint, cycle: number): bigint {
    const masked = (content + this.#mask(cycle)) % this.room;
    return (masked << this.#headerBits) + BigInt(this.#tag(masked, cycle) * STAMPS + modulo(cycle, STAMPS));
  }

  /** The content and its cycle, if it was sealed with the same key just before the cycle `now`. */
  open(sealed: bigint, now: number): { content: bigint; cycle: number } | undefined {
    const header = lowWord(sealed) % (this.#tags * STAMPS);
    const masked = sealed >> this.#headerBits;
    const latest = now + MOST_CYCLES_EARLY;
    const cycle = latest - modulo(latest - header, STAMPS);
    if (this.#tag(masked, cycle) !== Math.floor(header / STAMPS)) return undefined;
    const content = masked - this.#mask(cycle);
    return { content: content < 0n ? content + this.room : content, cycle };
  }

  #tag(masked: bigint, cycle: number): number {
    const digest = hash("sha256", `${this.#key}t${cycle} ${masked.toString(16)}`, "binary");
    return ((digest.charCodeAt(1) << 16) | (digest.charCodeAt(2) << 8) | digest.charCodeAt(3)) % this.#tags;
  }

  #mask(cycle: number): bigint {
    const digest = hash("sha256", `${this.#key}m${cycle}`, "binary");
    return fromBytes(16, (k) => digest.charCodeAt(k)) % this.room;
  }
}

function modulo(value: number, divisor: number): number {
  return value - divisor * Math.floor(value / divisor);
}
