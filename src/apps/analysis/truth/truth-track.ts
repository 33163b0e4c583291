import { PitchsightError } from "../../../core/errors/pitchsight-error.js";
import { printable } from "../../../core/errors/printable.js";
import { firstWhere } from "../../../core/first-where.js";
import type { ReadLogOptions } from "../../../recording/log-messages.js";
import { readTruth, truthKey } from "../../../recording/truth.js";
import { CYCLE_SECONDS } from "../../../core/soccer/physics.js";
import { type TruthFrame, TruthPacker } from "./truth-frame.js";

/** A clock reading as a whole number, for comparing. */
export const hundredths = (seconds: number): number => Math.round(seconds * 100);

/** What to tell the user about a truth file without lines. */
export const whyEmpty = (path: string): string =>
  `${printable(path)} holds no truth. On SimSpark an agent saves it only while the game clock runs, so kick off or set PlayOn while recording.`;

/** A truth file in memory, in order of time. It may be sparse and have gaps. */
export class TruthTrack {
  /** The usual cycles from one line to the next. */
  readonly step: number;

  private constructor(
    readonly path: string,
    readonly frames: readonly TruthFrame[],
    /** Whether its poses can lag by 5 mm and 0.3°. */
    readonly isFromMonitor: boolean,
  ) {
    // The median, without mathjs: the inspector reads truth too, and would start most of a second later.
    const gaps = Float64Array.from(frames.slice(1), ({ time }, k) => time - frames[k]!.time).sort();
    this.step = Math.max(1, Math.round((gaps[gaps.length >> 1] ?? 0) / CYCLE_SECONDS));
  }

  /** For the agents with the numbers `unums`. `undefined` if the file is empty, which {@link whyEmpty} explains. */
  static async load(path: string, unums: readonly number[], options: ReadLogOptions): Promise<TruthTrack | undefined> {
    const packer = new TruthPacker(new Set(unums.flatMap((unum) => [truthKey("left", unum), truthKey("right", unum)])));
    const byTime = new Map<number, TruthFrame>();
    let isFromMonitor = false;
    for await (const line of readTruth(path, options)) {
      const frame = packer.pack(line);
      if (byTime.get(hundredths(line.time))?.ball.some((value, k) => value !== frame.ball[k])) {
        const message = `${printable(path)} has two different lines for time ${line.time}. A truth file holds one run of the server.`;
        throw new PitchsightError("LOG_INVALID", message);
      }
      byTime.set(hundredths(line.time), frame);
      isFromMonitor ||= line.source === "monitor";
    }
    if (byTime.size === 0) return undefined;
    const frames = [...byTime.values()].sort((a, b) => a.time - b.time);
    return new TruthTrack(path, frames, isFromMonitor);
  }

  /** The usual seconds from one line to the next. */
  get spacing(): number {
    return this.step * CYCLE_SECONDS;
  }

  /** The index of the last line at or before `time`, or -1. */
  indexUpTo(time: number): number {
    return firstWhere(this.frames.length, (index) => hundredths(this.frames[index]!.time) > hundredths(time)) - 1;
  }

  /** Whether the line at `index` comes one usual step after the one before. The server's clock can print 0.01 off. */
  followsOn(index: number): boolean {
    const [before, frame] = [this.frames[index - 1], this.frames[index]];
    return !!before && !!frame && Math.abs(hundredths(frame.time - before.time - this.spacing)) <= 1;
  }
}
