import { deserialize, serialize } from "node:v8";
import { constants, deflateRawSync, inflateRawSync } from "node:zlib";
import type { KeptFrame } from "./history.js";
import { SpillStore } from "./spill-store.js";

/** Large enough to compress well, and small enough to unpack in about a millisecond. */
const FRAMES_IN_BLOCK = 32;
const FASTEST = { level: constants.Z_BEST_SPEED };

/** The bulk of a frame, which only a look at that one frame needs. */
type Bulk = Pick<KeptFrame, "message" | "game" | "estimates" | "truth">;

/** Neighbouring frames. They are deflated together once there are enough. */
interface Block {
  read: () => Bulk[];
}

/** Keeps the frames of a long file compressed, and gives any one of them back at once. */
export class FrameArchive {
  #open: Bulk[] = [];
  #block: Block = this.#openBlock();
  #lastRead: { block: Block; frames: Bulk[] } | undefined;

  constructor(private readonly store = new SpillStore()) {}

  /** Returns a stand-in for a finished frame, which holds in memory only what the timeline needs. */
  keep(frame: KeptFrame): KeptFrame {
    const { message, game, estimates, truth } = frame;
    const block = this.#block;
    const kept = new ArchivedFrame(frame, block, this.#open.length);
    if (this.#open.push({ message, game, estimates, truth }) === FRAMES_IN_BLOCK) {
      block.read = this.#reader(block, this.store.put(deflateRawSync(serialize(this.#open), FASTEST)));
      this.#block = this.#openBlock();
    }
    return kept;
  }

  #openBlock(): Block {
    const frames = (this.#open = []);
    return { read: () => frames };
  }

  #reader(block: Block, deflated: () => Buffer): Block["read"] {
    return () => {
      if (this.#lastRead?.block !== block) {
        this.#lastRead = { block, frames: deserialize(inflateRawSync(deflated())) as Bulk[] };
      }
      return this.#lastRead.frames;
    };
  }
}

class ArchivedFrame implements KeptFrame {
  readonly time;
  readonly hasVision;
  readonly hasIssues;
  readonly hasTruth;
  readonly lost;
  readonly posture;
  readonly headError;
  readonly ballError;

  constructor(
    frame: KeptFrame,
    private readonly block: Block,
    private readonly place: number,
  ) {
    this.time = frame.time;
    this.hasVision = frame.hasVision;
    this.hasIssues = frame.hasIssues;
    this.hasTruth = frame.hasTruth;
    this.lost = frame.lost;
    this.posture = frame.posture;
    this.headError = frame.headError;
    this.ballError = frame.ballError;
  }

  get message(): Buffer {
    return this.bulk.message;
  }

  get game(): Bulk["game"] {
    return this.bulk.game;
  }

  get estimates(): Float32Array {
    return this.bulk.estimates;
  }

  get truth(): Float32Array | undefined {
    return this.bulk.truth;
  }

  private get bulk(): Bulk {
    return this.block.read()[this.place]!;
  }
}
