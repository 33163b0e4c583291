import { Pose } from "../../../core/geometry/pose.js";
import { IDENTITY } from "../../../core/geometry/quaternion.js";
import { Vector3D } from "../../../core/geometry/vector.js";
import type { PlayerData } from "../../../perception/seen-data.js";
import { CAMERA } from "../camera.js";
import { Sighting } from "../../../world/sighting.js";
import { VISIBLE_LIMBS } from "./nao-body.js";
import type { NaoFilter } from "./nao-filter.js";
import type { Skeleton } from "./skeleton.js";
import { LIMB_CALIBRATION } from "./tuning.js";

/** The offset itself and the rounding of the distance, in metres per axis. */
const LARGEST_OFFSET = CAMERA.calibrationError + CAMERA.resolution / 2;
const CAMERA_ITSELF = new Pose(Vector3D.cartesian(0, 0, 0), IDENTITY);

/**
 * Finds the camera's calibration offset from the agent's own arms and feet, whose true places follow from its joints.
 * The field alone shows that offset only while the head turns.
 */
export class LimbCalibration {
  readonly #sighting = new Sighting(CAMERA);
  /** A limb that is often not where it should be belongs to another robot type, and is no longer used. */
  readonly #credit = { rlowerarm: 0, llowerarm: 0, rfoot: 0, lfoot: 0 };
  #readings = 0;

  calibrate({ bodyParts }: PlayerData, skeleton: Skeleton, filter: NaoFilter, noiseScale: number): void {
    const { sigma, mostUnknownBend, enoughReadings, credit } = LIMB_CALIBRATION;
    if (skeleton.unknownBend > mostUnknownBend || this.#readings > enoughReadings) return;
    this.#sighting.lookFrom(CAMERA_ITSELF, 0, 0, noiseScale);
    const largestOffset = LARGEST_OFFSET + LIMB_CALIBRATION.largestNoise * noiseScale;
    const { axes, variances } = this.#sighting;
    for (const limb of VISIBLE_LIMBS) {
      const seen = bodyParts[limb];
      if (!seen) continue;
      const offset = seen.minus(skeleton.head.toLocal(skeleton.poseOf(limb)!.position));
      const isPossible = Math.max(Math.abs(offset.x), Math.abs(offset.y), Math.abs(offset.z)) < largestOffset;
      this.#credit[limb] = Math.min(this.#credit[limb] + (isPossible ? 1 : -credit.penalty), credit.most);
      if (!isPossible || this.#credit[limb] < 0) continue;
      this.#sighting.place(seen);
      // Only the two angles: the distance is rounded to 1 cm, and a still robot repeats that error in every view.
      for (let k = 1; k < 3; k++) {
        const axis = Vector3D.cartesian<"camera">(axes[3 * k]!, axes[3 * k + 1]!, axes[3 * k + 2]!);
        filter.measureCalibration(axis, offset.dot(axis), variances[k]! + sigma ** 2);
      }
      this.#readings++;
    }
  }
}
