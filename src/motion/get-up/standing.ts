import { UP } from "../../core/geometry/vector.js";
import type { MotionAgent } from "../skill.js";

/** The cosines of 35° for the torso and of 25° for a sole. */
const LEAST_UPRIGHTNESS = { torso: 0.82, sole: 0.9 };
/** Of the robot's standing height. A robot that sits or kneels is lower. */
const LEAST_HEIGHT_SHARE = 0.6;

/** Whether the torso is upright and well above a level foot. A `posture` of `"upright"` also holds for sitting. */
export function isStanding({ robot, world }: MotionAgent): boolean {
  const { up, parts } = world.body;
  if (!up || up.z < LEAST_UPRIGHTNESS.torso) return false;
  return [parts.lfoot, parts.rfoot].some(
    (foot) =>
      foot.directionToParent(UP).dot(up) > LEAST_UPRIGHTNESS.sole &&
      -foot.position.dot(up) > LEAST_HEIGHT_SHARE * robot.standingHeight,
  );
}
