import { DEGREES_PER_RADIAN, turnBetween } from "../../core/geometry/angles.js";
import type { FieldDimensions } from "../../servers/field.js";
import type { Place } from "../../world/place.js";
import type { PlayerEstimate } from "../../world/players/player-estimate.js";
import type { Neck } from "./neck.js";
import { checkedWeight, type LookAroundOptions } from "./options.js";
import { SECTOR_WIDTH, Sectors } from "./sectors.js";
import { chanceWrong, worthOfLook } from "./staleness.js";

/** The head as of an image, in degrees. */
export interface Head {
  /** The torso's, in the team frame. */
  readonly heading: number;
  /** When the image was taken, and once a new plan acts. */
  readonly pan: number;
  readonly start: number;
  /** How much of the horizon the image shows to each side. */
  readonly halfWidth: number;
}

/** A pan to turn round at. Going there saves `net` seconds with a wrong estimate of the average player. */
export interface Turn {
  readonly pan: number;
  readonly net: number;
}

/** A known player, who is within `spread` degrees of the bearing from the torso. */
interface Target {
  bearing: number;
  spread: number;
  /** Degrees by which its feet show before its head. */
  feetBonus: number;
  age: number;
  weight: number;
}

/** A target's spread: degrees for the sway of a walk, the sigmas of its track on top, and the most degrees in all. */
const SPREAD = { least: 6, sigmas: 1.5, most: 45 };
/** Degrees: a player is aimed at this far inside the image's edge, and a pan this near a stop has arrived. */
const MARGIN = { edge: 2, stop: 1.5 };
/** Degrees. A player that is nearer still leaves by the image's bottom edge. */
const MOST_FEET_BONUS = 25;
/** The players that are assumed to be unknown, besides those that were lost. A lost one is missed for `seconds`. */
const UNKNOWN = { players: 1, seconds: 20 };
/** Players count by their share of all, but as if there were at least so many. */
const FEWEST_PLAYERS = 6;
/** Seconds: that the head waits for an image where it turns round, and the longer of two delays whose cost is sampled. */
const DELAY = { atTurn: 0.02, long: 0.6 };

/** Weighs the players that a longer pan would show against those that would have to wait for it. */
export class PlayerWatch {
  readonly #sectors: Sectors;
  /** The first `#count` are in use. They and the gains are reused for every image. */
  readonly #targets: Target[] = [];
  #count = 0;
  /** What each step of a pan brings into view. */
  readonly #gains = new Float64Array(360 / SECTOR_WIDTH);
  #mostKnown = 0;
  /** Of the unknown players together. They are spread evenly over the pitch. */
  #unknownWeight = 0;
  #from: Place | undefined;
  #time = 0;

  constructor(
    private readonly neck: Neck,
    field: FieldDimensions,
  ) {
    this.#sectors = new Sectors(field);
  }

