import { Vector3D } from "../../core/geometry/vector.js";
import type { FieldMap } from "./field-map.js";
import type { FieldView } from "./vision-fit.js";

/** The tilt that the noise may put on a plane before the points count as one straight row, in radians. */
const WORST_TILT_ERROR = 0.15;
/** Metres of noise per metre of distance, and at no distance. */
const NOISE = { perMetre: 0.003, metres: 0.004 };

/** A seen point of known height above the ground, in metres. */
interface Support {
  readonly seen: Vector3D;
  readonly height: number;
}

/**
 * The directions in the camera frame that could be up, judged from three well-spread points of known height, and their
 * sigma in radians. There is one for each side of those points' plane. `undefined` if all points lie in one row.
 */
export function upDirections(
  view: FieldView,
  map: FieldMap,
  noiseScale: number,
): { directions: Vector3D[]; sigma: number } | undefined {
  const supports: Support[] = view.lines.flatMap((line) => [
    { seen: line.position1, height: 0 },
    { seen: line.position2, height: 0 },
  ]);
  for (const [name, seen] of view.fixedObjects) supports.push({ seen, height: map.landmarks.get(name)!.z });
  if (supports.length < 3) return undefined;

  const noise = (support: Support): number => NOISE.metres + NOISE.perMetre * noiseScale * support.seen.r;
  const a = best(supports, (point) => -point.seen.r);
  const b = best(supports, (point) => point.seen.distanceTo(a.seen) / (noise(point) + noise(a)));
  const ab = b.seen.minus(a.seen);
  const steadiness = (point: Support): number => {
    const offset = point.seen.minus(a.seen);
    const share = Math.abs(offset.dot(ab) / ab.dot(ab));
    return offset.cross(ab).r / ab.r / (noise(point) + noise(a) + share * noise(b));
  };
  const c = best(supports, steadiness);
  const sigma = 1 / steadiness(c);
  if (!(sigma < WORST_TILT_ERROR)) return undefined;

  // The two height differences fix the part of `up` that lies in the triangle's plane, and its unit length the rest.
  const ac = c.seen.minus(a.seen);
  const normal = ab.cross(ac);
  const inPlane = ac
    .cross(normal)
    .times(b.height - a.height)
    .plus(normal.cross(ab).times(c.height - a.height))
    .times(1 / normal.dot(normal));
  const outOfPlane = Math.sqrt(Math.max(0, 1 - inPlane.dot(inPlane))) / normal.r;
  // Posts and flags of one end stand in an upright plane. There the square root would only magnify the noise.
  const scales = inPlane.r > 1 - 3 * sigma ? [0, outOfPlane, -outOfPlane] : [outOfPlane, -outOfPlane];
  return { directions: scales.map((scale) => unit(inPlane.plus(normal.times(scale)))), sigma };
}

/** The camera's height in metres if `up` is up, judged from the nearest point. */
export function cameraHeight(view: FieldView, map: FieldMap, up: Vector3D): number {
  let nearest = Vector3D.cartesian<never>(Infinity, 0, 0) as Vector3D;
  let height = 0;
  const consider = (seen: Vector3D, itsHeight: number): void => {
    if (seen.r < nearest.r) [nearest, height] = [seen, itsHeight];
  };
  for (const [name, seen] of view.fixedObjects) consider(seen, map.landmarks.get(name)!.z);
  for (const line of view.lines) for (const end of [line.position1, line.position2]) consider(end, 0);
  return height - nearest.dot(up);
}

/** `v` at length 1. */
export function unit<V extends Vector3D>(v: V): V {
  return v.times(1 / v.r) as V;
}

/** The item with the highest score. The list must not be empty. */
export function best<Item>(items: readonly Item[], score: (item: Item) => number): Item {
  let winner = items[0] as Item;
  let highest = -Infinity;
  for (const item of items) {
    const value = score(item);
    if (value > highest) [winner, highest] = [item, value];
  }
  return winner;
}
