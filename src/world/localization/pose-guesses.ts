import { Pose } from "../../core/geometry/pose.js";
import { conjugate, fromAxes, fromAxisAngle, multiply, rotate } from "../../core/geometry/quaternion.js";
import { Vector3D } from "../../core/geometry/vector.js";
import type { FieldMap, MapLine } from "./field-map.js";
import { best, cameraHeight, unit } from "./ground-plane.js";
import type { FieldView } from "./vision-fit.js";

/** Sine of the angle within which two lines count as parallel. The ring's sides differ by 18° at least. */
const PARALLEL = 0.15;
/** How far a guess may put a line's end from the painted line, in metres and per metre of distance. */
const TOLERANCE = { metres: 0.1, perMetre: 0.05 };
/** Five sigmas of the angle noise, in metres per metre of distance. */
const PIN_NOISE = 0.013;
/** A camera can sink a little into the ground, and the estimate of its height is rough. */
const LOWEST_CAMERA = -0.3;

/** A seen line in the levelled frame: the camera's place, with z up. `start` is a real end if it has one. */
interface LevelLine {
  readonly start: Vector3D;
  readonly end: Vector3D;
  readonly direction: Vector3D;
  readonly length: number;
  readonly startsAtRealEnd: boolean;
}

/** A rigid motion in the ground plane, from the levelled frame to the team frame. */
class Placement {
  readonly cos: number;
  readonly sin: number;

  constructor(
    readonly radians: number,
    readonly x = 0,
    readonly y = 0,
    /** The noise of the point that it was pinned by, in metres. */
    readonly pinError = 0,
  ) {
    this.cos = Math.cos(radians);
    this.sin = Math.sin(radians);
  }

  xOf(point: Vector3D): number {
    return this.x + this.cos * point.x - this.sin * point.y;
  }

  yOf(point: Vector3D): number {
    return this.y + this.sin * point.x + this.cos * point.y;
  }

  /** The same turn, shifted so that `point` lands on (x, y). */
  pinning(point: Vector3D, x: number, y: number): Placement {
    return new Placement(this.radians, this.x + x - this.xOf(point), this.y + y - this.yOf(point), PIN_NOISE * point.r);
  }
}

/**
 * Rough camera poses that could explain a view, given which way is up. Two landmarks give one. Otherwise the longest
 * line is tried on every painted line, and a landmark, a real end or a crossing line fixes the place along it.
 * Returns `undefined` if the view has too little for that: one landmark alone, or only parallel cut lines.
 */
export function guessPoses(view: FieldView, map: FieldMap, up: Vector3D): Pose[] | undefined {
  const side = unit(up.cross(Math.abs(up.x) < 0.9 ? Vector3D.cartesian(1, 0, 0) : Vector3D.cartesian(0, 1, 0)));
  const level = conjugate(fromAxes(side.cross(up).toArray(), side.toArray(), up.toArray()));
  const landmarks = [...view.fixedObjects].map(([name, seen]) => ({
    seen: rotate(level, seen),
    at: map.landmarks.get(name)!,
  }));
  const lines = view.lines.map(({ position1, position2, isRealEnd1, isRealEnd2 }): LevelLine => {
    const [start, end] = isRealEnd1 ? [position1, position2] : [position2, position1];
    const span = rotate(level, end.minus(start));
    return {
      start: rotate(level, start),
      end: rotate(level, end),
      direction: unit(span),
      length: span.r,
      startsAtRealEnd: isRealEnd1 || isRealEnd2,
    };
  });

  const placements = landmarks.length >= 2 ? [fromLandmarks(landmarks)] : fromLines(lines, landmarks[0], map);
  const height = cameraHeight(view, map, up);
  return placements
    ?.filter((placement) => height > LOWEST_CAMERA && fitsMostLines(placement, lines, map))
    .map(
      ({ x, y, radians }) =>
        new Pose(Vector3D.cartesian(x, y, height), multiply(fromAxisAngle([0, 0, 1], radians), level)),
    );
}

