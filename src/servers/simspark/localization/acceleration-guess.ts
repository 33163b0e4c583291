import type { Pose } from "../../../core/geometry/pose.js";
import { Vector3D, ZERO } from "../../../core/geometry/vector.js";
import { GRAVITY_VECTOR } from "../../../core/soccer/physics.js";
import { ACCELERATION_GUESS } from "./tuning.js";

/**
 * Guesses the torso's acceleration in the newest step, which the accelerometer reports one percept late. The feet's
 * forces give it almost exactly unless another part touches something; then no acceleration is the better guess. The
 * late readings show which of the two is doing better, and how well.
 */
export class AccelerationGuess {
  #fromForces: Vector3D<"team"> | undefined;
  #forcesVariance = ACCELERATION_GUESS.usualSigma ** 2;
  #restVariance = ACCELERATION_GUESS.usualSigma ** 2;

  /** Scores the last guesses against the reading for their step, taken at the torso's pose then. */
  score(torso: Pose<"team", "torso">, accelerometer: Vector3D<"torso">): void {
    const actual = torso.directionToParent(accelerometer).plus(GRAVITY_VECTOR);
    const blend = (variance: number, error: number): number =>
      variance + ACCELERATION_GUESS.blend * (Math.min(error, ACCELERATION_GUESS.largestError) ** 2 / 3 - variance);
    this.#restVariance = blend(this.#restVariance, actual.r);
    if (this.#fromForces) this.#forcesVariance = blend(this.#forcesVariance, actual.distanceTo(this.#fromForces));
  }

  /** The guess in m/s² and its sigma per axis, given what the forces say that the accelerometer will read. */
  next(
    torso: Pose<"team", "torso">,
    expected: Vector3D<"torso"> | undefined,
  ): { value: Vector3D<"team">; sigma: number } {
    this.#fromForces = expected && torso.directionToParent(expected).plus(GRAVITY_VECTOR);
    if (!this.#fromForces) return { value: ZERO, sigma: ACCELERATION_GUESS.usualSigma };
    const trustsForces = this.#forcesVariance < this.#restVariance;
    const sigma = Math.sqrt(ACCELERATION_GUESS.leastSigma ** 2 + Math.min(this.#forcesVariance, this.#restVariance));
    return { value: trustsForces ? this.#fromForces : ZERO, sigma };
  }
}
