import { Pose } from "../../core/geometry/pose.js";
import { fromAxisAngle, multiply } from "../../core/geometry/quaternion.js";
import type { Vector3D } from "../../core/geometry/vector.js";
import { toTeamFrame } from "../../core/soccer/side.js";
import type { LandmarkFit, Mark } from "./landmark-fit.js";
import { isNear } from "./relocalize.js";
import { SEARCH } from "./tuning.js";

/** A camera pose that explains a view. */
export interface Found {
  readonly camera: Pose<"team", "camera">;
  /** How far it leads the next best that is not its mirror image: about the number of landmarks that only it explains. */
  readonly lead: number;
}

/** A seen landmark from the camera's place, with z up. */
interface LevelMark {
  readonly label: string;
  readonly at: Vector3D;
  /** How far off it may be along the ground, in metres. */
  readonly error: number;
}

/** The same pose on the other half of the pitch. */
export function halfTurn<P extends Pose>(pose: P): P {
  return toTeamFrame(pose as Pose as Pose<"global">, "right") as Pose as P;
}

/**
 * The camera pose that best explains a view of landmarks, with no prior but the tilt of `rough`, which is good to
 * `tiltSigma` radians. Pairs of marks are laid on every pair of the map that has their labels and their distance, and
 * the other marks vote. Where labels repeat, the pose's mirror image fits as well. `undefined` if no pose fits.
 */
export function searchPose(
  marks: readonly Mark[],
  fit: LandmarkFit,
  rough: Pose,
  tiltSigma: number,
): Found | undefined {
  if (marks.length < (fit.isNamed ? 2 : SEARCH.leastMarks) || marks.length > SEARCH.mostMarks) return undefined;
  const level = marks.map(({ label, seen }) => ({
    label,
    at: rough.directionToParent(seen),
    error: SEARCH.error.metres + SEARCH.error.perMetre * seen.r,
  }));
  level.sort((a, b) => a.error - b.error);
  const guesses = guessPoses(level, fit, rough);
  const found: { camera: Pose<"team", "camera">; score: number }[] = [];
  const isNew = (pose: Pose): boolean =>
    !found.some(({ camera }) => isNear(camera, pose, SEARCH.same) || isNear(halfTurn(camera), pose, SEARCH.same));
  for (const guess of guesses.slice(0, SEARCH.mostRefined)) {
    const camera = isNew(guess) ? refine(marks, fit, guess, tiltSigma) : undefined;
    if (camera && isNew(camera)) found.push({ camera, score: scoreOf(marks, fit) });
  }
  const [best, second] = found.sort((a, b) => b.score - a.score);
  return best && best.score > 0
    ? { camera: best.camera, lead: best.score - Math.max(0, second?.score ?? 0) }
    : undefined;
}

/** Those that put most marks on a landmark, best first. */
function guessPoses(level: readonly LevelMark[], fit: LandmarkFit, rough: Pose): Pose[] {
  const guesses: { pose: Pose; votes: number }[] = [];
  const half = level.length >> 1;
  // No two pairs share a mark, where there are enough, so that one false mark spoils only one.
  for (let k = 0; k < Math.min(SEARCH.pairs, level.length - 1); k++) {
    const [a, b] = [level[k]!, level[Math.min(k + half, level.length - 1)]!];
    const seen = b.at.minus(a.at);
    for (const from of fit.labelled(a.label)) {
      for (const to of fit.labelled(b.label)) {
        const span = to.at.minus(from.at);
        if (from === to || Math.abs(span.r - seen.r) > a.error + b.error) continue;
        const radians = Math.atan2(span.y, span.x) - Math.atan2(seen.y, seen.x);
        const turn = new Pose(from.at, fromAxisAngle([0, 0, 1], radians));
        const shift = new Pose(turn.toParent(a.at.times(-1)), turn.orientation);
        const swing = (a.error + b.error) / seen.r;
        let votes = 0;
        for (const mark of level) {
          const { x, y } = shift.toParent(mark.at);
          const reach = mark.error + Math.min(swing, SEARCH.mostSwing) * mark.at.distanceTo(a.at);
          if (fit.labelled(mark.label).some(({ at }) => (at.x - x) ** 2 + (at.y - y) ** 2 < reach ** 2)) votes++;
        }
        if (2 * votes > level.length)
          guesses.push({ pose: new Pose(shift.position, multiply(turn.orientation, rough.orientation)), votes });
      }
    }
  }
  return guesses.sort((a, b) => b.votes - a.votes).map(({ pose }) => pose);
}

/** Gauss-Newton steps with ever narrower gates. `fit` is left at the result. */
function refine(
  marks: readonly Mark[],
  fit: LandmarkFit,
  guess: Pose,
  tilt: number,
): Pose<"team", "camera"> | undefined {
  let camera = guess as Pose<"team", "camera">;
  for (const [k, sigma] of SEARCH.sigmas.entries()) {
    // Names need no gate, and so find the pose from any tilt.
    const radians = fit.isNamed ? Infinity : k === 0 ? Math.max(sigma.radians, tilt / 2) : sigma.radians;
    fit.compare(marks, camera, { ...sigma, radians }, { tilt });
    camera = fit.measurement.improve(camera);
  }
  fit.compare(marks, camera, SEARCH.sigmas.at(-1)!, { tilt });
  const { z } = camera.position;
  return fit.isConsistent && z > SEARCH.height.least && z < SEARCH.height.most ? camera : undefined;
}

/** A match counts for a pose. A mark on no landmark, a wrong label and a landmark that should be in view count against it. */
function scoreOf(marks: readonly Mark[], { matched, mislabelled, landmarks, sighting }: LandmarkFit): number {
  const inView = landmarks.filter(({ at }) => sighting.mustSee(at.x, at.y, at.z, SEARCH.viewMargin)).length;
  return 2 * matched - marks.length - mislabelled - SEARCH.unseenCost * Math.max(0, inView - matched);
}
