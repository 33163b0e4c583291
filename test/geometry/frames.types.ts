// Never run: frames.test.ts gives this file to the compiler, where an unused @ts-expect-error is an error too.
import { Pose } from "../../src/core/geometry/pose.js";
import { Vector3D } from "../../src/core/geometry/vector.js";

declare const seen: Vector3D<"camera">;
declare const spot: Vector3D<"team">;
declare const head: Pose<"team", "camera">;
declare const torso: Pose<"team", "torso">;
declare const neck: Pose<"torso", "camera">;
declare function takesTeam(point: Vector3D<"team">): void;

// Values of one frame go together.
takesTeam(spot.plus(spot).times(2));
takesTeam(head.toParent(seen));
takesTeam(torso.compose(neck).toParent(seen));
head.inverse().toParent(spot).distanceTo(seen);

// Values built without a frame fit any.
const untagged = Vector3D.cartesian(1, 2, 3);
const untaggedPose = Pose.fromHeading([0, 0, 0], 90);
takesTeam(untagged);
takesTeam(spot.minus(untagged));
takesTeam(untagged.plus(spot));
takesTeam(head.toParent(Vector3D.spherical(1, 0, 0)));
takesTeam(untaggedPose.toParent(seen));
untagged.distanceTo(seen);
torso.compose(untaggedPose);

// @ts-expect-error A camera point is no team point.
takesTeam(seen);
// @ts-expect-error Sum across frames.
seen.plus(spot);
// @ts-expect-error Difference across frames.
spot.minus(seen);
// @ts-expect-error Distance across frames.
spot.distanceTo(seen);
// @ts-expect-error Dot product across frames.
spot.dot(seen);
// @ts-expect-error Cross product across frames.
spot.cross(seen);
// @ts-expect-error The point is already in the parent frame.
head.toParent(spot);
// @ts-expect-error The point is already in the local frame.
head.toLocal(seen);
// @ts-expect-error The result is in the camera frame.
takesTeam(head.toLocal(spot));
// @ts-expect-error The neck hangs on the torso, not on the head.
head.compose(neck);
// @ts-expect-error A tagged operand tags the result.
takesTeam(untagged.plus(seen));
// @ts-expect-error Vectors are immutable.
spot.x = 1;
