// Readers for the innermost lists, `(tag value ...)`. Each gives nothing unless the list is whole and well formed.
import type { Frame } from "../core/geometry/frame.js";
import { Vector3D } from "../core/geometry/vector.js";
import type { SArray } from "../core/wire/s-array.js";

/**
 * No real sensor gets near these. Past them a value is junk, so no later code has to survive one: seconds, a joint's
 * degrees, and any other number.
 */
export const LARGEST = { time: 1e9, angle: 720, value: 1e6 } as const;

/** `value`, or `NaN` if its size is over `largest`. */
export function bounded(value: number, largest: number = LARGEST.value): number {
  return Math.abs(value) <= largest ? value : NaN;
}

/** The number of `(tag 1.5)`, or `NaN`. */
export function numberOf(list: SArray | undefined, largest?: number): number {
  return list?.hasValues(1) ? bounded(list.index.number(list.index.later(list.token, 1)), largest) : NaN;
}

/** The whole, non-negative number of `(tag 3)`, or `NaN`. */
export function countOf(list: SArray | undefined): number {
  const value = numberOf(list);
  return Number.isInteger(value) && value >= 0 ? value : NaN;
}

/** The word of `(tag word)`, or the empty string. */
export function wordOf(list: SArray | undefined): string {
  if (!list?.hasValues(1)) return "";
  const word = list.index.later(list.token, 1);
  return list.index.isList(word) ? "" : list.index.word(word);
}

/** Whether a name from the wire can be an object's key. */
export function isUsableName(name: string): boolean {
  return name !== "" && name !== "__proto__";
}

/** Makes a vector with x forward, y left, z up of three numbers in a server's own axes. */
export type BodyAxes = (first: number, second: number, third: number) => Vector3D<never>;

/** For numbers that need no conversion. */
export const SAME_AXES: BodyAxes = (x, y, z) => Vector3D.cartesian(x, y, z);

/** The vector of `(tag x y z)`. */
export function vectorOf<F extends Frame>(list: SArray | undefined, axes = SAME_AXES): Vector3D<F> | undefined {
  if (!list?.hasValues(3)) return undefined;
  const { index, token } = list;
  const x = index.number(index.later(token, 1));
  const y = index.number(index.later(token, 2));
  const z = index.number(index.later(token, 3));
  return Number.isNaN(bounded(x) + bounded(y) + bounded(z)) ? undefined : axes(x, y, z);
}
