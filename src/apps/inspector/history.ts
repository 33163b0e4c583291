import type { WorldModel } from "../../world/world-model.js";
import type { InspectedAgent } from "./answers.js";
import { type KeptFrame, sizeOf } from "./kept-frame.js";
import { TraceNames } from "./traces.js";

/** The frames that the page can show. Past either limit it forgets the oldest, but never the newest. */
export class History {
  /** The oldest kept frame's index. */
  first = 0;
  /** The share of the file that is read, while one is being read. */
  progress: number | undefined;
  /** Where the truth comes from, if from anywhere. */
  truthSource: { readonly isClosed?: boolean } | undefined;
  readonly warnings: string[] = [];
  readonly traceNames = new TraceNames();
  readonly #frames = new Map<number, KeptFrame>();
  #bytes = 0;

  constructor(
    readonly agent: InspectedAgent,
    readonly source: { file?: string; mostFrames?: number; mostBytes?: number },
  ) {}

  /** One past the newest frame's index. */
  get end(): number {
    return this.first + this.#frames.size;
  }

  at(index: number): KeptFrame | undefined {
    return this.#frames.get(index);
  }

  /** Keeps a frame of the message that `world` has just taken. */
  add(frame: KeptFrame, world: WorldModel): void {
    this.agent.side = world.game.side;
    this.agent.field = world.field;
    this.agent.unum = world.unum;
    this.#frames.set(this.end, frame);
    // Only where it counts, as an archived frame would have to be unpacked for it.
    this.#grow(this.source.mostBytes === undefined ? 0 : sizeOf(frame));
  }

  /** Lets `change` add to the newest frame. */
  amend(change: (frame: KeptFrame) => void): void {
    const frame = this.at(this.end - 1)!;
    const before = sizeOf(frame);
    change(frame);
    this.#grow(sizeOf(frame) - before);
  }

  /** A history of the kept frames from `from` up to `to`, which it holds on to when this one forgets them. */
  excerpt(from: number, to: number): History {
    const excerpt = new History(this.agent, this.source);
    excerpt.first = Math.max(from, this.first);
    for (let index = excerpt.first; index < to; index++) excerpt.#frames.set(index, this.at(index)!);
    return excerpt;
  }

  /** The indexes of the frames with a `See`, newest first, from `index` back over at most `reach` messages. */
  seeingFrames(index: number, reach: number): number[] {
    return Array.from({ length: reach + 1 }, (_, back) => index - back).filter((at) => this.at(at)?.hasVision);
  }

  #grow(bytes: number): void {
    const { mostFrames = Infinity, mostBytes = Infinity } = this.source;
    this.#bytes += bytes;
    while (this.#frames.size > mostFrames || (this.#bytes > mostBytes && this.#frames.size > 1)) {
      this.#bytes -= sizeOf(this.at(this.first)!);
      this.#frames.delete(this.first++);
    }
  }
}
