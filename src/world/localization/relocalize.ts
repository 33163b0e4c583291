import type { Pose } from "../../core/geometry/pose.js";
import type { Vector3D } from "../../core/geometry/vector.js";
import { Sighting } from "../sighting.js";
import type { FieldMap } from "./field-map.js";
import { upDirections } from "./ground-plane.js";
import { guessPoses } from "./pose-guesses.js";
import type { PosePrior } from "./pose-measurement.js";
import { CAMERA_NOISE, FITTED, GUESSED, MATCH_GATE, ROUGH } from "./tuning.js";
import type { FieldView, VisionFit } from "./vision-fit.js";

/** Poses closer than this are the same answer. */
const SAME_POSE = { metres: 0.5, degrees: 10 };
/** A real view has at most 21 lines. More are junk, and would only make the search slow. */
const MOST_LINES = 64;
/** A hint that is worse than this many radians is no start for a fit. */
const WORST_HINT = 0.2;
/** A view that shows the tilt to this many radians needs no hint. */
const WELL_SEEN_TILT = 0.05;
/** What lies `margin` metres inside the view and is not seen costs a pose 1 for a line, and more for a landmark. */
const UNSEEN = { margin: 0.2, landmarkCost: 2, decisiveCost: 2 };

/** Which way is up in the camera frame, and its sigma in radians. */
export interface UpHint {
  readonly direction: Vector3D;
  readonly sigma: number;
}

/** A camera pose that explains a view. */
export interface PoseCandidate {
  readonly camera: Pose<"team", "camera">;
  /** In radians, if the tilt comes from the hint and not from the view. */
  readonly tiltSigma?: number;
}

/**
 * Every camera pose that explains one `See`, with no prior. Lines alone always give at least two, because the field
 * is symmetric. An empty list means that the view contradicts the map, and `undefined` that it holds too little.
 * `hint` helps where the view shows the ground's tilt badly or not at all, as when all of its points lie in one row.
 */
export function relocalize(view: FieldView, fit: VisionFit, hint: UpHint | undefined): PoseCandidate[] | undefined {
  if (view.lines.length > MOST_LINES) return [];
  const found: PoseCandidate[] = [];
  const isNew = (pose: Pose): boolean => !found.some(({ camera }) => isNear(camera, pose, SAME_POSE));
  let hasEnough = false;
  const tryUp = (up: Vector3D, tiltSigma?: number): void => {
    const guesses = guessPoses(view, fit.map, up);
    // Distant landmarks alone leave the height so open that their best pose can lie under the ground.
    hasEnough ||= guesses !== undefined && tiltSigma === undefined && view.lines.length > 0;
    for (const guess of guesses ?? []) {
      const camera = isNew(guess) ? refine(guess, view, fit, { tilt: tiltSigma }) : undefined;
      if (camera && isNew(camera)) found.push({ camera, tiltSigma });
    }
  };
  const seen = upDirections(view, fit.map, fit.noiseScale);
  const tryHint = (): void => {
    if (hint && hint.sigma < WORST_HINT) tryUp(hint.direction, hint.sigma);
  };
  const prefersHint = hint !== undefined && (seen?.sigma ?? Infinity) > Math.max(hint.sigma, WELL_SEEN_TILT);
  if (prefersHint) tryHint();
  if (found.length === 0) for (const up of seen?.directions ?? []) tryUp(up);
  if (found.length === 0 && !prefersHint) tryHint();
  if (found.length === 0) return hasEnough || hasMisplacedLandmarks(view, fit.map) ? [] : undefined;
  return found.length > 1 && view.fixedObjects.size > 0 ? withFewestUnseen(found, view, fit) : found;
}

/** The pose near `guess` that explains the view, if there is one. `prior` damps each Gauss-Newton step. */
export function refine(
  guess: Pose,
  view: FieldView,
  fit: VisionFit,
  prior: PosePrior,
  first = GUESSED,
): Pose<"team", "camera"> | undefined {
  let pose = guess as Pose<"team", "camera">;
  for (const tolerance of [first, ROUGH, ROUGH]) {
    fit.compare(view, pose, tolerance, prior);
    if (fit.unmatched > fit.matched) return undefined;
    pose = fit.measurement.improve(pose);
  }
  fit.compare(view, pose, FITTED, prior);
  // The camera cannot be under the ground, but the mirror image of a view of lines fits as well as the view.
  return fit.explainsView && pose.position.z > 0 ? pose : undefined;
}

/** Whether two landmarks are seen at another distance from each other than the map has, which no pose can mend. */
function hasMisplacedLandmarks({ fixedObjects }: FieldView, map: FieldMap): boolean {
  const landmarks = [...fixedObjects].map(([name, seen]) => ({ seen, at: map.landmarks.get(name)! }));
  return landmarks.some((a) =>
    landmarks.some(
      (b) =>
        Math.abs(a.seen.distanceTo(b.seen) - a.at.distanceTo(b.at)) >
        MATCH_GATE.metres + MATCH_GATE.perMetre * CAMERA_NOISE.largestScale * Math.hypot(a.seen.r, b.seen.r),
    ),
  );
}

/** A goal post and its line look alike from both sides. What else would then be in view tells the two apart. */
function withFewestUnseen(candidates: PoseCandidate[], view: FieldView, fit: VisionFit): PoseCandidate[] {
  const { map } = fit;
  const camera = new Sighting(fit.camera);
  const unseen = candidates.map((candidate) => {
    camera.lookFrom(candidate.camera);
    const landmarks = [...map.landmarks].filter(
      ([name, { x, y, z }]) => !view.fixedObjects.has(name) && camera.mustSee(x, y, z, UNSEEN.margin),
    );
    const lines = map.lines.filter(({ x, y, dx, dy, length }) =>
      camera.mustSee(x + (dx * length) / 2, y + (dy * length) / 2, 0, UNSEEN.margin),
    );
    // The server leaves out a line now and then, but never a landmark.
    return UNSEEN.landmarkCost * landmarks.length + Math.max(0, lines.length - view.lines.length);
  });
  return candidates.filter((_, k) => unseen[k]! < Math.min(...unseen) + UNSEEN.decisiveCost);
}

/** Whether two poses differ by less than that. */
export function isNear(a: Pose, b: Pose, { metres, degrees }: { metres: number; degrees: number }): boolean {
  return a.position.distanceTo(b.position) < metres && a.angleTo(b) < degrees;
}
