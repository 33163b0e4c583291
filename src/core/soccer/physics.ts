import { Vector3D } from "../geometry/vector.js";

/**
 * Seconds of simulated time between two percepts.
 *
 * @category Field and robots
 */
export const CYCLE_SECONDS = 0.02;

/** m/s², along -z. */
export const GRAVITY = 9.81;
/** The same as a vector, in the team or global frame. */
export const GRAVITY_VECTOR = Vector3D.cartesian(0, 0, -GRAVITY);

/**
 * The whole cycles between two clock readings. The server's clocks are float32 sums, so their step changes as they grow:
 * it can print as 0.01 or 0.03, is 0.03125 from 262,144 s on, and is 0 from 524,288 s on. Then any reading is the next.
 */
export function cyclesBetween(earlier: number, later: number): number {
  const start = Math.fround(earlier);
  const step = Math.fround(start + CYCLE_SECONDS) - start;
  const seconds = Math.round((later - earlier) * 100) / 100;
  if (step === 0 && seconds === 0) return 1;
  // A reading halfway between two counts, such as 0.03, is the smaller.
  const cycles = Math.round(Math.abs(seconds) / (step || CYCLE_SECONDS) - 0.01);
  return seconds < 0 ? 0 - cycles : Math.max(Math.sign(seconds), cycles);
}
