import { Archive } from "./archive.js";
import { type FrameContent, type KeptFrame, sizeOf } from "./kept-frame.js";
import { SpillStore } from "./spill-store.js";

/** Keeps the frames of a long file compressed, and gives any one of them back at once. */
export class FrameArchive {
  readonly contents: Archive<FrameContent>;
  /** Apart, so that a trace is quick to read. */
  readonly samples: Archive<KeptFrame["samples"]>;

  constructor(store = new SpillStore()) {
    [this.contents, this.samples] = [new Archive(store), new Archive(store)];
  }

  /** Returns a stand-in for a finished frame, which holds in memory only what the timeline needs. */
  keep(frame: KeptFrame): KeptFrame {
    this.contents.push(frame.content, sizeOf(frame));
    this.samples.push(frame.samples, frame.samples?.length);
    return new ArchivedFrame(frame, this, this.contents.length - 1);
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
    private readonly archive: FrameArchive,
    private readonly place: number,
  ) {
    this.time = frame.time;
    this.hasVision = frame.hasVision;
    this.marks = frame.marks;
    this.headError = frame.headError;
    this.ballError = frame.ballError;
  }

  get content(): FrameContent {
    return this.archive.contents.at(this.place)!;
  }

  get samples(): string | undefined {
    return this.archive.samples.at(this.place);
  }
}
