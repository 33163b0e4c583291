import { CYCLE_SECONDS } from "../../core/soccer/physics.js";
import { PLAYER_TUNING } from "../tuning.js";

/** The transition F = [1, travel; 0, decay] and the process noise Q = [position, cross; cross, velocity] of one axis. */
export interface Transition {
  readonly decay: number;
  readonly travel: number;
  readonly position: number;
  readonly cross: number;
  readonly velocity: number;
}

/** A velocity that decays and is pushed at random, over any number of cycles, so that no track has to be stepped. */
export class PlayerMotion {
  readonly #transitions: Transition[] = [{ decay: 1, travel: 0, position: 0, cross: 0, velocity: 0 }];

  /** @param speedChangeSigma - Of the push in one cycle, in m/s. */
  constructor(private readonly speedChangeSigma: number) {}

  /** Up to the cycles for which a track is remembered. */
  over(cycles: number): Transition {
    const transitions = this.#transitions;
    while (transitions.length <= cycles) transitions.push(this.#oneMore(transitions.at(-1)!));
    return transitions[cycles]!;
  }

  #oneMore({ decay, travel, position, cross, velocity }: Transition): Transition {
    const kept = PLAYER_TUNING.velocityDecay;
    const step = kept * CYCLE_SECONDS;
    const pushed = velocity + this.speedChangeSigma ** 2;
    return {
      decay: kept * decay,
      travel: travel + step * decay,
      position: position + step * (2 * cross + step * pushed),
      cross: kept * (cross + step * pushed),
      velocity: kept * kept * pushed,
    };
  }
}
