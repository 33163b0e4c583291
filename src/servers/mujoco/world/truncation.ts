import { Pose } from "../../../core/geometry/pose.js";
import { normalize, type Quaternion } from "../../../core/geometry/quaternion.js";
import { signOf } from "../../../core/geometry/rounding.js";
import { Vector3D } from "../../../core/geometry/vector.js";

/** The sent position (metres) and quaternion are cut toward zero, to this step. */
const STEP = 0.001;

/** What the cutting leaves unknown on each axis, in m² and rad². A turn is twice its quaternion's change. */
export const SENT_VARIANCE = { position: STEP ** 2 / 12, angle: (2 * STEP) ** 2 / 12 } as const;

const middle = (value: number): number => value + (signOf(value) * STEP) / 2;

/** The middle of all the positions that are sent as these numbers. */
export function untruncated({ x, y, z }: Vector3D<"global">): Vector3D<"global"> {
  return Vector3D.cartesian(middle(x), middle(y), middle(z));
}

/** The middle of all the poses that are sent as these numbers. */
export function untruncatedPose(position: Vector3D<"global">, q: Quaternion): Pose<"global", "torso"> {
  return new Pose(untruncated(position), normalize([middle(q[0]), middle(q[1]), middle(q[2]), middle(q[3])]));
}
