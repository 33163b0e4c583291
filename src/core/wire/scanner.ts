// The one pass over a message's bytes. It is the hottest loop of the SDK: `| 0` keeps V8 in 32-bit integers without
// overflow checks, and words are read four bytes at a time.
import { PitchsightError } from "../errors/pitchsight-error.js";

// Each token has four integers, and a token's id is the index of its first. A list's token also stands for its tag.
const STRIDE = 4;
/** The first byte of an atom or of a list's tag. */
const START = 0;
/** The byte length of that text times 4, plus the token's kind. */
const SHAPE = 1;
/** The token after this one and all that it contains. */
const NEXT = 2;
/** The first four bytes of a word or tag, little-endian. */
const KEY = 3;

const NUMBER = 0;
const WORD = 1;
const CLOSED_LIST = 2;
const UNCLOSED_LIST = 3;

/** Spaces that must follow the message, so that no read needs a length check. */
const PADDING = 8;
const MAX_DEPTH = 64;

/** Exported as one object, because V8 folds only a module's unexported constants into optimized code. */
export const LAYOUT = { STRIDE, START, SHAPE, NEXT, KEY, NUMBER, WORD, CLOSED_LIST, UNCLOSED_LIST, PADDING, MAX_DEPTH };

const SPACE = 0x20;
const OPEN = 0x28;
const CLOSE = 0x29;
const MINUS = 0x2d;
const POINT = 0x2e;
const ZERO = 0x30;
const NINE = 0x39;
const EXPONENT = 0x65;
/** `0.00`, little-endian. XOR with it leaves each digit's value, and 0 for the point. */
const ZERO_POINT_ZERO_ZERO = 0x30302e30;
/** Added to that result, it sets the top bit of each byte that is no digit, or no point. */
const DIGIT_LIMITS = 0x76767f76;

// Within these limits, an integer divided by a power of ten is the correctly rounded decimal.
const INT32_DIGITS = 9;
const EXACT_DECIMALS = 22;
const POWERS_OF_TEN = Float64Array.from({ length: EXACT_DECIMALS + 1 }, (_, exponent) => Number(`1e${exponent}`));

/** What the scan reads and fills. */
export interface ScanBuffers {
  readonly bytes: Uint8Array;
  /** The same memory as `bytes`. */
  readonly view: DataView;
  readonly size: number;
  readonly tokens: Int32Array;
  /** The value of each `NUMBER` token. */
  readonly numbers: Float64Array;
  readonly openLists: Int32Array;
  strayClosers: number;
  unclosedLists: number;
}

