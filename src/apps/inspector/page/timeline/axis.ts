import type { Columns } from "./columns.js";

/** Frames are evenly spaced along the timeline. A place is a frame's entry in the columns. */
export class Axis {
  /** In pixels. */
  width = 0;

  constructor(private readonly columns: Columns) {}

  /** From 0 at the left to 1 at the right. */
  share(place: number): number {
    return place / Math.max(1, this.columns.times.length - 1);
  }

  x(place: number): number {
    return this.share(place) * this.width;
  }

  frame(place: number): number {
    return this.columns.first + place;
  }
}
