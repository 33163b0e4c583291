import { PitchsightError } from "../errors/pitchsight-error.js";

const PREFIX_BYTES = 4;

/** The largest message that is accepted, 16 MiB. The largest real one has 130 kB. */
export const MAX_MESSAGE_BYTES = 16 * 1024 * 1024;

/** The refusal of a message of `size` bytes. */
export function messageTooLarge(size: number, hint = ""): PitchsightError {
  return new PitchsightError("FRAME_TOO_LARGE", `A message of ${size} bytes is over the limit of 16 MiB.${hint}`);
}

/** Puts the 4-byte big-endian length before a payload, as both server ports expect. */
export function encodeFrame(payload: string | Uint8Array): Uint8Array {
  const size = Buffer.byteLength(payload);
  if (size > MAX_MESSAGE_BYTES) throw messageTooLarge(size);
  const frame = Buffer.allocUnsafe(PREFIX_BYTES + size);
  frame.writeUInt32BE(size);
  if (typeof payload === "string") frame.write(payload, PREFIX_BYTES);
  else frame.set(payload, PREFIX_BYTES);
  return frame;
}

/** Cuts a byte stream into payloads, wherever its chunks were split. It does no I/O. */
export class FrameDecoder {
  #bytes: Uint8Array = Buffer.alloc(0);
  #start = 0;
  #end = 0;

  /** Adds received bytes. Payloads may be views of `chunk`, so do not change it afterwards. */
  append(chunk: Uint8Array): void {
    const waiting = this.#end - this.#start;
    if (waiting === 0) {
      this.#bytes = chunk;
      this.#start = 0;
      this.#end = chunk.length;
      return;
    }
    if (this.#end + chunk.length > this.#bytes.length) {
      // A new buffer, because earlier payloads still view the old one. Doubling keeps the copying linear.
      const grown = Buffer.allocUnsafe(2 * waiting + chunk.length);
      grown.set(this.#bytes.subarray(this.#start, this.#end));
      this.#bytes = grown;
      this.#start = 0;
      this.#end = waiting;
    }
    this.#bytes.set(chunk, this.#end);
    this.#end += chunk.length;
  }

  /** The next complete payload, or `undefined`. Throws `FRAME_TOO_LARGE` as soon as a length over 16 MiB shows. */
  next(): Uint8Array | undefined {
    const bytes = this.#bytes;
    const at = this.#start;
    if (this.#end - at < PREFIX_BYTES) return undefined;
    const size = ((bytes[at]! << 24) | (bytes[at + 1]! << 16) | (bytes[at + 2]! << 8) | bytes[at + 3]!) >>> 0;
    if (size > MAX_MESSAGE_BYTES) throw messageTooLarge(size, " Check that the other end speaks SimSpark's protocol.");
    if (this.#end - at < PREFIX_BYTES + size) return undefined;
    this.#start = at + PREFIX_BYTES + size;
    return bytes.subarray(at + PREFIX_BYTES, this.#start);
  }
}
