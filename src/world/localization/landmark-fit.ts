import type { Pose } from "../../core/geometry/pose.js";
import { Vector3D } from "../../core/geometry/vector.js";
import { type CameraModel, Sighting } from "../sighting.js";
import { EQUATION_SIZE, PoseMeasurement, type PosePrior, writeJacobian } from "./pose-measurement.js";
import { LANDMARK_MATCH, type PoseTolerance } from "./tuning.js";

/** A point of the map. Landmarks that look alike share a `label`. */
export interface Landmark {
  readonly label: string;
  readonly at: Vector3D;
}

/** A seen landmark. */
export interface Mark {
  readonly label: string;
  readonly seen: Vector3D<"camera">;
}

/**
 * Matches a view's landmarks with the map from a guessed camera pose, and sums the weighted least-squares problem for a
 * better one. A reused scratch object.
 */
export class LandmarkFit {
  /** What the last view says of the camera's pose. */
  readonly measurement = new PoseMeasurement();
  /** How many of its marks were found on the map, and how many of those had another's label. */
  matched = 0;
  mislabelled = 0;
  readonly sighting: Sighting;
  readonly #row = new Float64Array(EQUATION_SIZE);
  readonly #byLabel: ReadonlyMap<string, readonly Landmark[]>;

  /**
   * @param isNamed - Whether labels tell the ends of the pitch apart, and are never wrong.
   * @param mapSigma - How far the map may be off, in metres.
   */
  constructor(
    readonly landmarks: readonly Landmark[],
    camera: CameraModel,
    readonly isNamed: boolean,
    private readonly mapSigma = 0,
  ) {
    this.sighting = new Sighting(camera);
    this.#byLabel = new Map(landmarks.map(({ label }) => [label, landmarks.filter((other) => other.label === label)]));
  }

  /** Whether the best pose leaves only noise in the marks that were matched. */
  get isConsistent(): boolean {
    return this.measurement.leavesOnlyNoise(Math.max(0, 3 * this.matched - this.measurement.rank));
  }

  /** The landmarks that have this label. */
  labelled(label: string): readonly Landmark[] {
    return this.#byLabel.get(label) ?? [];
  }

  /** Sums the problem at `camera`, which is good to these sigmas. `prior` holds it near where it is. */
  compare(marks: readonly Mark[], camera: Pose, sigma: PoseTolerance, prior?: PosePrior): void {
    this.measurement.clear();
    this.matched = this.mislabelled = 0;
    this.sighting.lookFrom(camera, this.mapSigma ** 2);
    for (const mark of marks) {
      const landmark = this.#match(mark, sigma);
      if (!landmark) continue;
      this.matched++;
      if (landmark.label !== mark.label) this.mislabelled++;
      this.#add(mark.seen.r, landmark.at, camera);
    }
    this.measurement.reduce(prior);
  }

  /** A mark with a wrong label is still where its landmark is, so the label only weighs in the choice. */
  #match({ label, seen }: Mark, { metres, radians }: PoseTolerance): Landmark | undefined {
    const { sighting } = this;
    sighting.place(seen);
    const { x, y, z, variances } = sighting;
    const variance = Math.max(variances[0]!, variances[2]!) + metres ** 2 + (radians * seen.r) ** 2;
    let best: Landmark | undefined;
    let least = Infinity;
    for (const landmark of this.isNamed ? this.labelled(label) : this.landmarks) {
      const { at } = landmark;
      const error = ((at.x - x) ** 2 + (at.y - y) ** 2 + (at.z - z) ** 2) / variance;
      if (!(error < LANDMARK_MATCH.gate)) continue;
      const cost = landmark.label === label ? error : error + LANDMARK_MATCH.wrongLabel;
      if (cost >= least) continue;
      best = landmark;
      least = cost;
    }
    return best;
  }

  /**
   * Says that the mark last placed, `distance` metres away, is the landmark `at`. Axes and weights are those of the map's
   * point: taken from the seen one, they would share its noise, and pull the pose towards it by millimetres.
   */
  #add(distance: number, at: Vector3D, camera: Pose): void {
    const { sighting } = this;
    const { axes, variances, origin } = sighting;
    const row = this.#row;
    const seenX = sighting.x - origin[0]!;
    const seenY = sighting.y - origin[1]!;
    const seenZ = sighting.z - origin[2]!;
    const armX = at.x - origin[0]!;
    const armY = at.y - origin[1]!;
    const armZ = at.z - origin[2]!;
    const farther = Math.sqrt(armX ** 2 + armY ** 2 + armZ ** 2) - Math.sqrt(seenX ** 2 + seenY ** 2 + seenZ ** 2);
    sighting.aim(camera.directionToLocal(Vector3D.cartesian(armX, armY, armZ)));
    for (let k = 0; k < 3; k++) {
      writeJacobian(row, axes, k, armX, armY, armZ);
      row[6] = k === 0 ? farther : -(row[0]! * seenX + row[1]! * seenY + row[2]! * seenZ) * (1 + farther / distance);
      this.measurement.add(row, 1 / variances[k]!);
    }
  }
}
