import { Pose } from "../../core/geometry/pose.js";
import { fromAxes } from "../../core/geometry/quaternion.js";
import { Vector3D } from "../../core/geometry/vector.js";
import type { NodeMatrix } from "../parsing/scene-graph-part-parser.js";

/** A node's origin in its parent's frame, in metres. */
export function positionOf(m: NodeMatrix): Vector3D<never> {
  return Vector3D.cartesian(m[12]!, m[13]!, m[14]!);
}

/** A node's pose with its axes as they are. */
export function poseOfNode(m: NodeMatrix): Pose<never, never> {
  return new Pose(positionOf(m), fromAxes([m[0]!, m[1]!, m[2]!], [m[4]!, m[5]!, m[6]!], [m[8]!, m[9]!, m[10]!]));
}
