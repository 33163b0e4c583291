import { BOOSTER_MODELS } from "../robots.js";
import { DEGREES_PER_RADIAN } from "../../../core/geometry/angles.js";
import { Pose } from "../../../core/geometry/pose.js";
import { IDENTITY, multiply, rotate } from "../../../core/geometry/quaternion.js";
import { type Triple, UP, Vector3D } from "../../../core/geometry/vector.js";
import type { BodyPartName } from "../../../core/soccer/robot.js";
import { type BodyPoses, byPart, linkPoses } from "../../../world/kinematics.js";
import { type Shape, SHAPES } from "./t1-figures.js";

export const T1 = BOOSTER_MODELS.T1;
/** Where the joints start in a body's `qpos` and `qvel`, after the position and quaternion or the two velocities. */
export const FIRST_ANGLE = 7;
export const FIRST_SPEED = 6;

export const SOLIDS = Object.entries(SHAPES) as [BodyPartName, Shape][];
const ANCHORS = new Map(T1.links.map(({ part, anchor }) => [part, anchor]));

export const vectorAt = (values: ArrayLike<number>, at = 0): Vector3D<never> =>
  Vector3D.cartesian(values[at]!, values[at + 1]!, values[at + 2]!);

export const poseOf = (qpos: ArrayLike<number>): Pose<"global", "torso"> =>
  new Pose(vectorAt(qpos), [qpos[3]!, qpos[4]!, qpos[5]!, qpos[6]!]);

/** The joints' part of a body's `qpos` or `qvel`, in degrees. */
export const degreesFrom = (radians: Float64Array, first: number): number[] =>
  T1.links.map((_, k) => radians[first + k]! * DEGREES_PER_RADIAN);

export function posesOf(qpos: Float64Array): BodyPoses<"global"> {
  const torso = poseOf(qpos);
  return byPart(T1, torso, linkPoses(T1, degreesFrom(qpos, FIRST_ANGLE), torso));
}

/** Where a point is that is given from a part's joint. */
export function pointOn(body: BodyPoses<"global">, part: BodyPartName, point: Triple): Vector3D<"global"> {
  const [pose, anchor] = [body[part] as Pose<"global">, ANCHORS.get(part)];
  return pose.toParent(anchor ? anchor.plus(Vector3D.from(point)) : point);
}

/** The height of the lowest point that collides. */
export function lowestPoint(body: BodyPoses<"global">): number {
  const bottoms = SOLIDS.map(([part, { type, size, pos, quat = IDENTITY }]) => {
    const [w, x, y, z] = multiply(body[part]!.orientation, quat);
    const up = rotate([w, -x, -y, -z], UP).toArray().map(Math.abs);
    const reach =
      type === "box" ? size.reduce((sum, half, k) => sum + half * up[k]!, 0) : size[0]! + (size[1] ?? 0) * up[2]!;
    return pointOn(body, part, pos).z - reach;
  });
  return Math.min(...bottoms);
}
