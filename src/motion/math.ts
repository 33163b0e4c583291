import { clamp } from "../core/geometry/angles.js";

/** `from`, moved toward `to` by at most `step`. */
export function approach(from: number, to: number, step: number): number {
  return from + clamp(to - from, -step, step);
}

/** The length of (x, y). `Math.hypot` takes ten times as long. */
export function length(x: number, y: number): number {
  return Math.sqrt(x * x + y * y);
}

/** On the ground, in metres. */
export interface Point {
  readonly x: number;
  readonly y: number;
}

export function distanceBetween(a: Point, b: Point): number {
  return length(a.x - b.x, a.y - b.y);
}
