import { clamp } from "../../core/geometry/angles.js";
import type { BallWindow } from "./ball-watch.js";
import type { Neck } from "./neck.js";
import type { Sweep } from "./sweep.js";

/** Seconds that a look away takes on top of the way there and back, for an image at the far end. */
const TURN_SECONDS = 0.04;
/** A second by which a search is late counts as this many with a wrong ball. */
const LATE_COST = 2;

/**
 * The seconds with a wrong ball that a turn from `start` to `pan` and back adds, on average, to going straight to it.
 * The ball may be touched meanwhile. It may also be put somewhere else, and `sweep` then be late. The risk is negative
 * for a look at a stop that spares the search a way back there.
 */
export function ballRisk(ball: BallWindow, start: number, pan: number, { speed, lag }: Neck, sweep: Sweep): number {
  const edge = clamp(pan, ball.least, ball.most);
  if (edge === pan) return 0;
  // These times are in seconds from now.
  const turn = Math.abs(pan - start) / speed + TURN_SECONDS + lag;
  const back = turn + Math.abs(pan - edge) / speed + lag;
  const toEdge = Math.abs(edge - start) / speed;
  // A head that is still in the window, or has to cross it, sees the ball until it passes the edge.
  const isSeenFirst = (start - edge) * (pan - edge) <= 0;
  const seen = isSeenFirst ? toEdge : -ball.age;
  const touched = secondsWrong(ball, seen, back) - secondsWrong(ball, seen, toEdge);
  const late = sweep.lateness(edge, back, seen, pan, turn) - (isSeenFirst ? 0 : sweep.lateness(edge, toEdge, seen));
  return touched + LATE_COST * late;
}

/** While it is unseen between two times. A touch at any moment leaves it wrong for the rest: hazard · seconds² / 2. */
function secondsWrong({ hazard, touchHazard, safeSeconds }: BallWindow, from: number, to: number): number {
  return (hazard * (to - from) ** 2 + touchHazard * Math.max(0, to - Math.max(from, safeSeconds)) ** 2) / 2;
}
