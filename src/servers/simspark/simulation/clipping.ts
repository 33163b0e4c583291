// What the camera takes in. Points are tested against a cone, but lines are cut on a flat image, which is smaller.
import { RADIANS_PER_DEGREE } from "../../../core/geometry/angles.js";
import type { Vector3D } from "../../../core/geometry/vector.js";
import type { VisibleSegment } from "../../../simulation/vision/view.js";
import { CAMERA } from "../camera.js";

type Point = Vector3D<"camera">;

const SLOPE = Math.tan(CAMERA.halfAngle * RADIANS_PER_DEGREE);

/** In the server's order: top, bottom, left, right. An edge is where `across` is `sign · SLOPE · x`. */
const IMAGE_EDGES = [
  { across: "z", along: "y", sign: 1 },
  { across: "z", along: "y", sign: -1 },
  { across: "y", along: "z", sign: 1 },
  { across: "y", along: "z", sign: -1 },
] as const;

/** Whether both angles of the point are within the cone, and it is not too near. */
export function isInView({ x, y, z }: Point): boolean {
  const levelSquared = x * x + y * y;
  return (
    Math.abs(y) <= SLOPE * x && z * z <= SLOPE * SLOPE * levelSquared && levelSquared + z * z > CAMERA.nearDistance ** 2
  );
}

/** What the server sends of a line. Like the server, it loses some lines that are in view. */
export function clipLine(start: Point, end: Point): VisibleSegment | undefined {
  const seesStart = isInView(start);
  const seesEnd = isInView(end);
  if (seesStart && seesEnd) return { position1: start, position2: end, isRealEnd1: true, isRealEnd2: true };
  if (start.x < CAMERA.nearDistance && end.x < CAMERA.nearDistance) return undefined;

  const [first, second] = edgeCrossings(beyondNearPlane(start, end), beyondNearPlane(end, start));
  if (first && second) return { position1: first, position2: second, isRealEnd1: false, isRealEnd2: false };
  if (!first || !(seesStart || seesEnd)) return undefined;
  return {
    position1: seesStart ? start : first,
    position2: seesEnd ? end : first,
    isRealEnd1: seesStart,
    isRealEnd2: seesEnd,
  };
}

/** `point`, or if it is too near, where the way from it to `other` passes the near plane. */
function beyondNearPlane(point: Point, other: Point): Point {
  const shortfall = CAMERA.nearDistance - point.x;
  return shortfall <= 0 ? point : between(point, other, shortfall / (other.x - point.x));
}

function edgeCrossings(a: Point, b: Point): Point[] {
  const crossings: Point[] = [];
  for (const { across, along, sign } of IMAGE_EDGES) {
    const outsideA = sign * a[across] - SLOPE * a.x;
    const outsideB = sign * b[across] - SLOPE * b.x;
    if (outsideA > 0 === outsideB > 0) continue;
    const crossing = between(a, b, outsideA / (outsideA - outsideB));
    if (Math.abs(crossing[along]) <= SLOPE * crossing.x) crossings.push(crossing);
  }
  return crossings;
}

function between(a: Point, b: Point, share: number): Point {
  return a.plus(b.minus(a).times(share));
}
