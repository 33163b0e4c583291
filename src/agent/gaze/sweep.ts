import type { Gaze, Neck } from "./neck.js";

/** Degrees down. The first shows the ground from the feet to the horizon, and the second sees farthest to the side. */
const TILT = { onTheWay: 35, atTheStop: 5 };
/** Degrees from a stop: where the head begins to rise, and where it has arrived. */
const FROM_STOP = { rise: 40, arrived: 1.5 };
/** A head that is held up, as by the ground, turns back after this many seconds more than the way should take. */
const PATIENCE = 0.3;
/** A ball that is put anywhere is to be found in 1.5 s. The head's travel may take this much, and images the rest. */
const SEARCH_SECONDS = 1.37;

/** The search pattern: from stop to stop at full speed, over all that the neck can bring into view. */
export class Sweep {
  /** 1 toward the left stop, -1 toward the right, and 0 while no search is on. */
  #direction = 0;
  #turnBy = 0;
  /** Of the latest image. */
  #time = 0;
  /** When an image was last taken at each stop. */
  readonly #stoppedAt = { left: -Infinity, right: -Infinity };

  constructor(private readonly neck: Neck) {}

  /** Takes every image, in a search or not. */
  notice(pan: number, time: number): void {
    this.#time = time;
    if (this.#isAtStop(Math.abs(pan))) this.#stoppedAt[pan > 0 ? "left" : "right"] = time;
  }

  /** The gaze after the latest image, which was taken at `pan`, for a ball that was last observed at this pan and time. */
  next(pan: number, ball: { lastPan: number; observedAt: number }): Gaze {
    const { reach } = this.neck;
    if (this.#direction === 0) this.#setOut(this.#firstSide(pan, ball.lastPan, ball.observedAt - this.#time), pan);
    else if (this.#isAtStop(this.#direction * pan) || this.#time > this.#turnBy) this.#setOut(-this.#direction, pan);
    const isNearStop = reach - this.#direction * pan < FROM_STOP.rise;
    return { pan: this.#direction * reach, tilt: isNearStop ? TILT.atTheStop : TILT.onTheWay };
  }

  end(): void {
    this.#direction = 0;
  }

  /**
   * The seconds by which a search from `pan` would find a moved ball too late, at worst. Times count from the latest
   * image: the search `begins`, the ball is last `observed`, and in between the head `turns` round at `turnPan`.
   */
  lateness(pan: number, begins: number, observed: number, turnPan = 0, turns = 0): number {
    const left = this.#isAtStop(turnPan) ? turns : this.#lastLook(1, observed);
    const right = this.#isAtStop(-turnPan) ? turns : this.#lastLook(-1, observed);
    return Math.min(this.#late(pan, begins - left, begins - right), this.#late(-pan, begins - right, begins - left));
  }

  /** The ball's side if there is time, and else the one that is less late. */
  #firstSide(pan: number, ballPan: number, observed: number): number {
    const lateOf = (side: number): number =>
      this.#late(side * pan, -this.#lastLook(side, observed), -this.#lastLook(-side, observed));
    const side = ballPan < 0 ? -1 : 1;
    return lateOf(side) <= lateOf(-side) ? side : -side;
  }

  /** A ball that is at a stop got there after it was observed, and after the last image there. */
  #lastLook(side: number, observed: number): number {
    return Math.max(observed, this.#stoppedAt[side > 0 ? "left" : "right"] - this.#time);
  }

  /** Of a search that goes to the positive stop first. A ball may have waited so many seconds at each already. */
  #late(pan: number, waitAtFirst: number, waitAtSecond: number): number {
    const { reach, speed } = this.neck;
    const wait = (reach - pan) / speed + Math.max(waitAtFirst, waitAtSecond + (2 * reach) / speed);
    return Math.max(wait - SEARCH_SECONDS, 0);
  }

  #isAtStop(pan: number): boolean {
    return this.neck.reach - pan < FROM_STOP.arrived;
  }

  #setOut(direction: number, pan: number): void {
    this.#direction = direction;
    this.#turnBy = this.#time + (this.neck.reach - direction * pan) / this.neck.speed + PATIENCE;
  }
}
