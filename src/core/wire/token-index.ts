import { decodeBase64 } from "./base64.js";
import { MAX_MESSAGE_BYTES, messageTooLarge } from "./framing.js";
import type { Keyword } from "./keyword.js";
import { LAYOUT, scan } from "./scanner.js";
import { cachedWord, decodeText } from "./word-cache.js";

const { STRIDE, START, SHAPE, NEXT, KEY, NUMBER, WORD, CLOSED_LIST, UNCLOSED_LIST, PADDING, MAX_DEPTH } = LAYOUT;
const KIND_MASK = 3;
const MINUS = 0x2d;
const ZERO = 0x30;
const DECIMAL = /^[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?$/i;

/**
 * One flat index of a message's lists and atoms, in reading order. Token 0 is a list that holds the whole message, and
 * a list's token also stands for its tag. No substring or tree is built, and {@link load} reuses the buffers.
 */
export class TokenIndex {
  /** @internal */ bytes = Buffer.alloc(0);
  /** @internal */ view = new DataView(this.bytes.buffer);
  /** @internal */ size = 0;
  /** @internal */ numbers = new Float64Array(64);
  /** @internal */ tokens = new Int32Array(STRIDE * this.numbers.length);
  /** @internal */ readonly openLists = new Int32Array(MAX_DEPTH + 1);
  /** How many `)` of the message close nothing. They are skipped. */
  strayClosers = 0;
  /** How many lists were still open at the end of the message. */
  unclosedLists = 0;

  /** How many lists and atoms the message has. A tag counts with its list. */
  get count(): number {
    return this.next(0) / STRIDE - 1;
  }

  /** Indexes a message, replacing the one before. Throws only past 16 MiB or 64 levels of nesting. */
  load(message: string | Uint8Array): void {
    const size = typeof message === "string" ? Buffer.byteLength(message) : message.length;
    if (size > MAX_MESSAGE_BYTES) throw messageTooLarge(size);
    if (this.bytes.length < size + PADDING) {
      this.bytes = Buffer.alloc(size + (size >> 2) + PADDING);
      this.view = new DataView(this.bytes.buffer);
    }
    if (typeof message === "string") this.bytes.write(message);
    else this.bytes.set(message);
    this.size = size;
    for (let at = size; at < size + PADDING; at += 4) this.view.setInt32(at, 0x20202020);
    while (!scan(this)) {
      this.numbers = new Float64Array(Math.min(4 * this.numbers.length, size + 1));
      this.tokens = new Int32Array(STRIDE * this.numbers.length);
    }
  }

  /** The token that comes `count` places later in reading order. 1 is a list's first item after its tag. */
  later(token: number, count: number): number {
    return (token + count * STRIDE) | 0;
  }

  /** The token after this one and all that it contains: its next sibling, if it has one. */
  next(token: number): number {
    return this.tokens[token | NEXT]!;
  }

  /** Whether the token is a list. */
  isList(token: number): boolean {
    return (this.tokens[token | SHAPE]! & CLOSED_LIST) !== 0;
  }

  /** Whether the token is a list that got its `)`. */
  isClosedList(token: number): boolean {
    return (this.tokens[token | SHAPE]! & KIND_MASK) === CLOSED_LIST;
  }

  /** Whether the token is a list with this tag. */
  hasTag(token: number, tag: Keyword): boolean {
    return (
      this.tokens[token | KEY] === tag.key &&
      this.tokens[token | SHAPE]! >> 1 === 2 * tag.length + 1 &&
      this.endsLike(token, tag)
    );
  }

  /** Whether the token is a closed list of this tag and exactly `count` further tokens. */
  isRecord(token: number, tag: Keyword, count: number): boolean {
    const { tokens } = this;
    return (
      tokens[token | KEY] === tag.key &&
      tokens[token | SHAPE] === ((tag.length << 2) | CLOSED_LIST) &&
      tokens[token | NEXT] === ((token + (count + 1) * STRIDE) | 0) &&
      this.endsLike(token, tag)
    );
  }

  /** Whether the token is this word. */
  isWord(token: number, word: Keyword): boolean {
    return (
      this.tokens[token | SHAPE] === ((word.length << 2) | WORD) &&
      this.tokens[token | KEY] === word.key &&
      this.endsLike(token, word)
    );
  }

  /** An atom as a finite number, or `NaN` for anything else. `-0.00` reads as 0. */
  number(token: number): number {
    return (this.tokens[token | SHAPE]! & KIND_MASK) === NUMBER ? this.numbers[token >> 2]! : this.unusualNumber(token);
  }

  /** A list's tag as a finite number, or `NaN`. Unlike {@link word}, it keeps numbers out of the cache of words. */
  numericTag(token: number): number {
    const start = this.tokens[token | START]!;
    const end = start + (this.tokens[token | SHAPE]! >> 2);
    const isNegative = this.bytes[start] === MINUS;
    let value = end > start + +isNegative ? 0 : NaN;
    for (let at = start + +isNegative; at < end; at++) {
      const digit = this.bytes[at]! - ZERO;
      if (digit < 0 || digit > 9) return toNumber(this.text(token));
      value = 10 * value + digit;
    }
    return isNegative ? 0 - value : value;
  }

  /** An atom or a list's tag, if it recurs between messages, as names do. */
  word(token: number): string {
    const shape = this.tokens[token | SHAPE]!;
    if ((shape & KIND_MASK) === NUMBER) return this.text(token);
    return cachedWord(this.bytes, this.tokens[token | START]!, shape >> 2, this.tokens[token | KEY]!);
  }

  /** What follows `prefix` in a word that recurs between messages. Empty if the token is no such word. */
  wordAfter(prefix: string, token: number): string {
    const shape = this.tokens[token | SHAPE]!;
    const start = this.tokens[token | START]!;
    const length = (shape >> 2) - prefix.length;
    if ((shape & KIND_MASK) !== WORD || length <= 0) return "";
    for (let i = 0; i < prefix.length; i++) if (this.bytes[start + i] !== prefix.charCodeAt(i)) return "";
    const key = this.view.getInt32(start + prefix.length, true);
    return cachedWord(this.bytes, start + prefix.length, length, length < 4 ? key & ~(-1 << (length << 3)) : key);
  }

  /** An atom or a list's tag, if it is free text. */
  text(token: number): string {
    return decodeText(this.bytes, this.tokens[token | START]!, this.tokens[token | SHAPE]! >> 2);
  }

  /** @internal The bytes of an atom in base64. `undefined` for anything else. */
  base64(token: number): Uint8Array | undefined {
    if (this.isList(token)) return undefined;
    return decodeBase64(this.bytes, this.tokens[token | START]!, this.tokens[token | SHAPE]! >> 2);
  }

  /** The text of a list, cut at `longest` bytes. */
  source(token: number, longest: number): string {
    const start = this.tokens[token | START]!;
    const next = this.next(token);
    const end = next < this.next(0) ? this.tokens[next | START]! : this.size;
    const text = decodeText(this.bytes, start, Math.min(end - start, longest));
    const excerpt = text.replace(/[\s(]+$/, "");
    return token === 0 ? excerpt : upToClosingBracket(`(${excerpt}`);
  }

  /**
   * Repairs a message that lacks a `)` in its middle, where one list has swallowed all that follows. A list that lies
   * deeper than `depthOf` its tag (1 is the top) moves up there, and the lists around it end before it, unclosed.
   */
  regroup(depthOf: (tag: string) => number): void {
    const around: number[] = [];
    for (let token = STRIDE, end = this.next(0); token < end; token += STRIDE) {
      while (around.length > 0 && this.next(around.at(-1)!) <= token) around.pop();
      if (!this.isList(token)) continue;
      for (const depth = depthOf(this.word(token)); around.length >= depth;) {
        const swallower = around.pop()!;
        this.tokens[swallower | NEXT] = token;
        this.tokens[swallower | SHAPE]! |= UNCLOSED_LIST;
      }
      around.push(token);
    }
  }

  /** Compares what the key does not cover. */
  private endsLike(token: number, word: Keyword): boolean {
    for (let i = 4; i < word.length; i++) {
      if (this.bytes[this.tokens[token | START]! + i] !== word.text.charCodeAt(i)) return false;
    }
    return true;
  }

  /** Long fractions, most exponents and the like, which the scan leaves as words. */
  private unusualNumber(token: number): number {
    return this.isList(token) ? NaN : toNumber(this.text(token));
  }
}

function toNumber(text: string): number {
  const value = DECIMAL.test(text) ? Number(text) + 0 : NaN;
  return Number.isFinite(value) ? value : NaN;
}

/** The last item of a list is followed by that list's brackets, which are not its own. */
function upToClosingBracket(list: string): string {
  let depth = 0;
  for (let at = 0; at < list.length; at++) {
    if (list[at] === "(") depth++;
    else if (list[at] === ")" && --depth === 0) return list.slice(0, at + 1);
  }
  return list;
}
