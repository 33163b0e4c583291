import { hash } from "node:crypto";
import { fromBytes, lowWord } from "../../core/wire/big-numbers.js";

/** Of the authentication tag. A foreign message passes once in 2 to the power of this. */
export const TAG_BITS = 24;
/** A message carries its cycle modulo this, so it can be heard in this many cycles and never again. */
const STAMPS = 8;
/** The first of those is this many cycles before it was said, for a speaker whose clock is ahead. */
const MOST_CYCLES_EARLY = 1;
/** 132 bits, and short enough that key and text mostly fit in one block of the hash. */
const KEY_CHARACTERS = 22;

/**
 * Authenticated encryption of a number, with a synthetic nonce (SIV). A keyed hash of the cycle and the content is the
 * tag, and one of the cycle and the tag masks the content. The clock starts anew in each match, so a mask from the cycle
 * alone would let whoever has one match's recording read the next. The keyed hash is SHA-256 of key and text, cut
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
    const tag = this.tag(content, cycle);
    const masked = (content + this.mask(`${cycle} ${tag}`)) % this.room;
    return (masked << this.#headerBits) + BigInt(tag * STAMPS + modulo(cycle, STAMPS));
  }

  /** The content, if it was sealed with the same key just before the cycle `now`. */
  open(sealed: bigint, now: number): bigint | undefined {
    const tag = Math.floor(lowWord(sealed) / STAMPS) % this.#tags;
    const cycle = cycleOf(sealed, now);
    const content = ((sealed >> this.#headerBits) + this.room - this.mask(`${cycle} ${tag}`)) % this.room;
    return this.tag(content, cycle) === tag ? content : undefined;
  }

  protected tag(content: bigint, cycle: number): number {
    const digest = hash("sha256", `${this.#key}t${cycle} ${content.toString(16)}`, "binary");
    return ((digest.charCodeAt(1) << 16) | (digest.charCodeAt(2) << 8) | digest.charCodeAt(3)) % this.#tags;
  }

  protected mask(nonce: string): bigint {
    const digest = hash("sha256", `${this.#key}m${nonce}`, "binary");
    return fromBytes(16, (k) => digest.charCodeAt(k)) % this.room;
  }
}

/** The cycle in which a message that is heard in the cycle `now` was said. */
export function cycleOf(sealed: bigint, now: number): number {
  const latest = now + MOST_CYCLES_EARLY;
  return latest - modulo(latest - lowWord(sealed), STAMPS);
}

function modulo(value: number, divisor: number): number {
  return value - divisor * Math.floor(value / divisor);
}
