import { clamp } from "../../core/geometry/angles.js";
import type { Place } from "../place.js";
import { MIRROR } from "./tuning.js";

/** A point that is known twice: through a pose that may be mirrored, and from elsewhere in the same frame. */
export interface Witness {
  readonly seen: Place;
  readonly known: Place;
  /** How far apart the two may be, in metres. */
  readonly tolerance: number;
}

/** Nameless landmarks fit a pose and its half turn about the centre spot alike. This weighs what tells the two apart. */
export class Mirror {
  /** The votes by which the pose leads its mirror image. */
  #lead = 0;

  get isSettled(): boolean {
    return Math.abs(this.#lead) >= MIRROR.decisive;
  }

  /** Whether the mirror image is the likelier. */
  get isFlipped(): boolean {
    return this.#lead < 0;
  }

  forget(): void {
    this.#lead = 0;
  }

  /** The pose is right, whatever anyone says. */
  prove(): void {
    this.#lead = Infinity;
  }

  /** A rule decides. Enough votes can still undo that. */
  settle(isFlipped: boolean): void {
    this.#lead = isFlipped ? -MIRROR.most : MIRROR.most;
  }

  /** Takes votes for the pose, or negative ones for its mirror image. */
  vote(votes: number): void {
    if (this.#lead !== Infinity) this.#lead = clamp(this.#lead + votes, -MIRROR.most, MIRROR.most);
  }

  /** One that fits neither pose has no vote, nor has one so near the centre that it could fit both. */
  hear({ seen, known, tolerance }: Witness, votes = 1): void {
    if (Math.hypot(known.x, known.y) < 2 * tolerance) return;
    const fits = (sign: number): number => +(Math.hypot(sign * seen.x - known.x, sign * seen.y - known.y) < tolerance);
    this.vote(votes * (fits(1) - fits(-1)));
  }
}
