import { type FileHandle, open, rename } from "node:fs/promises";
import { createInterface } from "node:readline";
import { pipeline } from "node:stream";
import { constants, createGunzip, gunzipSync, gzipSync } from "node:zlib";
import { z } from "zod";
import { unreadable } from "../../core/errors/file-errors.js";
import { PitchsightError } from "../../core/errors/pitchsight-error.js";
import { printable } from "../../core/errors/printable.js";
import { validate } from "../../core/errors/validate.js";
import type { ServerName } from "../../core/soccer/server.js";
import type { MatchFrame } from "./frame.js";
import { decodeBlock, encodeBlock } from "./log-block.js";
import type { WatchedFrame } from "./mind-reader.js";
import type { Mind } from "./mind.js";
import { fixtureSchema, pairOf } from "./settings.js";

// The file: the line "pitchsight-match VERSION", gzipped blocks of frames, the gzipped index, and its size as a uint32.
// Since version 2 each block is followed by the minds of its frames, and the index has the size of each recording.
// Blocks and minds then end with a line break, so that they can be told apart without the index.
const VERSION = 2;
const OWN_FIRST_LINE = Buffer.from(`pitchsight-match ${VERSION}\n`);
const FIRST_LINE = /^pitchsight-match (\d+)\n/;
const FRAMES_PER_BLOCK = 100;
/** No index or block is larger than this, in bytes, when it is unpacked. */
const LARGEST_PART = 64 * 2 ** 20;

/** The log's name in a game's folder. */
export const LOG_NAME = "match.pslog";
/** Ends a log's name until it is whole. */
export const UNFINISHED = ".part";

/**
 * A frame in which a half begins, the play mode or score changes, or a foul is called.
 *
 * @category Matches
 */
export interface MatchEvent extends Pick<
  MatchFrame,
  "half" | "gameTime" | "leftTeam" | "playMode" | "goals" | "fouls"
> {
  /** The frame's index. */
  readonly frame: number;
}

/**
 * An open match log. Opening reads only its index, and a frame costs the 2 s of play around it.
 *
 * @category Matches
 */
export interface MatchLog {
  readonly server: ServerName;
  readonly seed: number;
  /** The paths of team A and team B. */
  readonly teams: readonly [a: string, b: string];
  /** One for each cycle, the line-ups included. */
  readonly frameCount: number;
  readonly events: readonly MatchEvent[];
  /** Of the `Team` modules' players. `path` is from the log's folder. A percept's `time` is that of its frame. */
  readonly recordings: readonly {
    half: number;
    team: 0 | 1;
    unum: number;
    path: string;
    /** @internal The file's size when the game ended. */
    bytes?: number | undefined;
  }[];
  /** Exact to a millimetre and a tenth of a degree. */
  frame(index: number): Promise<MatchFrame>;
  /** @internal Those of the modules' players in a frame. A log of version 1 has none. */
  minds(index: number): Promise<readonly Mind[]>;
  /** Closes the file. */
  close(): Promise<void>;
}

type Summary = Pick<MatchLog, "server" | "seed" | "teams" | "recordings">;

const indexSchema = z.looseObject({
  server: fixtureSchema.shape.server,
  teams: pairOf(z.string()),
  frameCount: z.int().min(0),
  framesPerBlock: z.int().min(1),
  /** Where each block of frames or minds starts, and the last one ends. */
  offsets: z.array(z.int().min(0)),
  events: z.array(z.looseObject({ frame: z.int() })),
  recordings: z.array(z.looseObject({ path: z.string().regex(/^half-\d\/[\w-]+\.msgs\.gz$/) })),
});

/** Writes a match log, which gets its name once it is whole. */
export class MatchLogWriter {
  readonly #offsets: number[] = [];
  readonly #events: MatchEvent[] = [];
  readonly #block: MatchFrame[] = [];
  readonly #minds: (readonly Mind[])[] = [];
  #frameCount = 0;
  #size = 0;

  static async open(path: string): Promise<MatchLogWriter> {
    const writer = new MatchLogWriter(path, await open(path + UNFINISHED, "w"));
    await writer.#append(OWN_FIRST_LINE);
    return writer;
  }

  private constructor(
    private readonly path: string,
    private readonly file: FileHandle,
  ) {}

