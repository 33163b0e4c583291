import { clamp, DEGREES_PER_RADIAN } from "../../core/geometry/angles.js";
import type { Vector3D } from "../../core/geometry/vector.js";
import type { RobotModel } from "../../core/soccer/robot.js";

/** The neck angles, in degrees, that centre a torso-frame point in the image. They may lie past the stops. */
export function neckAnglesToward(model: RobotModel, point: Vector3D<"torso">): { hj1: number; hj2: number } {
  const head = model.joints.get("hj2")!;
  const hinge = model.joints.get("hj1")!.translation.plus(head.translation).plus(head.anchor);
  const ray = (point as Vector3D).minus(hinge);
  // The camera sits above the hinge, so it has to pitch that much further down.
  const parallax = Math.asin(clamp((head.anchor.z - model.cameraOffset.z) / ray.r, -1, 1)) * DEGREES_PER_RADIAN;
  // A turn about the left axis lowers the gaze, and one about the right axis raises it.
  return { hj1: ray.phi, hj2: -head.axis[1] * (ray.theta + parallax) };
}
