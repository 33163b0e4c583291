import { clamp, normalizeAngle } from "../../core/geometry/angles.js";
import type { DigitReader, DigitWriter } from "./digits.js";

/** A quantizer: the levels that a number can be sent as. */
export class Scale {
  readonly least: number;
  readonly most: number;

  private constructor(
    private readonly count: number,
    private readonly valueAt: (level: number) => number,
    private readonly levelOf: (value: number) => number,
  ) {
    this.least = valueAt(0);
    this.most = valueAt(count - 1);
  }

  /** Even steps from -`most` to `most`, with 0 among them. */
  static uniform(most: number, step: number): Scale {
    const half = Math.ceil(most / step);
    return new Scale(
      2 * half + 1,
      (level) => (level - half) * step,
      (value) => Math.round(value / step) + half,
    );
  }

  /** Steps that are even below `knee` and grow with the value above it, from `least` (0 or -`most`) to `most`. */
  static companded(count: number, least: number, most: number, knee: number): Scale {
    const start = Math.asinh(least / knee);
    const step = (Math.asinh(most / knee) - start) / (count - 1);
    const values = Float64Array.from({ length: count }, (_, level) => knee * Math.sinh(start + level * step));
    return new Scale(
      count,
      (level) => values[level]!,
      (value) => Math.round((Math.asinh(value / knee) - start) / step),
    );
  }

  /** Directions in degrees. */
  static circular(count: number): Scale {
    return new Scale(
      count,
      (level) => normalizeAngle((360 * level) / count),
      (degrees) => (Math.round((degrees * count) / 360) + count) % count,
    );
  }

  /** These rising values. It rounds up, so that an uncertainty is never understated. */
  static ceiling(values: readonly number[]): Scale {
    return new Scale(
      values.length,
      (level) => values[level]!,
      (value) => values.findLastIndex((each) => each < value) + 1,
    );
  }

  /** The variance of the rounding error near a value: a twelfth of the step squared. */
  varianceAt(value: number): number {
    const level = clamp(this.levelOf(value), 1, this.count - 1);
    return (this.valueAt(level) - this.valueAt(level - 1)) ** 2 / 12;
  }

  /** A value beyond either end is sent as that end. */
  write(writer: DigitWriter, value: number): void {
    writer.write(clamp(this.levelOf(value), 0, this.count - 1), this.count);
  }

  read(reader: DigitReader): number {
    return this.valueAt(reader.read(this.count));
  }
}