/** Fills the tokens, and reads plain decimals on the way. Returns false if `tokens` is too small. */
export function scan(buffers: ScanBuffers): boolean {
  const { bytes, view, tokens, numbers, openLists } = buffers;
  const size = buffers.size | 0;
  const capacity = tokens.length | 0;
  let free = STRIDE;
  let depth = 0;
  let strayClosers = 0;
  let i = bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf ? 3 : 0;

  while (i < size) {
    let byte = bytes[i]!;
    if (byte === CLOSE) {
      if (depth === 0) {
        strayClosers++;
      } else {
        tokens[(openLists[depth]! + NEXT) | 0] = free;
        depth = (depth - 1) | 0;
      }
      i = (i + 1) | 0;
      continue;
    }
    if (byte <= SPACE) {
      i = (i + 1) | 0;
      continue;
    }
    if (free === capacity) return false;
    const token = free;
    free = (free + STRIDE) | 0;
    tokens[token | NEXT] = free;
    let kind = WORD;

    if (byte === OPEN) {
      if (depth === MAX_DEPTH) throw nestingTooDeep(i);
      depth = (depth + 1) | 0;
      openLists[depth] = token;
      kind = CLOSED_LIST;
      do i = (i + 1) | 0;
      while (bytes[i]! <= SPACE && i < size);
    } else if (byte <= NINE) {
      const start = i;
      const negative = +(byte === MINUS);
      const firstDigit = (i = (i + negative) | 0);
      // Nearly all of a percept's numbers are `9.99` or `99.99`, which are read without a loop or a branch between them.
      const hasTens = (bytes[(i + 1) | 0]! >> 4) & 1;
      const tens = (bytes[i]! ^ ZERO) & -hasTens;
      const digits = view.getInt32((i + hasTens) | 0, true) ^ ZERO_POINT_ZERO_ZERO;
      const end = (i + hasTens + 4) | 0;
      byte = bytes[end]!;
      if ((((digits + DIGIT_LIMITS) | digits) & 0x80808080) === 0 && tens < 10 && (byte === SPACE || byte === CLOSE)) {
        const hundredths = (Math.imul(tens, 1000) + hundredthsOf(digits)) | 0;
        numbers[token >> 2] = (((hundredths ^ -negative) + negative) | 0) / 100;
        tokens[token] = start;
        tokens[token | SHAPE] = (end - start) << 2;
        i = (end + +(byte === SPACE)) | 0;
        continue;
      }
      let mantissa = 0;
      let decimals = 0;
      for (byte = bytes[i]!; isDigit(byte); byte = bytes[(i = (i + 1) | 0)]!) mantissa = withDigit(mantissa, byte);
      const hasDigit = i > firstDigit;
      if (byte === POINT) {
        const firstDecimal = (i = (i + 1) | 0);
        for (byte = bytes[i]!; isDigit(byte); byte = bytes[(i = (i + 1) | 0)]!) mantissa = withDigit(mantissa, byte);
        decimals = (i - firstDecimal) | 0;
      }
      // The monitor writes small values as `0.000123456` and tiny ones as `8.74228e-08`.
      const width = (i - firstDigit) | 0;
      const fits = width <= INT32_DIGITS || (width <= INT32_DIGITS + 2 && bytes[firstDigit] === ZERO && decimals > 0);
      if (byte === EXPONENT && bytes[i + 1] === MINUS && isDigit(bytes[i + 2]!) && isDigit(bytes[i + 3]!)) {
        decimals += withDigit(bytes[i + 2]! - ZERO, bytes[i + 3]!);
        byte = bytes[(i += 4)]!;
      }
      if ((byte === SPACE || byte === CLOSE) && hasDigit && fits && decimals <= EXACT_DECIMALS) {
        numbers[token >> 2] = (((mantissa ^ -negative) + negative) | 0) / POWERS_OF_TEN[decimals]!;
        tokens[token] = start;
        tokens[token | SHAPE] = (i - start) << 2;
        i = (i + +(byte === SPACE)) | 0;
        continue;
      }
      i = start;
    }

    const start = i;
    let key = view.getInt32(i, true);
    // The lowest flagged byte is the first below `*`, which every byte that ends an atom is.
    const flagged = (key - 0x2a2a2a2a) & ~key & 0x80808080;
    i = (i + (flagged === 0 ? 4 : (31 - Math.clz32(flagged & -flagged)) >> 3)) | 0;
    for (byte = bytes[i]!; byte > CLOSE || (byte > SPACE && byte < OPEN);) byte = bytes[(i = (i + 1) | 0)]!;
    const length = (i - start) | 0;
    if (length < 4) key &= ~(-1 << (length << 3));
    tokens[token] = start;
    tokens[token | SHAPE] = (length << 2) | kind;
    tokens[token | KEY] = key;
    if (byte === SPACE) i = (i + 1) | 0;
  }

  buffers.strayClosers = strayClosers;
  buffers.unclosedLists = depth;
  for (; depth > 0; depth--) {
    tokens[openLists[depth]! + SHAPE]! |= UNCLOSED_LIST;
    tokens[openLists[depth]! + NEXT] = free;
  }
  tokens[SHAPE] = CLOSED_LIST;
  tokens[NEXT] = free;
  return true;
}

function isDigit(byte: number): boolean {
  return (byte - ZERO) >>> 0 < 10;
}

function withDigit(value: number, byte: number): number {
  return (Math.imul(value, 10) + byte - ZERO) | 0;
}

function hundredthsOf(digits: number): number {
  return (Math.imul(digits & 15, 100) + Math.imul((digits >> 16) & 15, 10) + (digits >> 24)) | 0;
}

function nestingTooDeep(offset: number): PitchsightError {
  return new PitchsightError(
    "NESTING_TOO_DEEP",
    `Lists are nested more than ${MAX_DEPTH} deep at byte ${offset}. This is not a server message.`,
  );
}
