import { randomUUID } from "node:crypto";
import { appendFileSync, openSync, readSync, unlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { messageOf, PitchsightError } from "../../core/errors/pitchsight-error.js";
import { printable } from "../../core/errors/printable.js";

/** About five minutes of a match. */
const MOST_BYTES_IN_MEMORY = 24 * 1024 * 1024;

/** Keeps byte strings in memory and, past a limit, in a temporary file that goes with the process. */
export class SpillStore {
  #inMemory = 0;
  #file: number | undefined;
  #fileBytes = 0;

  constructor(private readonly mostInMemory = MOST_BYTES_IN_MEMORY) {}

  /** Returns the function that gives the bytes back. Throws `FILE_UNWRITABLE`. */
  put(bytes: Buffer): () => Buffer {
    if (this.#inMemory + bytes.length > this.mostInMemory) return this.#reader(this.#append(bytes), bytes.length);
    this.#inMemory += bytes.length;
    return () => bytes;
  }

  /** Returns where in the file the bytes start. */
  #append(bytes: Buffer): number {
    try {
      this.#file ??= openNameless();
      appendFileSync(this.#file, bytes);
    } catch (cause) {
      const message = `A recording this long needs room in ${tmpdir()}: ${messageOf(cause)}. Set TMPDIR to another folder.`;
      throw new PitchsightError("FILE_UNWRITABLE", printable(message), { cause });
    }
    return (this.#fileBytes += bytes.length) - bytes.length;
  }

  /** A method of its own, so that the closure does not keep the bytes alive. */
  #reader(start: number, length: number): () => Buffer {
    return () => {
      const bytes = Buffer.alloc(length);
      readSync(this.#file!, bytes, 0, length, start);
      return bytes;
    };
  }
}

/** Its name is removed at once, so that not even a killed process leaves it behind. */
function openNameless(): number {
  const path = join(tmpdir(), `pitchsight-${randomUUID()}`);
  const file = openSync(path, "wx+", 0o600);
  unlinkSync(path);
  return file;
}
