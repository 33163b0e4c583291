import { RADIANS_PER_DEGREE } from "../../core/geometry/angles.js";
import type { Pose } from "../../core/geometry/pose.js";
import { conjugate, rotate } from "../../core/geometry/quaternion.js";
import type { Vector3D } from "../../core/geometry/vector.js";
import { CYCLE_SECONDS } from "../../core/soccer/physics.js";
import type { PoseSource } from "../pose-source.js";
import type { TrackHistory } from "../track-history.js";
import type { BallEstimate } from "./ball-estimate.js";

/** What rounding and calibration add to a sighting's sigma, in metres. */
const LEAST_SIGMA = 0.004;
/** How fast robot and ball may drift apart unseen, in m/s. */
const DRIFT = 1;
/** The sigma once either is known to have been moved, in metres. */
const MOVED_SIGMA = 10;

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
  /** Seconds since it was last seen, or else observed as `world.ball` was. */
  readonly age: number;
}

/** Keeps the last sighting in the torso frame, turned by the gyro since. */
export class RelativeBallTracker {
  #position: Vector3D<"torso"> | undefined;
  #cyclesUnseen = Infinity;
  #hasMoved = false;
  #noiseScale = 1;
  /** The camera's largest sigma per metre of distance. */
  #sigmaPerMetre = 0;

  /** `track` is that of the ball in the team frame, after this cycle's view. */
  update(self: PoseSource, cycles: number, seen: Vector3D<"camera"> | undefined, track: TrackHistory): void {
    if (seen) {
      this.#position = self.headOnTorso.toParent(seen);
      this.#noiseScale = self.camera?.noiseScale ?? this.#noiseScale;
      const { distanceSigma, phiSigma, thetaSigma } = self.vision.camera;
      this.#sigmaPerMetre = Math.max(distanceSigma, Math.max(phiSigma, thetaSigma) * RADIANS_PER_DEGREE);
      this.#cyclesUnseen = self.vision.cyclesLate;
      this.#hasMoved = false;
    } else if (this.#position && cycles > 0) {
      this.#position = rotate(conjugate(self.torsoTurn), this.#position);
      this.#cyclesUnseen += cycles;
      const cyclesSinceMove = track.source === "referee" ? track.cyclesSinceUpdate : track.cyclesSinceLoss;
      this.#hasMoved ||= cyclesSinceMove < this.#cyclesUnseen || self.lostReason === "moved";
    }
  }

  /** The filtered ball where there is a pose and it knows the last sighting, and else that sighting itself. */
  estimate(torso: Pose<"team", "torso"> | undefined, ball: BallEstimate | undefined): RelativeBall | undefined {
    const age = this.#cyclesUnseen * CYCLE_SECONDS;
    if (torso && ball && ball.age <= age) {
      const { covariance } = ball;
      const variance = Math.max(covariance[0][0], covariance[1][1], covariance[2][2]);
      return { position: torso.toLocal(ball.position), positionSigma: Math.sqrt(variance), age: ball.age };
    }
    const position = this.#position;
    if (!position) return undefined;
    const sighting = LEAST_SIGMA + this.#noiseScale * this.#sigmaPerMetre * position.r;
    return { position, positionSigma: sighting + DRIFT * age + (this.#hasMoved ? MOVED_SIGMA : 0), age };
  }
}