  /** Takes an image, from a robot at `from`. A player that a teammate has just told of is as fresh as one just seen. */
  update(
    head: Head,
    from: Place | undefined,
    players: readonly PlayerEstimate[],
    weight: NonNullable<LookAroundOptions["players"]>,
    time: number,
  ): void {
    this.#sectors.markSeen(head.heading + head.pan, head.halfWidth, time);
    this.#mostKnown = Math.max(players.length, this.#mostKnown - (time - this.#time) / UNKNOWN.seconds);
    this.#time = time;
    this.#from = from;
    const share = 1 / Math.max(this.#mostKnown, FEWEST_PLAYERS);
    const usual = typeof weight === "number" ? checkedWeight(weight, "players") : 1;
    this.#unknownWeight = share * usual * (UNKNOWN.players + this.#mostKnown - players.length);
    this.#count = 0;
    if (!from) return;
    for (const player of players) {
      const dx = player.position.x - from.x;
      const dy = player.position.y - from.y;
      const distance = Math.sqrt(dx * dx + dy * dy + 0.01);
      const sigma = (DEGREES_PER_RADIAN * player.positionSigma) / distance;
      const target = (this.#targets[this.#count++] ??= { bearing: 0, spread: 0, feetBonus: 0, age: 0, weight: 0 });
      target.bearing = turnBetween(head.heading, Math.atan2(dy, dx) * DEGREES_PER_RADIAN);
      target.spread = Math.min(SPREAD.least + SPREAD.sigmas * sigma, SPREAD.most);
      target.feetBonus = Math.min(this.neck.groundBonus / distance, MOST_FEET_BONUS);
      target.age = player.age;
      target.weight = share * (typeof weight === "number" ? usual : checkedWeight(weight(player), "players"));
    }
  }

  /** The best turn on one side, 1 for left and -1 for right, among those that gain more than their `riskOf`. */
  bestTurn(side: number, head: Head, riskOf: (pan: number) => number): Turn | undefined {
    const { reach, speed } = this.neck;
    const way = reach - side * head.pan;
    const steps = Math.ceil((way - MARGIN.stop) / SECTOR_WIDTH);
    if (steps <= 0) return undefined;
    const step = way / steps;
    const gains = this.#gainsToward(side, head, steps, step);
    const rate = this.#shareSpoilt(side, head, 0);
    const growth = (this.#shareSpoilt(side, head, DELAY.long) - rate) / DELAY.long;

    let best: Turn | undefined;
    let gain = 0;
    for (let n = 0; n < steps; n++) {
      const pan = head.pan + side * (n + 1) * step;
      const edge = head.heading + pan + side * (head.halfWidth - SECTOR_WIDTH / 2);
      const unseen = this.#time - this.#sectors.seenAt(edge);
      gain +=
        gains[n]! + this.#unknownWeight * this.#sectors.shareOfPitch(this.#from, edge) * worthOfLook(unseen, unseen);
      const delay = DELAY.atTurn + (2 * Math.max(side * (pan - head.start), 0)) / speed;
      const delayCost = delay * (rate + (growth * delay) / 2);
      if (best && gain - delayCost <= best.net) continue;
      const worth = gain - riskOf(pan);
      if (worth > 0 && (!best || worth - delayCost > best.net)) best = { pan, net: worth - delayCost };
    }
    return best;
  }

  /** What the known players add to each step of `step` degrees toward one side. Angles here grow toward that side. */
  #gainsToward(side: number, head: Head, steps: number, step: number): Float64Array {
    const gains = this.#gains.fill(0);
    const pan = side * head.pan;
    const way = steps * step;
    for (let k = 0; k < this.#count; k++) {
      const { bearing, spread, feetBonus, age, weight } = this.#targets[k]!;
      // One that is far back on the other side may show over this shoulder too.
      const ahead = side * bearing < Math.min(-90, pan - head.halfWidth) ? side * bearing + 360 : side * bearing;
      // It comes into view somewhere between these many degrees from here.
      const middle = ahead - head.halfWidth + MARGIN.edge - pan;
      const first = Math.max(middle - spread, 0);
      const last = Math.min(middle + spread, way + feetBonus + MARGIN.edge);
      if (age === 0 || last <= first) continue;
      const unseen = this.#time - this.#sectors.seenAt(head.heading + bearing);
      const perDegree = (weight * worthOfLook(age + Math.min(middle, way) / this.neck.speed, unseen)) / (2 * spread);
      for (let n = Math.floor(first / step); n < steps && n * step < last; n++)
        gains[n]! += perDegree * (Math.min((n + 1) * step, last) - Math.max(n * step, first));
      // Past the neck's reach, the stop may still show its feet.
      gains[steps - 1]! += perDegree * Math.max(0, last - Math.max(first, way));
    }
    return gains;
  }

  /** The weight of the tracks that are wrong by the time the head is back at them, if it turns round `delay` seconds late. */
  #shareSpoilt(side: number, { pan, start, halfWidth }: Head, delay: number): number {
    const { reach, speed } = this.neck;
    let share = 0;
    for (let k = 0; k < this.#count; k++) {
      const { bearing, spread, age, weight } = this.#targets[k]!;
      const isPassed = side * (bearing - pan) < halfWidth - spread && side * bearing > -reach - halfWidth;
      if (isPassed) share += weight * chanceWrong(age + delay + (side * (start - bearing) - halfWidth) / speed);
    }
    return share;
  }
}
