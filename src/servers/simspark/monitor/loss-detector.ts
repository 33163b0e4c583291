// SimSpark drops frames while a reader's socket buffers are full, and a diff never repeats what a dropped one carried.
// Frames have no number. While the game clock runs, a loss shows as a gap in it. While it stands still, the only sign
// is the backlog that filled the buffers, which arrives in large batches before the gap.
import { CYCLE_SECONDS } from "../../../core/soccer/physics.js";

/** Seconds by which two steps of the clock differ through rounding. */
const CLOCK_ROUNDING = 0.011;
/** A batch of at least this size is a backlog. No system's socket buffers are smaller. */
const BACKLOG = { bytes: 32 * 1024, frames: 4 };
/**
 * After a backlog this long, with such a pause in reading, a frame counts only if its clock shows that none is missing.
 * A fast replay makes a backlog without a pause.
 */
const LONG_BACKLOG = { frames: 25, pauseMs: 2000 };
/** After a backlog the server first sends the rest of an old frame. The batch after that is fresh. */
const BATCHES_TO_CATCH_UP = 2;
const MOST_EXPECTED_TIMES = 16;

/** Tells from the game clock and the size of the batches read whether the server may have dropped frames. */
export class LossDetector {
  #time = NaN;
  #step = NaN;
  /** Seconds between two frames, once two steps in a row have agreed. A replayed log has its own. */
  #period = NaN;
  #expectedTimes: number[] = [];
  #batch = { bytes: 0, frames: 0 };
  /** The frames that came as backlog, since the last full frame that did not. */
  #backlogFrames = 0;
  #batchesToCatchUp = 0;
  #batchStartMs = NaN;
  /** The longest time between two batches since that full frame, or since the last batch if there was no backlog. */
  #pauseMs = 0;

  /** Whether the frames are still those of a backlog. */
  get isBehind(): boolean {
    return this.#batchesToCatchUp > 0 || this.#isBatchBacklog;
  }

  /** Whether there was a backlog, and no fresh full frame since. */
  get hasDoubt(): boolean {
    return this.#backlogFrames > 0;
  }

  /** Notes that the trainer is setting the clock, so that its jump is no gap. */
  expectTime(time: number): void {
    this.#expectedTimes = [...this.#expectedTimes, time].slice(-MOST_EXPECTED_TIMES);
  }

  /** Call it before the first frame of each batch, with a steady clock's reading. */
  startBatch(nowMs: number): void {
    this.#pauseMs = Math.max(this.hasDoubt ? this.#pauseMs : 0, nowMs - this.#batchStartMs || 0);
    this.#batchStartMs = nowMs;
  }

  /** Takes each frame's game time and size, and tells whether frames may be missing before it. */
  mayFollowLoss(time: number, bytes: number): boolean {
    this.#batch.bytes += bytes;
    this.#batch.frames++;
    const step = time - this.#time;
    if (step > CLOCK_ROUNDING && Math.abs(step - this.#step) < CLOCK_ROUNDING) this.#period = step;
    [this.#time, this.#step] = [time, step];

    if (Math.abs(step - this.#period) < CLOCK_ROUNDING) return false;
    const isGap = step > this.#period + CYCLE_SECONDS + CLOCK_ROUNDING && !this.#wasSetTo(time);
    const backlogFrames = this.#backlogFrames + (this.#isBatchBacklog ? this.#batch.frames : 0);
    return isGap || (backlogFrames >= LONG_BACKLOG.frames && this.#pauseMs >= LONG_BACKLOG.pauseMs);
  }

  onFullFrame(): void {
    if (!this.isBehind) this.#backlogFrames = 0;
  }

  /** Call it when nothing more is waiting to be read. */
  endBatch(): void {
    if (this.#isBatchBacklog) this.#backlogFrames += this.#batch.frames;
    this.#batchesToCatchUp = this.#isBatchBacklog ? BATCHES_TO_CATCH_UP : this.#batchesToCatchUp - 1;
    this.#batch = { bytes: 0, frames: 0 };
  }

  get #isBatchBacklog(): boolean {
    return this.#batch.bytes >= BACKLOG.bytes && this.#batch.frames >= BACKLOG.frames;
  }

  #wasSetTo(time: number): boolean {
    const index = this.#expectedTimes.findIndex((set) => Math.abs(time - set) < this.#period + CLOCK_ROUNDING);
    this.#expectedTimes.splice(0, index + 1);
    return index >= 0;
  }
}
