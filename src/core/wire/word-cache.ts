const SLOT_BITS = 10;
const LONGEST_WORD = 32;
/** A key holds a word's first four bytes, so it identifies a word up to that length. */
const BYTES_IN_KEY = 4;

const slotKeys = new Int32Array(1 << SLOT_BITS);
const slotLengths = new Uint8Array(1 << SLOT_BITS);
const slotBytes = new Uint8Array(LONGEST_WORD << SLOT_BITS);
const slotWords = new Array<string>(1 << SLOT_BITS).fill("");

/** The UTF-8 text of a byte range. */
export function decodeText(bytes: Buffer, start: number, length: number): string {
  return bytes.toString(undefined, start, start + length);
}

/**
 * The text of a word that is likely to recur, such as a tag or a team name, without decoding it again. The cache has
 * a fixed size. A word lives in one of two neighbouring slots, so that two frequent words do not evict each other.
 */
export function cachedWord(bytes: Buffer, start: number, length: number, key: number): string {
  if (length > BYTES_IN_KEY) {
    // Landmarks such as `l_luf` and `l_lub` differ only at the end.
    const end = bytes[start + length - 1]! + (bytes[start + length - 2]! << 8);
    return findOrAdd(bytes, start, length, key, slotOf(key + length + (end << 5)));
  }
  const slot = slotOf(key + length);
  return slotKeys[slot] === key && slotLengths[slot] === length
    ? slotWords[slot]!
    : findOrAdd(bytes, start, length, key, slot);
}

function slotOf(hash: number): number {
  return Math.imul(hash, 0x9e3779b1) >>> (32 - SLOT_BITS);
}

function findOrAdd(bytes: Buffer, start: number, length: number, key: number, slot: number): string {
  if (length > LONGEST_WORD) return decodeText(bytes, start, length);
  if (holds(slot, bytes, start, length, key)) return slotWords[slot]!;
  if (holds(slot ^ 1, bytes, start, length, key)) return slotWords[slot ^ 1]!;
  const target = slotLengths[slot] === 0 || (slotLengths[slot ^ 1] !== 0 && start % 2 === 0) ? slot : slot ^ 1;
  slotKeys[target] = key;
  slotLengths[target] = length;
  slotBytes.set(bytes.subarray(start, start + length), target * LONGEST_WORD);
  // As a property key the string is interned, and comparing it with a literal is then a pointer check.
  return (slotWords[target] = Object.keys({ [decodeText(bytes, start, length)]: 0 })[0]!);
}

function holds(slot: number, bytes: Buffer, start: number, length: number, key: number): boolean {
  if (slotKeys[slot] !== key || slotLengths[slot] !== length) return false;
  for (let i = BYTES_IN_KEY; i < length; i++) {
    if (slotBytes[slot * LONGEST_WORD + i] !== bytes[start + i]) return false;
  }
  return true;
}
