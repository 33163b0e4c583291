import type { Gaze, Neck } from "./neck.js";

/** Degrees down. The first shows the ground from the feet to the horizon, and the second sees farthest to the side. */
const TILT = { onTheWay: 35, atTheStop: 5 };
/** Degrees from a stop: where the head begins to rise, and where it has arrived. */
const FROM_STOP = { rise: 40, arrived: 1.5 };
/** A head that is held up, as by the ground, turns back after this many seconds more than the way should take. */
const PATIENCE = 0.3;
/** From a pan beyond this many degrees the nearer stop comes first, or the whole search would take too long. */
const NEAR_MIDDLE = 40;

/** The search pattern: from stop to stop at full speed, over all that the neck can bring into view. */
export class Sweep {
  /** 1 toward the left stop, -1 toward the right, and 0 while no search is on. */
  #direction = 0;
  #turnBy = 0;

  constructor(private readonly neck: Neck) {}

  /** The gaze after an image that was taken at `pan`. A new search begins on the side of `hint`, a pan, if it can. */
  next(pan: number, time: number, hint: number): Gaze {
    const { reach } = this.neck;
    if (this.#direction === 0) this.#setOut((Math.abs(pan) > NEAR_MIDDLE ? pan : hint) < 0 ? -1 : 1, pan, time);
    else if (reach - this.#direction * pan < FROM_STOP.arrived || time > this.#turnBy)
      this.#setOut(-this.#direction, pan, time);
    const isNearStop = reach - this.#direction * pan < FROM_STOP.rise;
    return { pan: this.#direction * reach, tilt: isNearStop ? TILT.atTheStop : TILT.onTheWay };
  }

  end(): void {
    this.#direction = 0;
  }

  #setOut(direction: number, pan: number, time: number): void {
    this.#direction = direction;
    this.#turnBy = time + (this.neck.reach - direction * pan) / this.neck.speed + PATIENCE;
  }
}
