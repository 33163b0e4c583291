import { clamp } from "../../../core/geometry/angles.js";
import { Pose } from "../../../core/geometry/pose.js";
import { normalize, type Quaternion } from "../../../core/geometry/quaternion.js";
import { Vector3D } from "../../../core/geometry/vector.js";
import { naoModel } from "../nao.js";
import type { JointAngles, RobotModel } from "../../../core/soccer/robot.js";
import { forwardKinematics } from "../../../world/kinematics.js";
import { groundClearance } from "../../../simulation/physics/soles.js";

/** A foot that is this many metres higher than the other carries nothing. */
const LIFTED = 0.02;
/** By type. They give the feet their places. */
const STRAIGHT_BODIES = ([0, 1, 2, 3, 4] as const).map((type) => forwardKinematics(naoModel(type), {}));

/**
 * The torso's pose over a robot's spot on the ground. Each foot has a fixed place there. The torso follows the legs so
 * that the lower foot stays flat in its place, or both as nearly as they can. So a robot crouches, leans and lifts a
 * leg, but never walks or falls.
 */
export function stanceOf(model: RobotModel, joints: JointAngles): Pose<"global", "torso"> {
  const straight = STRAIGHT_BODIES[model.type as number]!;
  const bent = forwardKinematics(model, joints);
  const onLeft = straight.lfoot.compose(bent.lfoot.inverse());
  const onRight = straight.rfoot.compose(bent.rfoot.inverse());
  const right = clamp(0.5 + (bent.lfoot.position.z - bent.rfoot.position.z) / (2 * LIFTED), 0, 1);

  const mix = (left: number, other: number): number => left + right * (other - left);
  const turn = onLeft.orientation.map((value, k) => mix(value, onRight.orientation[k]!));
  const torsoAt = (height: number): Pose<"global", "torso"> =>
    new Pose(
      Vector3D.cartesian(
        mix(onLeft.position.x, onRight.position.x),
        mix(onLeft.position.y, onRight.position.y),
        height,
      ),
      normalize(turn as unknown as Quaternion),
    );
  return torsoAt(-groundClearance(model, forwardKinematics(model, joints, torsoAt(0))));
}
