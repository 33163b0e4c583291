import { robotModel } from "../../servers/options.js";
import { Pose } from "../../core/geometry/pose.js";
import { fromAngles } from "../../core/geometry/quaternion.js";
import { Vector3D } from "../../core/geometry/vector.js";
import type { JointAngles, RobotModel } from "../../core/soccer/robot.js";
import { type BodyPoses, forwardKinematics } from "../../world/kinematics.js";
import type { SimulatedDialect } from "../../simulation/simulated-dialect.js";
import { groundClearance } from "../../simulation/physics/soles.js";
import type { Moment } from "./scene-schema.js";

/** A robot of a scene, with every part in its place. */
export interface PosedRobot {
  readonly model: RobotModel;
  readonly joints: JointAngles;
  readonly body: BodyPoses<"global">;
}

const POSTURE_PITCH = { standing: 0, "on-front": 90, "on-back": -90 } as const;

/** Puts a robot where its description says. With no height given, it rests on the ground. */
export function poseRobot(player: Moment["self"], { armsAtSides, lyingHeight }: SimulatedDialect): PosedRobot {
  const { at, heading, posture, pitch, roll } = player;
  const model = robotModel(player.robotType);
  const joints = posture === "standing" ? player.joints : { ...armsAtSides, ...player.joints };
  const orientation = fromAngles(heading, pitch + POSTURE_PITCH[posture], roll);
  const bodyAt = (height: number): BodyPoses<"global"> => {
    const position = Vector3D.cartesian<"global">(at.vector.x, at.vector.y, height);
    return forwardKinematics(model, joints, new Pose(position, orientation));
  };
  const restingHeight = (): number =>
    (posture === "standing" ? undefined : lyingHeight) ?? -groundClearance(model, bodyAt(0));
  return { model, joints, body: bodyAt(at.isFlat ? restingHeight() : at.vector.z) };
}
