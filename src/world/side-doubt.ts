import type { Phase } from "../core/soccer/play-mode.js";
import type { Place } from "./place.js";
import { groundDistance } from "./play-rules.js";
import type { Rules } from "./rules.js";

/** The first percepts of a pause still show the players where they were. */
const MESSAGES_TO_CLEAR_HALF = 3;
/** A robot that was put on a place is found within this many metres of it. */
const LANDING = 0.4;

/** A pause at which the score did not tell if the teams swapped sides. Places are in the team frame from before it. */
export class SideDoubt {
  /** The target of the latest beam since. */
  beam: Place | undefined;
  messages = 1;

  /** @param before - Where the agent was when the pause began. */
  constructor(
    private readonly swap: NonNullable<Rules["sideSwap"]>,
    private readonly isHalfTime: boolean,
    private readonly before: Place | undefined,
  ) {}

  /** Whether they did, by where a landmark shows the agent to be. `undefined` if that does not tell. */
  judge(place: Place, phase: Phase | undefined, mayStandAnywhere: boolean): boolean | undefined {
    const { beam, before, swap } = this;
    if (this.messages < MESSAGES_TO_CLEAR_HALF) return undefined;
    // The server reads a beam in the frame of the side that the team has now.
    if (beam && Math.hypot(beam.x, beam.y) > LANDING) {
      if (groundDistance(place, beam) < LANDING) return false;
      if (groundDistance(place, { x: -beam.x, y: -beam.y }) < LANDING) return true;
    }
    // The referee keeps every player in its own half, or after the whistle in the centre circle.
    const isInCircle = Math.hypot(place.x, place.y) < swap.ringRadius;
    if (mayStandAnywhere || (isInCircle && phase !== "beforeKickOff")) return undefined;
    if (place.x <= 0 || this.isHalfTime) return place.x > 0;
    // In what may be a trainer's pause, only the referee's own move counts.
    const isCleared = before && before.x < 0 && groundDistance(place, { x: swap.clearedTo, y: before.y }) < LANDING;
    return isCleared ? true : undefined;
  }
}
