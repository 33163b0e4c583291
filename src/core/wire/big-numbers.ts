// A `bigint` to and from its parts, for speech. `BigInt()` and `Number()` are slow calls into the engine's runtime,
// and a DataView's methods are not.

const BYTES = new Uint8Array(16);
const WORDS = new DataView(BYTES.buffer);

/** The number that up to 16 bytes spell, most significant first. */
export function fromBytes(count: number, byteAt: (index: number) => number): bigint {
  const start = BYTES.length - count;
  for (let k = 0; k < BYTES.length; k++) BYTES[k] = k < start ? 0 : byteAt(k - start);
  return (WORDS.getBigUint64(0) << 64n) | WORDS.getBigUint64(8);
}

/** Its least significant 32 bits. */
export function lowWord(value: bigint): number {
  WORDS.setBigUint64(0, value);
  return WORDS.getUint32(4);
}
