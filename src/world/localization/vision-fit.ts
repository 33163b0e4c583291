import { Pose } from "../../core/geometry/pose.js";
import { Vector3D } from "../../core/geometry/vector.js";
import type { ParsedLineWithFlags } from "../../perception/parsed-line.js";
import type { SeenPerceptorData } from "../../perception/seen-data.js";
import { type CameraModel, Sighting } from "../sighting.js";
import type { FieldMap, MapLine } from "./field-map.js";
import { EQUATION_SIZE, PoseMeasurement, type PosePrior, writeJacobian } from "./pose-measurement.js";
import { CAMERA_NOISE, MATCHES_PER_OUTLIER, MATCH_GATE, type PoseTolerance } from "./tuning.js";

/** The part of a `See` that does not move. */
export type FieldView = Pick<SeenPerceptorData, "fixedObjects" | "lines">;

/**
 * Compares one `See` with the map from a guessed camera pose, and sums the weighted least-squares problem for a better
 * one. Landmarks and real line ends count as points, and cut ends as somewhere on their line. A reused scratch object.
 */
export class VisionFit {
  /** What the last view says of the camera's pose. */
  readonly measurement = new PoseMeasurement();
  /** The noise to assume, as a multiple of the default. */
  noiseScale = 1;
  /** How many landmarks and lines were found on the map, and how many were not. */
  matched = 0;
  unmatched = 0;
  #constraints = 0;
  #tolerance: PoseTolerance = { metres: 0, radians: 0 };
  readonly #sighting: Sighting;
  readonly #row = new Float64Array(EQUATION_SIZE);
  readonly #slide = new Float64Array(EQUATION_SIZE);

  constructor(
    readonly map: FieldMap,
    readonly camera: CameraModel,
  ) {
    this.#sighting = new Sighting(camera);
  }

  /** The degrees of freedom of the measurement's chi-square. */
  get freedom(): number {
    return Math.max(0, this.#constraints - this.measurement.rank);
  }

  /** Whether the map explains the view: nearly every item is on it, and the best pose leaves only noise. */
  get explainsView(): boolean {
    const mayBeUnmatched = Math.floor(this.matched / MATCHES_PER_OUTLIER);
    return this.unmatched <= mayBeUnmatched && this.measurement.leavesOnlyNoise(this.freedom);
  }

  /** Sums the problem at `camera`. An item is matched only within the noise plus `tolerance`. `prior` holds the camera near where it is. */
  compare(view: FieldView, camera: Pose, tolerance: PoseTolerance, prior?: PosePrior): void {
    this.measurement.clear();
    this.matched = this.unmatched = this.#constraints = 0;
    this.#tolerance = tolerance;
    const sighting = this.#sighting;
    sighting.lookFrom(camera, 0, 0, this.noiseScale);
    for (const [name, seen] of view.fixedObjects) {
      const { x, y, z } = this.map.landmarks.get(name)!;
      sighting.place(seen);
      const isNear = (sighting.x - x) ** 2 + (sighting.y - y) ** 2 + (sighting.z - z) ** 2 <= this.#squaredGate(seen);
      if (isNear) this.#addPoint(x, y, z);
      this.#count(isNear);
    }
    for (const seen of view.lines) {
      const line = this.#match(seen);
      if (line) {
        this.#addEnd(seen.position1, seen.isRealEnd1, line);
        this.#addEnd(seen.position2, seen.isRealEnd2, line);
      }
      this.#count(line !== undefined);
    }
    this.measurement.reduce(prior);
  }

  /**
   * {@link compare}s at the noise scale `usual`, or else at as much more noise as it takes to explain the view, up to
   * the largest. Returns whether it is explained.
   */
  explain(view: FieldView, camera: Pose, tolerance: PoseTolerance, usual: number): boolean {
    const explainsAt = (noiseScale: number): boolean => {
      this.noiseScale = noiseScale;
      this.compare(view, camera, tolerance);
      return this.explainsView;
    };
    const { largestScale } = CAMERA_NOISE;
    if (explainsAt(usual)) return true;
    if (!explainsAt(largestScale)) return false;
    const shown = largestScale * Math.sqrt(this.measurement.chiSquare / this.freedom);
    return (shown > usual && shown < largestScale && explainsAt(shown)) || explainsAt(largestScale);
  }

  #count(isMatched: boolean): void {
    if (isMatched) this.matched++;
    else this.unmatched++;
  }

  #squaredGate(seen: Vector3D): number {
    const gate =
      MATCH_GATE.metres +
      this.#tolerance.metres +
      (MATCH_GATE.perMetre * this.noiseScale + this.#tolerance.radians) * seen.r;
    return gate * gate;
  }

  /** The map's line that lies nearest to both seen ends, if it is near enough. */
  #match(seen: ParsedLineWithFlags): MapLine | undefined {
    const sighting = this.#sighting;
    const gate1 = this.#squaredGate(seen.position1);
    const gate2 = this.#squaredGate(seen.position2);
    sighting.locate(seen.position1);
    const { x, y, z } = sighting;
    sighting.locate(seen.position2);
    let best: MapLine | undefined;
    let bestCost = Infinity;
    for (const line of this.map.lines) {
      const error1 = line.squaredDistance(x, y, seen.isRealEnd1) + z * z;
      if (error1 > gate1) continue;
      const error2 = line.squaredDistance(sighting.x, sighting.y, seen.isRealEnd2) + sighting.z * sighting.z;
      const cost = error1 / gate1 + error2 / gate2;
      if (error2 > gate2 || cost >= bestCost) continue;
      best = line;
      bestCost = cost;
    }
    return best;
  }

  #addEnd(seen: Vector3D, isRealEnd: boolean, line: MapLine): void {
    const sighting = this.#sighting;
    sighting.place(seen);
    let along = line.along(sighting.x, sighting.y);
    if (isRealEnd) along = along < line.length / 2 ? 0 : line.length;
    this.#addPoint(line.x + along * line.dx, line.y + along * line.dy, 0, isRealEnd ? undefined : line);
  }

  /** Says that the point last placed is at (x, y, z), or anywhere on `line` through there. */
  #addPoint(x: number, y: number, z: number, line?: MapLine): void {
    const { axes, variances, origin, x: seenX, y: seenY, z: seenZ } = this.#sighting;
    const row = this.#row;
    const slide = this.#slide;
    const armX = seenX - origin[0]!;
    const armY = seenY - origin[1]!;
    const armZ = seenZ - origin[2]!;
    let slideWeight = 0;
    if (line) slide.fill(0);
    for (let k = 0; k < 3; k++) {
      writeJacobian(row, axes, k, armX, armY, armZ);
      row[6] = row[0]! * (x - seenX) + row[1]! * (y - seenY) + row[2]! * (z - seenZ);
      const weight = 1 / variances[k]!;
      this.measurement.add(row, weight);
      if (!line) continue;
      const share = row[0]! * line.dx + row[1]! * line.dy;
      slideWeight += weight * share * share;
      for (let j = 0; j < EQUATION_SIZE; j++) slide[j]! += weight * share * row[j]!;
    }
    // The place along the line is one more unknown. Eliminating it takes one row's worth back out.
    if (line) this.measurement.add(slide, -1 / slideWeight);
    this.#constraints += line ? 2 : 3;
  }
}
