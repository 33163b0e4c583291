import type { Pose } from "../../geometry/pose.js";
import { conjugate, rotate } from "../../geometry/quaternion.js";
import type { Vector3D } from "../../geometry/vector.js";
import { CYCLE_SECONDS } from "../../soccer/physics.js";
import type { PoseSource } from "../pose-source.js";
import type { BallEstimate } from "./ball-estimate.js";

/** One sighting's error, in metres and per metre of distance. */
const SIGHTING_SIGMA = { metres: 0.004, perMetre: 0.0026 };
/** How fast robot and ball may drift apart unseen, in m/s. */
const DRIFT = 1;

/**
 * The ball as seen from the robot. It needs no pose.
 *
 * @category World model
 */
export interface RelativeBall {
  /** Of the centre, in metres in the torso frame. */
  readonly position: Vector3D<"torso">;
  /** The standard deviation along the worst axis, in metres. */
  readonly positionSigma: number;
  /** Seconds since it was last seen. */
  readonly age: number;
}

/** Keeps the last sighting in the torso frame, turned by the gyro since. */
export class RelativeBallTracker {
  #position: Vector3D<"torso"> | undefined;
  #cyclesUnseen = 0;

  update(self: PoseSource, cycles: number, seen: Vector3D<"camera"> | undefined): void {
    this.#cyclesUnseen = seen ? 0 : this.#cyclesUnseen + cycles;
    if (seen) this.#position = self.headOnTorso.toParent(seen);
    else if (this.#position && cycles > 0) this.#position = rotate(conjugate(self.torsoTurn), this.#position);
  }

  /** The filtered ball where there is a pose and it knows the last sighting, and else that sighting itself. */
  estimate(torso: Pose<"team", "torso"> | undefined, ball: BallEstimate | undefined): RelativeBall | undefined {
    const age = this.#cyclesUnseen * CYCLE_SECONDS;
    if (torso && ball && ball.age <= age) {
      const [[xx], [, yy], [, , zz]] = ball.covariance;
      return { position: torso.toLocal(ball.position), positionSigma: Math.sqrt(Math.max(xx, yy, zz)), age };
    }
    const position = this.#position;
    return (
      position && {
        position,
        positionSigma: SIGHTING_SIGMA.metres + SIGHTING_SIGMA.perMetre * position.r + DRIFT * age,
        age,
      }
    );
  }
}
