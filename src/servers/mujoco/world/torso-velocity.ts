import type { Pose } from "../../../core/geometry/pose.js";
import { type Vector3D, ZERO } from "../../../core/geometry/vector.js";
import { GRAVITY_VECTOR } from "../../../core/soccer/physics.js";

/** The share of the velocity that the accelerometer carries over. It samples a footfall only once, so it is small. */
const CARRIED = 0.2;
/** The mean velocity over four Euler steps lacks this share of their change. */
const LAG = 3 / 8;
/** A position that needs a greater change of velocity, in m/s, was teleported. */
const TELEPORT = 3;
/** Over a longer gap, in seconds, the way says little about the velocity at its end. */
const LONGEST_GAP = 0.1;
/** In m/s². A harder knock is over long before the next percept. */
const HARDEST = 60;
/** On each axis, in m/s: from the cut positions alone, and until there are two. */
const SIGMA = { least: 0.02, unknown: 0.5 };

/** The torso's velocity in the global frame: a complementary filter of the sent positions and the accelerometer. */
export class TorsoVelocity {
  /** m/s. */
  value: Vector3D<"global"> = ZERO;
  sigma = SIGMA.unknown;
  #position: Vector3D<"global"> | undefined;
  #acceleration: Vector3D<"global"> = ZERO;

  /** Takes a pose that comes `seconds` after the last. */
  update(torso: Pose<"global", "torso">, accelerometer: Vector3D<"torso"> | undefined, seconds: number): void {
    const isFelt = accelerometer !== undefined && accelerometer.r < HARDEST;
    const acceleration = isFelt ? torso.directionToParent(accelerometer).plus(GRAVITY_VECTOR) : ZERO;
    const mean = this.#position && torso.position.minus(this.#position).times(1 / seconds);
    if (mean && seconds <= LONGEST_GAP && mean.distanceTo(this.value) < TELEPORT) {
      const change = acceleration.plus(this.#acceleration).times(seconds / 2);
      const measured = mean.plus(change.times(LAG));
      const carried = this.sigma < SIGMA.unknown ? CARRIED : 0;
      this.value = measured.plus(this.value.plus(change).minus(measured).times(carried));
      // When the acceleration changed within the gap is unknown.
      this.sigma = SIGMA.least + (acceleration.distanceTo(this.#acceleration) * seconds) / 6;
    } else {
      this.value = ZERO;
      this.sigma = SIGMA.unknown;
    }
    this.#position = torso.position;
    this.#acceleration = acceleration;
  }
}
