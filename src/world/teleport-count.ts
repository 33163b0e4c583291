import type { Pose } from "../core/geometry/pose.js";
import type { Vector3D } from "../core/geometry/vector.js";
import { CYCLE_SECONDS } from "../core/soccer/physics.js";

/** No torso gets farther by itself: so much at once, with the estimate's own steps, and so much more per second. */
const REACH = { metres: 0.15, speed: 3, degrees: 45, rate: 700 };
/** A beam that answers one percept first shows this many cycles later. */
export const BEAM_DELAY_CYCLES = 2;

/** Counts the times that the agent's robot was put somewhere, by its own beam, the referee or a trainer. */
export class TeleportCount {
  count = 0;
  #last: Pose<"team", "torso"> | undefined;
  #lastCycle = 0;
  #beamsDue: number[] = [];

  /** The torso's last known place. */
  get place(): Vector3D<"team"> | undefined {
    return this.#last?.position;
  }

  /** A beam counts even if it lands on the spot, since it stops the robot and stands it up. */
  expectBeam(cycle: number): void {
    this.#beamsDue.push(cycle + BEAM_DELAY_CYCLES);
  }

  /** The robot was put somewhere unknown. */
  restart(): void {
    this.count++;
    this.#last = undefined;
    this.#beamsDue = [];
  }

  /** Takes each cycle's pose. One that is found again is compared with the last that was known. */
  update(torso: Pose<"team", "torso"> | undefined, cycle: number, wasMoved?: boolean): void {
    const isPut = wasMoved === true || (this.#beamsDue.length > 0 && this.#beamsDue[0]! <= cycle);
    if (isPut) {
      this.#beamsDue = this.#beamsDue.filter((due) => due > cycle);
      this.#last = undefined;
    }
    if (isPut || (torso && wasMoved === undefined && this.#hasJumped(torso, cycle))) this.count++;
    if (!torso) return;
    this.#last = torso;
    this.#lastCycle = cycle;
  }

  #hasJumped(torso: Pose<"team", "torso">, cycle: number): boolean {
    const missed = Math.max(0, cycle - this.#lastCycle - 1) * CYCLE_SECONDS;
    return (
      this.#last !== undefined &&
      (torso.position.distanceTo(this.#last.position) > REACH.metres + REACH.speed * missed ||
        torso.angleTo(this.#last) > REACH.degrees + REACH.rate * missed)
    );
  }
}
