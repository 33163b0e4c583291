import { isUtf8 } from "node:buffer";
import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import { finished } from "node:stream/promises";
import { createGunzip } from "node:zlib";
import { messageOf, PitchsightError } from "../core/errors/pitchsight-error.js";
import { printable } from "../core/errors/printable.js";
import { MAX_MESSAGE_BYTES, messageTooLarge } from "../core/wire/framing.js";

const NEWLINE = 0x0a;
const RETURN = 0x0d;
const SPACE = 0x20;
const BRACE = 0x7b;
/** Of a line of JSON. The most debug values and shapes of one cycle take 75 MB, if every character needs an escape. */
const MOST_JSON_BYTES = 80 * 1024 * 1024;
const BYTE_ORDER_MARK = Buffer.from("\ufeff");
/** Small, because gzip can expand a chunk a thousandfold. */
const GZIP_CHUNK_BYTES = 16 * 1024;
/** Every archive format has a zero byte this early. */
const HEAD_BYTES = 512;
const ARCHIVE_NAME = /\.(?:tar(?:\.gz)?|tgz|zip|bz2|xz|zst|7z|rar)$/i;

/** One line of a log that is not blank, without the white space around it. */
export interface LogLine {
  readonly bytes: Buffer;
  /** Counted from 1, blank lines included. */
  readonly number: number;
  /** Whether the file ends in it, without a line break. */
  readonly isUnterminated?: boolean;
}

/**
 * Streams the lines of a file, through gunzip if its name ends in `.gz`. `onProgress` gets the file's bytes read so far.
 * A cut-off gzip stream gives its whole lines, then throws `LOG_CUT_OFF`.
 */
export async function* readLogLines(path: string, onProgress?: (bytesRead: number) => void): AsyncGenerator<LogLine> {
  let pieces: Buffer[] = [];
  let pendingBytes = 0;
  let number = 1;
  let isFirstChunk = true;
  const take = (): Buffer => {
    const line = trim(pieces.length === 1 ? pieces[0]! : Buffer.concat(pieces));
    pieces = [];
    pendingBytes = 0;
    return line;
  };

  try {
    for await (const chunk of withPlainNewlines(readChunks(path, onProgress))) {
      if (isFirstChunk) checkIsText(chunk, path);
      isFirstChunk = false;
      for (let start = 0; start < chunk.length;) {
        const end = chunk.indexOf(NEWLINE, start);
        const piece = chunk.subarray(start, end < 0 ? chunk.length : end);
        pieces.push(piece);
        pendingBytes += piece.length;
        if (pendingBytes > MAX_MESSAGE_BYTES) checkIsLongJson(pieces[0]!, pendingBytes, placeIn(path, number));
        if (end < 0) break;
        const bytes = take();
        if (bytes.length > 0) yield { bytes, number };
        number++;
        start = end + 1;
      }
    }
  } catch (cause) {
    throw explain(cause, path, number);
  }
  const bytes = take();
  if (bytes.length > 0) yield { bytes, number, isUnterminated: true };
}

function checkIsLongJson(start: Buffer, bytes: number, place: string): void {
  if (trim(start)[0] !== BRACE) throw messageTooLarge(bytes, ` See ${place}.`);
  if (bytes > MOST_JSON_BYTES) throw new PitchsightError("LOG_INVALID", `${place} is over 80 MiB long.`);
}

/** A place in a file, for messages. */
export function placeIn(path: string, line: number): string {
  return `${printable(path)}, line ${line}`;
}

function checkIsText(start: Buffer, path: string): void {
  const firstLine = start.subarray(0, start.indexOf(NEWLINE) + 1);
  if (isUtf8(firstLine) && !start.subarray(0, HEAD_BYTES).includes(0)) return;
  const problem = ARCHIVE_NAME.test(path)
    ? "is an archive. Unpack it first, and name the log inside"
    : "is not UTF-8 text. Save it as UTF-8, not UTF-16. If it is gzipped, its name must end in .gz; unpack any other archive first";
  throw new PitchsightError("LOG_INVALID", `${printable(path)} ${problem}.`);
}

/** Turns CRLF and a lone CR into LF. */
async function* withPlainNewlines(chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  let followsReturn = false;
  for await (const chunk of chunks) {
    const rest: Buffer = followsReturn && chunk[0] === NEWLINE ? chunk.subarray(1) : chunk;
    followsReturn = chunk.at(-1) === RETURN;
    yield rest.includes(RETURN) ? Buffer.from(rest.toString("latin1").replace(/\r\n?/g, "\n"), "latin1") : rest;
  }
}

async function* readChunks(path: string, onProgress?: (bytesRead: number) => void): AsyncGenerator<Buffer> {
  // A recording that is still growing has its gzip trailer rewritten, so bytes past today's end would not fit it.
  const info = await stat(path);
  const end = info.isFile() && info.size > 0 ? info.size - 1 : undefined;
  const gunzip = /\.gz$/i.test(path) ? createGunzip() : undefined;
  const file = createReadStream(path, { end, highWaterMark: gunzip && GZIP_CHUNK_BYTES });
  // Fed by hand, because a piped gunzip throws away the output that it holds when it meets the cut.
  const output: Buffer[] = [];
  const done =
    gunzip && finished(gunzip.on("data", (chunk: Buffer) => output.push(chunk))).catch((error: Error) => error);
  try {
    for await (const chunk of file as AsyncIterable<Buffer>) {
      if (gunzip)
        await new Promise((resolve) =>
          gunzip.once("close", resolve).write(chunk, () => resolve(gunzip.off("close", resolve))),
        );
      else output.push(chunk);
      onProgress?.(file.bytesRead);
      yield* output.splice(0);
      if (gunzip?.destroyed) break;
    }
    gunzip?.end();
    const error = await done;
    yield* output;
    if (error) throw error;
  } finally {
    gunzip?.destroy();
  }
}

function trim(line: Buffer): Buffer {
  let start = line[0] === BYTE_ORDER_MARK[0] && line.subarray(0, 3).equals(BYTE_ORDER_MARK) ? 3 : 0;
  let end = line.length;
  while (start < end && line[start]! <= SPACE) start++;
  while (end > start && line[end - 1]! <= SPACE) end--;
  return line.subarray(start, end);
}

function explain(cause: unknown, path: string, line: number): PitchsightError {
  if (cause instanceof PitchsightError) return cause;
  const { code = "" } = cause as NodeJS.ErrnoException;
  if (code === "Z_BUF_ERROR") {
    const message = `The gzip stream is cut off in ${placeIn(path, line)}. Everything before that line was read.`;
    return new PitchsightError("LOG_CUT_OFF", message, { cause });
  }
  if (code.startsWith("Z_")) {
    const message = `Cannot unpack ${placeIn(path, line)} (${messageOf(cause)}). It is damaged, or not gzip though named .gz.`;
    return new PitchsightError("LOG_INVALID", message, { cause });
  }
  const reason =
    { ENOENT: "there is no such file", EISDIR: "it is a folder. Name a file in it" }[code] ?? messageOf(cause);
  return new PitchsightError("FILE_UNREADABLE", printable(`Cannot read ${path}: ${reason}.`), { cause });
}
