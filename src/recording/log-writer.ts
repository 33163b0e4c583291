import { type FileHandle, open, rm } from "node:fs/promises";
import { constants, crc32, createGzip } from "node:zlib";
import { unwritable } from "../core/errors/file-errors.js";
import { PitchsightError } from "../core/errors/pitchsight-error.js";
import { printable } from "../core/errors/printable.js";

const NEWLINE = 0x0a;
const RETURN = 0x0d;
const SPACE = 0x20;
const NOTHING = Buffer.alloc(0);
/** Writing stops when the disk is this far behind: over ten minutes of percepts. */
const MOST_BUFFERED_BYTES = 64 * 1024 * 1024;
/** A flush ends each write's output on a whole byte. Each chunk of output takes a turn of the event loop. */
const GZIP_OPTIONS = { flush: constants.Z_SYNC_FLUSH, chunkSize: 256 * 1024 };
/** An empty deflate block that is marked as the last (RFC 1951). */
const FINAL_BLOCK = Buffer.of(0x03, 0x00);

/**
 * Writes lines to a new file in the background, gzipped if its name ends in `.gz`.
 *
 * Every write leaves a complete file, so the process may end at any time and in any way. A signal handler could not do
 * that: it would keep Ctrl-C from ending a busy loop, and compete with the user's own.
 */
export class LogWriter {
  readonly #path: string;
  readonly #file: FileHandle;
  readonly #gzip: GzipPacker | undefined;
  /** Lines wait here and go out together: a write takes turns of the event loop, and a busy agent has few. */
  #waiting: Buffer[] = [];
  #waitingBytes = 0;
  /** Where the next write starts: before the gzip ending, which it replaces. */
  #position = 0;
  #writing: Promise<void> | undefined;
  #failure: unknown;
  #isClosed = false;

  private constructor(path: string, file: FileHandle) {
    this.#path = path;
    this.#file = file;
    this.#gzip = /\.gz$/i.test(path) ? new GzipPacker() : undefined;
    // No bytes at all are not a gzip file.
    this.#queue(NOTHING);
  }

  /** Creates the file. An existing one is never overwritten. */
  static async create(path: string): Promise<LogWriter> {
    try {
      const writer = new LogWriter(path, await open(path, "wx"));
      await writer.#writing;
      return writer;
    } catch (cause) {
      if ((cause as NodeJS.ErrnoException).code !== "EEXIST") unwritable(path, cause);
      const message = `${printable(path)} already exists. Delete it or choose another name; each agent needs its own.`;
      throw new PitchsightError("FILE_EXISTS", message, { cause });
    }
  }

  /** Queues one line and returns at once. A failure shows at {@link close}. */
  writeLine(text: string | Uint8Array): void {
    if (this.#waitingBytes > MOST_BUFFERED_BYTES) this.#failure ??= new Error("the disk is too slow");
    if (this.#isClosed || this.#failure) return;
    const line = Buffer.concat([typeof text === "string" ? Buffer.from(text) : text, Buffer.of(SPACE)]);
    for (const lineBreak of [NEWLINE, RETURN]) {
      for (let at = 0; (at = line.indexOf(lineBreak, at)) >= 0;) line[at] = SPACE;
    }
    line[line.length - 1] = NEWLINE;
    this.#queue(line);
  }

  /** Resolves when all is written, and throws `FILE_UNWRITABLE` if some of it could not be. */
  async close(): Promise<void> {
    await this.#finish();
    if (this.#failure) unwritable(this.#path, this.#failure);
  }

  /** Closes the file and deletes it. */
  async discard(): Promise<void> {
    await this.#finish();
    await rm(this.#path, { force: true });
  }

  async #finish(): Promise<void> {
    this.#isClosed = true;
    await this.#writing;
    this.#gzip?.close();
    await this.#file.close().catch((error: unknown) => (this.#failure ??= error));
  }

  #queue(bytes: Buffer): void {
    this.#waiting.push(bytes);
    this.#waitingBytes += bytes.length;
    this.#writing ??= this.#writeWaiting();
  }

  async #writeWaiting(): Promise<void> {
    try {
      while (this.#waiting.length > 0) {
        const text = Buffer.concat(this.#waiting);
        this.#waiting = [];
        this.#waitingBytes = 0;
        await this.#append(text);
      }
    } catch (error) {
      this.#failure ??= error;
    }
    this.#writing = undefined;
  }

  async #append(text: Buffer): Promise<void> {
    const body = this.#gzip ? await this.#gzip.pack(text) : text;
    const bytes = this.#gzip ? Buffer.concat([body, this.#gzip.ending]) : body;
    for (let done = 0; done < bytes.length;) {
      done += (await this.#file.write(bytes, done, bytes.length - done, this.#position + done)).bytesWritten;
    }
    this.#position += body.length;
  }
}

/** A gzip stream that can be ended after any piece, and still go on. */
class GzipPacker {
  readonly #output: Buffer[] = [];
  readonly #stream = createGzip(GZIP_OPTIONS).on("data", (chunk: Buffer) => this.#output.push(chunk));
  #checksum = 0;
  #length = 0;

  /** The stream's next bytes. */
  async pack(text: Buffer): Promise<Buffer> {
    await new Promise((resolve) => this.#stream.write(text, resolve));
    if (text.length > 0) this.#checksum = crc32(text, this.#checksum);
    this.#length = (this.#length + text.length) % 2 ** 32;
    return Buffer.concat(this.#output.splice(0));
  }

  /** What makes the bytes so far a whole gzip file: a last block, the checksum and the length (RFC 1952). */
  get ending(): Buffer {
    const trailer = Buffer.alloc(8);
    trailer.writeUInt32LE(this.#checksum, 0);
    trailer.writeUInt32LE(this.#length, 4);
    return Buffer.concat([FINAL_BLOCK, trailer]);
  }

  close(): void {
    this.#stream.destroy();
  }
}
