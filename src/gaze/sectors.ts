import { cosDegrees, DEGREES_PER_RADIAN, sinDegrees } from "../geometry/angles.js";
import type { FieldDimensions } from "../soccer/field.js";
import type { Place } from "../world/play-rules.js";
import type { PlayerEstimate } from "../world/players/player-estimate.js";
import { checkedWeight, type LookAroundOptions } from "./options.js";

/** Degrees. */
export const SECTOR_WIDTH = 10;
const COUNT = 360 / SECTOR_WIDTH;
const COS = Float64Array.from({ length: COUNT }, (_, k) => cosDegrees(k * SECTOR_WIDTH));
const SIN = Float64Array.from({ length: COUNT }, (_, k) => sinDegrees(k * SECTOR_WIDTH));

/** Seconds for which a walking player's track stays good. */
const TRACK_LIFE = 0.8;
/** What each further second adds to a look's worth, so that no direction is left out for good, and for how many. */
const OVERDUE = { perSecond: 0.25, seconds: 20 };
/** The players that are assumed to be unknown, spread evenly over the pitch. */
const UNKNOWN_PLAYERS = 2;
/** Players may stand this many metres outside the lines. */
const BORDER = 1;

/** The worth of seeing a player again after `age` seconds: 1 for a track that has just gone bad. */
function worthAt(age: number): number {
  const lives = age / TRACK_LIFE;
  return lives < 1 ? lives * lives : 1 + OVERDUE.perSecond * Math.min(age - TRACK_LIFE, OVERDUE.seconds);
}

const wrapped = (sector: number): number => ((sector % COUNT) + COUNT) % COUNT;

/** The directions around the robot, when each was last in view, and what a look there is worth. Degrees in the team frame. */
export class Sectors {
  readonly #seenAt = new Float64Array(COUNT).fill(-Infinity);
  /** Reused by every {@link appraise}. */
  readonly #worth = new Float64Array(COUNT);

  constructor(private readonly field: FieldDimensions) {}

  /** An image has shown the directions within `halfWidth` of `direction`. */
  markSeen(direction: number, halfWidth: number, time: number): void {
    const last = (direction + halfWidth) / SECTOR_WIDTH;
    for (let k = Math.ceil((direction - halfWidth) / SECTOR_WIDTH); k <= last; k++) this.#seenAt[wrapped(k)] = time;
  }

  /** Sets every sector's worth, for a robot at `from`. A player that a teammate has just told of is worth little. */
  appraise(
    from: Place | undefined,
    players: readonly PlayerEstimate[],
    weight: NonNullable<LookAroundOptions["players"]>,
    time: number,
  ): void {
    const unknown = UNKNOWN_PLAYERS * (typeof weight === "number" ? checkedWeight(weight, "players") : 1);
    for (let k = 0; k < COUNT; k++)
      this.#worth[k] = unknown * (from ? this.#shareOfPitch(from, k) : 1 / COUNT) * worthAt(time - this.#seenAt[k]!);
    if (!from) return;
    for (const player of players) {
      const { x, y } = player.position;
      const k = wrapped(Math.round((Math.atan2(y - from.y, x - from.x) * DEGREES_PER_RADIAN) / SECTOR_WIDTH));
      // A look that did not find the player counts too, or the head would keep going back.
      const age = Math.min(player.age, time - this.#seenAt[k]!);
      this.#worth[k]! += checkedWeight(typeof weight === "number" ? weight : weight(player), "players") * worthAt(age);
    }
  }

  get totalWorth(): number {
    let total = 0;
    for (let k = 0; k < COUNT; k++) total += this.#worth[k]!;
    return total;
  }

  /** Of the sector whose centre is at `sector` times {@link SECTOR_WIDTH}. */
  worthOf(sector: number): number {
    return this.#worth[wrapped(sector)]!;
  }

  #shareOfPitch({ x, y }: Place, k: number): number {
    const [halfLength, halfWidth] = [this.field.length / 2 + BORDER, this.field.width / 2 + BORDER];
    const toEnd = Math.max(BORDER, halfLength - (COS[k]! < 0 ? -x : x)) / Math.abs(COS[k]!);
    const toSide = Math.max(BORDER, halfWidth - (SIN[k]! < 0 ? -y : y)) / Math.abs(SIN[k]!);
    const depth = Math.min(toEnd, toSide);
    return (Math.PI * depth * depth) / COUNT / (4 * halfLength * halfWidth);
  }
}
