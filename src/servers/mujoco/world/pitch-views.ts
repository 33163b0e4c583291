import type { Pose } from "../../../core/geometry/pose.js";
import { Vector3D } from "../../../core/geometry/vector.js";
import type { ParsedData } from "../../../perception/parsed-data.js";
import { LandmarkFit, type Mark } from "../../../world/localization/landmark-fit.js";
import { type Found, searchPose } from "../../../world/localization/landmark-search.js";
import { isInRange } from "../../../world/sighting.js";
import type { VisionModel } from "../../../world/vision-model.js";
import type { Field } from "../../field.js";
import { cameraBySymmetry, knownPitches, PitchSurvey } from "./pitch-survey.js";
import { VIEW } from "./tuning.js";
import { EXACT_VISION, noisyVision, recognizeVision } from "./vision.js";

type Maps = Record<"named" | "rough" | "nameless", LandmarkFit> & { noisy: VisionModel };

/** The kind of vision and the pitch that the percepts have shown, and the map that follows from them. */
export class PitchViews {
  vision: VisionModel = EXACT_VISION;
  /** The landmarks of the newest percept. */
  marks: Mark[] = [];
  #data!: ParsedData;
  readonly #survey: PitchSurvey;
  readonly #maps = new Map<Field, Maps>();
  /** Whether named landmarks fit only to centimetres, as those of a measured pitch do. */
  isMapRough = false;

  constructor(field: Field) {
    this.#survey = new PitchSurvey(field);
  }

  get field(): Field {
    return this.#survey.field;
  }

  get fit(): LandmarkFit {
    return this.#fitOn(this.field);
  }

  read(data: ParsedData): void {
    this.#data = data;
    this.marks = [];
    if (!data.hasVision) return;
    const kind = recognizeVision(data) ?? (this.vision === EXACT_VISION ? "exact" : "noisy");
    this.vision = kind === "noisy" ? this.#mapsOf(this.field).noisy : EXACT_VISION;
    const add = (label: string, seen: Mark["seen"]): unknown => isInRange(seen) && this.marks.push({ label, seen });
    if (kind === "exact") data.fixedObjects.forEach((seen, name) => add(name, seen));
    else for (const { kind, position } of data.anonymousLandmarks) add(kind, position);
  }

  /** Checks the pitch against the view, from a known camera pose. */
  survey(camera: Pose): void {
    if (this.#survey.isDue(this.#data)) this.#survey.see(this.#data, camera as Pose<"global", "camera">);
  }

  /** The pose from nothing. If none fits, it tries the server's other pitches, and the one that named landmarks show. */
  search(rough: Pose, tiltSigma: number): Found | undefined {
    const searchOn = (field: Field): Found | undefined => searchPose(this.marks, this.#fitOn(field), rough, tiltSigma);
    const own = searchOn(this.field);
    if (own && 2 * own.lead > this.marks.length) return own;
    const camera = cameraBySymmetry(this.#data.fixedObjects);
    if (camera) {
      this.#survey.see(this.#data, camera);
      const wasRough = this.isMapRough;
      this.isMapRough = false;
      const exact = searchOn(this.field);
      if (exact && 2 * exact.lead > this.marks.length) return exact;
      this.isMapRough = true;
      const found = searchOn(this.field);
      if (!found) this.isMapRough = wasRough;
      return found;
    }
    for (const field of knownPitches()) {
      const found = field === this.field ? undefined : searchOn(field);
      if (!found || found.lead < VIEW.leastLead + (own?.lead ?? 0)) continue;
      this.#survey.field = field;
      return found;
    }
    return own;
  }

  #fitOn(field: Field): LandmarkFit {
    return this.#mapsOf(field)[this.vision !== EXACT_VISION ? "nameless" : this.isMapRough ? "rough" : "named"];
  }

  #mapsOf(field: Field): Maps {
    let maps = this.#maps.get(field);
    if (!maps) this.#maps.set(field, (maps = mapsOf(field)));
    return maps;
  }
}

function mapsOf(field: Field): Maps {
  const noisy = noisyVision(field);
  const named = field.landmarkNames.map((label) => ({ label, at: field.landmarks[label] }));
  const nameless = named.map(({ label, at }) => ({ label: label[0]!.toUpperCase(), at }));
  // A fork puts the areas' markers at the areas' true corners.
  const moved = named.flatMap(({ label, at: { x, y, z } }) =>
    label.endsWith("a") ? { label, at: Vector3D.cartesian(x, y / 2, z) } : [],
  );
  return {
    named: new LandmarkFit(named, EXACT_VISION.camera, true),
    rough: new LandmarkFit([...named, ...moved], EXACT_VISION.camera, true, VIEW.roughMapSigma),
    nameless: new LandmarkFit(nameless, noisy.camera, false),
    noisy,
  };
}