interface Landmark {
  readonly seen: Vector3D;
  readonly at: Vector3D;
}

function fromLandmarks(landmarks: readonly Landmark[]): Placement {
  const near = best(landmarks, ({ seen }) => -seen.r);
  const far = best(landmarks, ({ at }) => at.distanceTo(near.at));
  const seen = far.seen.minus(near.seen);
  const at = far.at.minus(near.at);
  return new Placement(Math.atan2(at.y, at.x) - Math.atan2(seen.y, seen.x)).pinning(near.seen, near.at.x, near.at.y);
}

function fromLines(
  lines: readonly LevelLine[],
  landmark: Landmark | undefined,
  map: FieldMap,
): Placement[] | undefined {
  if (lines.length === 0) return undefined;
  const steadiness = (line: LevelLine): number => line.length / (1 + line.start.r + line.end.r);
  const guide = best(lines, steadiness);
  const crossing = (line: LevelLine): number => Math.abs(line.direction.cross(guide.direction).z);
  const anchor = best(lines, (line) => (line.startsAtRealEnd || crossing(line) > PARALLEL ? steadiness(line) : 0));
  if (!landmark && !anchor.startsAtRealEnd && !(crossing(anchor) > PARALLEL)) return undefined;

  const placements: Placement[] = [];
  for (const painted of map.lines) {
    if (guide.length > painted.length + tolerance(guide.end)) continue;
    const radians = Math.atan2(painted.dy, painted.dx) - Math.atan2(guide.direction.y, guide.direction.x);
    for (const turn of [new Placement(radians), new Placement(radians + Math.PI)]) {
      const placed = landmark
        ? [turn.pinning(landmark.seen, landmark.at.x, landmark.at.y)]
        : slideAlong(turn.pinning(guide.start, painted.x, painted.y), painted, anchor, map);
      placements.push(...placed.filter((placement) => liesOn(placement, guide, painted)));
    }
  }
  return placements;
}

/** Slides a placement along `rail` until `anchor` meets each painted line that is parallel to it. */
function slideAlong(placement: Placement, rail: MapLine, anchor: LevelLine, map: FieldMap): Placement[] {
  const x = placement.xOf(anchor.start);
  const y = placement.yOf(anchor.start);
  const dx = (placement.xOf(anchor.end) - x) / anchor.length;
  const dy = (placement.yOf(anchor.end) - y) / anchor.length;
  const placements: Placement[] = [];
  for (const painted of map.lines) {
    if (!(Math.abs(dx * painted.dy - dy * painted.dx) < PARALLEL)) continue;
    const endAt = dx * painted.dx + dy * painted.dy > 0 ? 0 : painted.length;
    const shift = anchor.startsAtRealEnd
      ? rail.along(painted.x + endAt * painted.dx, painted.y + endAt * painted.dy) - rail.along(x, y)
      : -painted.across(x, y) / (rail.dy * painted.dx - rail.dx * painted.dy);
    const slid = placement.pinning(anchor.start, x + shift * rail.dx, y + shift * rail.dy);
    if (liesOn(slid, anchor, painted)) placements.push(slid);
  }
  return placements;
}

function tolerance(point: Vector3D): number {
  return TOLERANCE.metres + TOLERANCE.perMetre * point.r;
}

function liesOn(placement: Placement, { start, end, startsAtRealEnd }: LevelLine, painted: MapLine): boolean {
  return (
    painted.squaredDistance(placement.xOf(start), placement.yOf(start), startsAtRealEnd) <
      (tolerance(start) + placement.pinError) ** 2 &&
    painted.squaredDistance(placement.xOf(end), placement.yOf(end), false) < (tolerance(end) + placement.pinError) ** 2
  );
}

function fitsMostLines(placement: Placement, lines: readonly LevelLine[], map: FieldMap): boolean {
  let mayMiss = Math.floor(lines.length / 2);
  return lines.every((line) => map.lines.some((painted) => liesOn(placement, line, painted)) || mayMiss-- > 0);
}
