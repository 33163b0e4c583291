import { hash } from "node:crypto";

/** Of the authentication tag. A foreign message passes once in 2 to the power of this. */
export const TAG_BITS = 24;
/** A message carries its cycle modulo this, so it can be heard in this many cycles and never again. */
const STAMPS = 8;
/** The first of those is this many cycles before it was said, for a speaker whose clock is ahead. */
const MOST_CYCLES_EARLY = 1;

/**
 * Deterministic authenticated encryption of a number, in the synthetic-IV construction: the tag is a keyed hash of the
 * cycle and the content, and a second keyed hash of the cycle and the tag masks the content. The keyed hash is SHA-256
 * of key and text, cut short, which rules out length extension. It takes a quarter of the time of an HMAC.
 */
export class Seal {
  /** The content is below this. */
  readonly room: bigint;
  readonly #key: string;
  readonly #tags: number;
  readonly #headers: bigint;

  /**
   * @param capacity - A sealed number is below this.
   * @param shared - All that speaker and listener must agree on, with the secret among it.
   */
  constructor(capacity: bigint, shared: unknown, tagBits = TAG_BITS) {
    this.#key = hash("sha256", JSON.stringify(shared), "base64url");
    this.#tags = 2 ** tagBits;
    this.#headers = BigInt(this.#tags * STAMPS);
    this.room = capacity / this.#headers;
  }

  close(content: bigint, cycle: number): bigint {
    const tag = this.#tag(content, cycle);
    const masked = (content + this.#mask(tag, cycle)) % this.room;
    return masked * this.#headers + BigInt(tag * STAMPS + modulo(cycle, STAMPS));
  }

  /** The content and its cycle, if it was sealed with the same key just before the cycle `now`. */
  open(sealed: bigint, now: number): { content: bigint; cycle: number } | undefined {
    const header = Number(sealed % this.#headers);
    const tag = Math.floor(header / STAMPS);
    const latest = now + MOST_CYCLES_EARLY;
    const cycle = latest - modulo(latest - header, STAMPS);
    const masked = sealed / this.#headers;
    const content = (masked + this.room - this.#mask(tag, cycle)) % this.room;
    return masked < this.room && this.#tag(content, cycle) === tag ? { content, cycle } : undefined;
  }

  #tag(content: bigint, cycle: number): number {
    return parseInt(hash("sha256", `${this.#key} tag ${cycle} ${content}`).slice(0, 8), 16) % this.#tags;
  }

  #mask(tag: number, cycle: number): bigint {
    return BigInt(`0x${hash("sha256", `${this.#key} mask ${cycle} ${tag}`).slice(0, 40)}`) % this.room;
  }
}

function modulo(value: number, divisor: number): number {
  return value - divisor * Math.floor(value / divisor);
}
