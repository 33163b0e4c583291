import type { Gaze, Neck } from "./neck.js";

/** Degrees down. The first shows the ground from the feet to the horizon, and the second sees farthest to the side. */
const TILT = { onTheWay: 35, atTheStop: 5 };
/** Degrees from a stop: where the head begins to rise, and where it has arrived. */
const FROM_STOP = { rise: 40, arrived: 1.5 };
/** A head that is held up, as by the ground, turns back after this many seconds more than the way should take. */
const PATIENCE = 0.3;
/** Seconds. A search may begin on the ball's side if a ball on the other has then waited no longer at the first stop. */
const SLACK = 0.6;

/** The search pattern: from stop to stop at full speed, over all that the neck can bring into view. */
export class Sweep {
  /** 1 toward the left stop, -1 toward the right, and 0 while no search is on. */
  #direction = 0;
  #turnBy = 0;
  /** When an image was last taken at each stop. */
  readonly #stoppedAt = { left: -Infinity, right: -Infinity };

  constructor(private readonly neck: Neck) {}

  /** Takes every image, in a search or not. */
  notice(pan: number, time: number): void {
    if (this.neck.reach - Math.abs(pan) < FROM_STOP.arrived) this.#stoppedAt[pan > 0 ? "left" : "right"] = time;
  }

  /** The gaze after an image that was taken at `pan`, for a ball that was last observed at this pan and time. */
  next(pan: number, time: number, ball: { lastPan: number; observedAt: number }): Gaze {
    const { reach } = this.neck;
    if (this.#direction === 0) this.#setOut(this.#firstSide(pan, time, ball.lastPan, ball.observedAt), pan, time);
    else if (reach - this.#direction * pan < FROM_STOP.arrived || time > this.#turnBy)
      this.#setOut(-this.#direction, pan, time);
    const isNearStop = reach - this.#direction * pan < FROM_STOP.rise;
    return { pan: this.#direction * reach, tilt: isNearStop ? TILT.atTheStop : TILT.onTheWay };
  }

  end(): void {
    this.#direction = 0;
  }

  /** The ball's side if there is time, and else the one that lets a ball at the other stop wait less. */
  #firstSide(pan: number, time: number, ballPan: number, observedAt: number): number {
    const { reach, speed } = this.neck;
    const waitOf = (side: number): number => {
      // It got there after it was observed, and after the last look there.
      const since = Math.max(observedAt, this.#stoppedAt[side > 0 ? "right" : "left"]);
      return time - since + (reach - side * pan) / speed;
    };
    const side = ballPan < 0 ? -1 : 1;
    return waitOf(side) <= Math.max(SLACK, waitOf(-side)) ? side : -side;
  }

  #setOut(direction: number, pan: number, time: number): void {
    this.#direction = direction;
    this.#turnBy = time + (this.neck.reach - direction * pan) / this.neck.speed + PATIENCE;
  }
}
