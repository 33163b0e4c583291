import { CYCLE_SECONDS } from "../../../../core/soccer/physics.js";
import { type FrameView, MARK, type Timeline } from "../../protocol.js";
import { api } from "../api.js";
import type { Reel } from "../playback.js";

const NAMES = ["times", "marks", "headErrors", "ballErrors"] as const;
const EVENTS = MARK.issue | MARK.fall | MARK.lost;

/** The page's copy of the timeline. Entry 0 of each column belongs to the frame `first`. */
export class Columns implements Pick<Timeline, (typeof NAMES)[number]>, Reel<FrameView> {
  readonly noun = "message";
  readonly period = CYCLE_SECONDS;
  readonly fetch = api.frame;
  first = 0;
  times: Timeline["times"] = [];
  marks: Timeline["marks"] = [];
  headErrors: Timeline["headErrors"] = [];
  ballErrors: Timeline["ballErrors"] = [];

  /** One past the newest frame. */
  get end(): number {
    return this.first + this.times.length;
  }

  /** Adds or replaces frames, and forgets those that the server has forgotten. */
  take(answer: Timeline): void {
    this.forgetBefore(answer.first);
    const outdated = Math.max(0, this.first - answer.from);
    for (const name of NAMES) {
      const column: (number | null)[] = this[name];
      column.splice(answer.from + outdated - this.first, Infinity, ...answer[name].slice(outdated));
    }
  }

  forgetBefore(index: number): void {
    if (index <= this.first) return;
    for (const name of NAMES) this[name].splice(0, index - this.first);
    this.first = index;
  }

  /** The nearest frame before (-1) or after (1) `index` at which an issue, a fall or a lost pose begins. */
  markFrom(index: number, direction: 1 | -1): number | undefined {
    for (let at = index - this.first + direction; at >= 0 && at < this.marks.length; at += direction) {
      if (this.marks[at]! & ~(this.marks[at - 1] ?? 0) & EVENTS) return this.first + at;
    }
    return undefined;
  }

  markAt(index: number): number | undefined {
    return this.marks[index - this.first];
  }

  isOutdated({ index, marks }: FrameView): boolean {
    return ((this.markAt(index) ?? 0) & ~marks) !== 0;
  }

  latestWith(bit: number, index: number, reach: number): number | undefined {
    for (let at = index; at >= index - reach; at--) if (this.markAt(at)! & bit) return at;
    return undefined;
  }

  /** The earliest and the latest time, in seconds. */
  get span(): [number, number] | undefined {
    const times = this.times.filter((time) => time !== null);
    if (times.length === 0) return undefined;
    return [times.reduce((one, other) => Math.min(one, other)), times.reduce((one, other) => Math.max(one, other))];
  }

  /** The first frame with a pose, or else the very first. */
  get opening(): number {
    const at = this.marks.findIndex((mark) => !(mark & MARK.lost));
    return this.first + Math.max(0, at);
  }

  /** The frame whose time is nearest to `time` seconds. */
  frameAt(time: number): number | undefined {
    return this.#best(this.times, (value) => -Math.abs(value - time));
  }

  worstFrame(errors: "headErrors" | "ballErrors"): number | undefined {
    return this.#best(this[errors], (value) => value);
  }

  #best(column: readonly (number | null)[], score: (value: number) => number): number | undefined {
    let best: number | undefined;
    column.forEach((value, at) => {
      if (value !== null && (best === undefined || score(value) > score(column[best]!))) best = at;
    });
    return best === undefined ? undefined : this.first + best;
  }
}
