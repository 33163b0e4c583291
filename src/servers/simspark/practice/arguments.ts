import { clamp } from "../../../core/geometry/angles.js";
import { Vector3D } from "../../../core/geometry/vector.js";
import type { SArray } from "../../../core/wire/s-array.js";
import { FARTHEST } from "../../../simulation/vision/schemas.js";

/** A command's number. Like the server, it reads junk as 0; unlike it, it keeps the value finite and bounded. */
export function numberAt(list: SArray, position: number): number {
  return clamp(list.number(position) || 0, -FARTHEST, FARTHEST);
}

/** The first three numbers of a list such as `(pos x y z)`, if it has them. */
export function vectorOf(list: SArray | undefined): Vector3D<"global"> | undefined {
  if (!list || list.length < 3) return undefined;
  return Vector3D.cartesian(numberAt(list, 1), numberAt(list, 2), numberAt(list, 3));
}