  async add(next: MatchFrame, minds: readonly Mind[] = []): Promise<void> {
    const { half, gameTime, leftTeam, playMode, goals, fouls } = next;
    const last = this.#events.at(-1);
    if (fouls.length > 0 || last?.half !== half || last.playMode !== playMode || last.goals.join() !== goals.join()) {
      this.#events.push({ frame: this.#frameCount, half, gameTime, leftTeam, playMode, goals, fouls });
    }
    this.#frameCount++;
    this.#minds.push(minds);
    if (this.#block.push(next) === FRAMES_PER_BLOCK) await this.#flush();
  }

  async close(summary: Summary): Promise<void> {
    if (this.#block.length > 0) await this.#flush();
    const layout = { frameCount: this.#frameCount, framesPerBlock: FRAMES_PER_BLOCK, offsets: this.#offsets };
    const index = gzipSync(JSON.stringify({ ...summary, ...layout, events: this.#events }));
    const size = Buffer.alloc(Uint32Array.BYTES_PER_ELEMENT);
    size.writeUInt32BE(index.length);
    await this.file.appendFile(Buffer.concat([index, size]));
    await this.file.close();
    await rename(this.path + UNFINISHED, this.path);
  }

  async #flush(): Promise<void> {
    for (const part of [encodeBlock(this.#block.splice(0)), this.#minds.splice(0)]) {
      await this.#append(gzipSync(`${JSON.stringify(part)}\n`, { level: 3 }));
    }
  }

  async #append(bytes: Buffer): Promise<void> {
    await this.file.appendFile(bytes);
    this.#offsets.push((this.#size += bytes.length));
  }
}

/** The frames of a log that has no index, as its game was killed or is still on. Version 1 gives none. */
export async function* readUnfinishedLog(path: string): AsyncGenerator<WatchedFrame, void, void> {
  // It may just have got its name.
  const file = await open(path).catch(() => undefined);
  if (!file) return;
  try {
    if (!(await file.read(Buffer.alloc(OWN_FIRST_LINE.length))).buffer.equals(OWN_FIRST_LINE)) return;
    const input = pipeline(file.createReadStream(), createGunzip({ finishFlush: constants.Z_SYNC_FLUSH }), () => {});
    let frames: MatchFrame[] = [];
    for await (const line of createInterface({ input })) {
      const part: unknown = JSON.parse(line);
      if (!Array.isArray(part)) frames = decodeBlock(part);
      else yield* frames.map((frame, k) => ({ frame, minds: part[k] as Mind[] }));
    }
  } catch {
    // It ends anywhere, most likely in the middle of a line.
  } finally {
    await file.close();
  }
}

/**
 * Opens the `match.pslog` that `pitchsight match --out` keeps of a game. Rejects with `FILE_UNREADABLE`, `WRONG_LOG_KIND`
 * or `LOG_INVALID`.
 *
 * @example
 * ```ts
 * const log = await openMatchLog("games/game-0/match.pslog");
 * const goal = log.events.find(({ playMode }) => playMode.startsWith("Goal_"));
 * if (goal) console.log((await log.frame(goal.frame - 50)).ball.position);
 * await log.close();
 * ```
 * @category Matches
 */
export async function openMatchLog(path: string): Promise<MatchLog> {
  const invalid = (cause: unknown): never => {
    throw new PitchsightError("LOG_INVALID", printable(`${path} is damaged or cut off.`), { cause });
  };
  const file = await open(path).catch((cause) => unreadable(path, cause));
  const read = async (start: number, end: number): Promise<Buffer> => {
    if (start < 0 || end - start > LARGEST_PART) throw new RangeError("A part lies outside the file.");
    return (await file.read(Buffer.alloc(end - start), 0, end - start, start)).buffer;
  };
  const unpack = async (start: number, end: number): Promise<unknown> =>
    JSON.parse(gunzipSync(await read(start, end), { maxOutputLength: LARGEST_PART }).toString());
  const readIndex = async (): Promise<z.output<typeof indexSchema>> => {
    const end = (await file.stat()).size - Uint32Array.BYTES_PER_ELEMENT;
    const size = (await read(end, end + Uint32Array.BYTES_PER_ELEMENT)).readUInt32BE();
    return indexSchema.parse(await unpack(end - size, end));
  };

  try {
    const version = FIRST_LINE.exec((await read(0, 32).catch((cause) => unreadable(path, cause))).toString())?.[1];
    if (!version) throw new PitchsightError("WRONG_LOG_KIND", printable(`${path} is no match log.`));
    if (Number(version) > VERSION) {
      throw new PitchsightError("LOG_INVALID", printable(`${path} has version ${version}. Update pitchsight.`));
    }
    const { framesPerBlock, offsets, ...index } = await readIndex().catch(invalid);
    const indices = z.int().min(0).lt(index.frameCount);
    const partsPerBlock = version === "1" ? 1 : 2;
    /** Reads one of each block's parts, and holds on to the last. */
    const reader = <Item>(part: number, decode: (json: unknown) => Item[]): ((wanted: number) => Promise<Item>) => {
      let held: { at: number; items: Promise<Item[]> } | undefined;
      return async (wanted) => {
        const at = part + partsPerBlock * Math.floor(validate(indices, wanted, "index of a frame") / framesPerBlock);
        if (held?.at !== at)
          held = {
            at,
            items: unpack(offsets[at]!, offsets[at + 1]!)
              .then(decode)
              .catch(invalid),
          };
        return (await held.items)[wanted % framesPerBlock] ?? invalid(undefined);
      };
    };
    return {
      ...(index as unknown as Omit<MatchLog, "frame" | "minds" | "close">),
      frame: reader(0, decodeBlock),
      minds: partsPerBlock > 1 ? reader(1, (json) => json as Mind[][]) : () => Promise.resolve([]),
      close: () => file.close(),
    };
  } catch (error) {
    await file.close();
    throw error;
  }
}
