import { deserialize, serialize } from "node:v8";
import { constants, deflateRawSync, inflateRawSync } from "node:zlib";
import { type FrameContent, type KeptFrame, sizeOf } from "./kept-frame.js";
import { SpillStore } from "./spill-store.js";

/** Large enough to compress well, and small enough to unpack in a few milliseconds. */
const BLOCK = { frames: 32, bytes: 1024 * 1024 };
const FASTEST = { level: constants.Z_BEST_SPEED };

/** Neighbouring frames. They are deflated together once there are enough. */
interface Block {
  contents: () => FrameContent[];
  samples: () => KeptFrame["samples"][];
}

/** Keeps the frames of a long file compressed, and gives any one of them back at once. */
export class FrameArchive {
  #open: KeptFrame[] = [];
  #openBytes = 0;
  #block: Block = this.#openBlock();
  #lastRead: { deflated: () => Buffer; items: unknown } | undefined;

  constructor(private readonly store = new SpillStore()) {}

  /** Returns a stand-in for a finished frame, which holds in memory only what the timeline needs. */
  keep(frame: KeptFrame): KeptFrame {
    const kept = new ArchivedFrame(frame, this.#block, this.#open.length);
    this.#openBytes += sizeOf(frame);
    if (this.#open.push(frame) === BLOCK.frames || this.#openBytes > BLOCK.bytes) {
      this.#block.contents = this.#deflate(this.#block.contents());
      this.#block.samples = this.#deflate(this.#block.samples());
      this.#block = this.#openBlock();
    }
    return kept;
  }

  #openBlock(): Block {
    const frames: KeptFrame[] = (this.#open = []);
    this.#openBytes = 0;
    return {
      contents: () => frames.map(({ content }) => content),
      samples: () => frames.map(({ samples }) => samples),
    };
  }

  #deflate<Item>(items: Item[]): () => Item[] {
    // A copy, because zlib hands out a view of a 16 kB chunk.
    return this.#reader(this.store.put(Buffer.from(deflateRawSync(serialize(items), FASTEST))));
  }

  /** A method of its own, so that the closure does not keep the items alive. */
  #reader<Item>(deflated: () => Buffer): () => Item[] {
    return () => {
      if (this.#lastRead?.deflated !== deflated) {
        this.#lastRead = { deflated, items: deserialize(inflateRawSync(deflated())) };
      }
      return this.#lastRead.items as Item[];
    };
  }
}

class ArchivedFrame implements KeptFrame {
  readonly time;
  readonly hasVision;
  readonly marks;
  readonly headError;
  readonly ballError;

  constructor(
    frame: KeptFrame,
    private readonly block: Block,
    private readonly place: number,
  ) {
    this.time = frame.time;
    this.hasVision = frame.hasVision;
    this.marks = frame.marks;
    this.headError = frame.headError;
    this.ballError = frame.ballError;
  }

  get content(): FrameContent {
    return this.block.contents()[this.place]!;
  }

  get samples(): string | undefined {
    return this.block.samples()[this.place];
  }
}
