/** Radians in one degree. */
export const RADIANS = Math.PI / 180;
/** m/s², on both servers. */
export const GRAVITY = 9.81;

/** `value`, held within `low` and `high`. */
export function clamp(value: number, low: number, high: number): number {
  return value < low ? low : value > high ? high : value;
}

/** `from`, moved toward `to` by at most `step`. */
export function approach(from: number, to: number, step: number): number {
  return from + clamp(to - from, -step, step);
}

/** The length of (x, y). `Math.hypot` takes ten times as long. */
export function length(x: number, y: number): number {
  return Math.sqrt(x * x + y * y);
}
