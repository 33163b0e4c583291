import { type Triple, Vector3D } from "../../../core/geometry/vector.js";

/** A length in metres, in the unit that reads best. */
export function length(metres: number): string {
  if (metres < 0.01) return `${(metres * 1000).toFixed(1)} mm`;
  return metres < 1 ? `${(metres * 100).toFixed(1)} cm` : `${metres.toFixed(2)} m`;
}

export const coordinates = (point: readonly number[]): string =>
  `(${point.map((v) => (Math.round(v * 100) / 100).toFixed(2)).join(", ")}) m`;
export const degrees = (angle: number, digits = 1): string => `${angle.toFixed(digits)}°`;
export const hex = (bytes: readonly number[]): string =>
  bytes.map((byte) => byte.toString(16).padStart(2, "0")).join(" ");
export const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? "" : "s"}`;
export const seconds = (time: number): string => `${time.toFixed(2)} s`;

/** The smallest of 1, 2, 5, 10, 20 ... times a power of ten that is at least `least`. */
export function roundStep(least: number): number {
  const power = 10 ** Math.floor(Math.log10(least));
  return [1, 2, 5, 10].find((factor) => factor * power >= least)! * power;
}

/** The multiples of `step` from `low` to `high`. */
export function multiples(step: number, low: number, high: number): number[] {
  const first = Math.ceil(low / step);
  return Array.from({ length: Math.floor(high / step) - first + 1 }, (_, k) => (first + k) * step);
}

/** A point of the camera frame, as the server sends it. */
export function polar(at: Triple): string {
  const { r, phi, theta } = Vector3D.from(at);
  return `${r.toFixed(2)} m, φ ${degrees(phi, 2)}, θ ${degrees(theta, 2)}`;
}

/** The most characters of a tick. */
const LONGEST_TICK = 7;

/** Any number in a tick's few characters. */
function brief(value: number): string {
  const text = String(Number(value.toPrecision(3)));
  return text.length < LONGEST_TICK ? text : value.toExponential(0);
}

/** Two ends of a range, with the digits that tell them apart. If that takes too many, the second is the difference. */
export function rangeLabels(least: number, most: number): [string, string] {
  const span = most - least;
  if (span === 0 || span > Math.max(Math.abs(least), Math.abs(most)) / 10) return [brief(least), brief(most)];
  const decimals = Math.min(20, Math.max(0, 1 - Math.floor(Math.log10(span))));
  const [low, high] = [least, most].map((value) => String(Number(value.toFixed(decimals)))) as [string, string];
  return Math.max(low.length, high.length) <= LONGEST_TICK ? [low, high] : [brief(least), `+${brief(span)}`];
}
