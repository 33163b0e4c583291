import { cosDegrees, sinDegrees } from "../../core/geometry/angles.js";
import type { FieldDimensions } from "../../servers/field.js";
import type { Place } from "../../world/place.js";

/** Degrees. */
export const SECTOR_WIDTH = 10;
const COUNT = 360 / SECTOR_WIDTH;
const COS = Float64Array.from({ length: COUNT }, (_, k) => cosDegrees(k * SECTOR_WIDTH));
const SIN = Float64Array.from({ length: COUNT }, (_, k) => sinDegrees(k * SECTOR_WIDTH));

/** Players may stand this many metres outside the lines. */
const BORDER = 1;

/** Directions are within two turns of 0. */
const sectorOf = (direction: number): number => (Math.round(direction / SECTOR_WIDTH) + 2 * COUNT) % COUNT;

/** The directions around the robot: when each was last in view, and how much pitch lies there. Degrees in the team frame. */
export class Sectors {
  readonly #seenAt = new Float64Array(COUNT).fill(-Infinity);

  constructor(private readonly field: FieldDimensions) {}

  /** An image has shown the directions within `halfWidth` of `direction`. */
  markSeen(direction: number, halfWidth: number, time: number): void {
    const last = (direction + halfWidth) / SECTOR_WIDTH;
    for (let k = Math.ceil((direction - halfWidth) / SECTOR_WIDTH); k <= last; k++)
      this.#seenAt[sectorOf(k * SECTOR_WIDTH)] = time;
  }

  seenAt(direction: number): number {
    return this.#seenAt[sectorOf(direction)]!;
  }

  /** Of the sector in this direction. From an unknown place, all have the same. */
  shareOfPitch(from: Place | undefined, direction: number): number {
    if (!from) return 1 / COUNT;
    const k = sectorOf(direction);
    const halfLength = this.field.length / 2 + BORDER;
    const halfWidth = this.field.width / 2 + BORDER;
    const toEnd = Math.max(BORDER, halfLength - (COS[k]! < 0 ? -from.x : from.x)) / Math.abs(COS[k]!);
    const toSide = Math.max(BORDER, halfWidth - (SIN[k]! < 0 ? -from.y : from.y)) / Math.abs(SIN[k]!);
    const depth = Math.min(toEnd, toSide);
    return (Math.PI * depth * depth) / COUNT / (4 * halfLength * halfWidth);
  }
}
