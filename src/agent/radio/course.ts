import type { Vector3D } from "../../core/geometry/vector.js";

/** The time constant of the average, in cycles: about one step. */
const STEP_CYCLES = 12;

/**
 * A robot's velocity along the ground, averaged over its steps. A tracker's velocity follows the sway as well, which is
 * right for the next view but wrong for the seconds for which a report may have to hold.
 */
export class Course {
  /** Of the last velocity that it was given. */
  cycle = -Infinity;
  /** In m/s. */
  u = 0;
  v = 0;

  /** Without a velocity, as for a track that has just begun, it starts from rest. */
  add(cycle: number, velocity: Vector3D | undefined): void {
    const share = Math.min(1, (cycle - this.cycle) / STEP_CYCLES);
    this.u = velocity ? this.u + share * (velocity.x - this.u) : 0;
    this.v = velocity ? this.v + share * (velocity.y - this.v) : 0;
    this.cycle = cycle;
  }
}
