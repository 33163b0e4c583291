import { RADIANS_PER_DEGREE } from "../core/geometry/angles.js";
import type { Frame } from "../core/geometry/frame.js";
import { Pose } from "../core/geometry/pose.js";
import { fromAxisAngle, IDENTITY, multiply, rotate } from "../core/geometry/quaternion.js";
import { Vector3D } from "../core/geometry/vector.js";
import type { BodyPartName, JointAngles, RobotLink, RobotModel } from "../core/soccer/robot.js";

/**
 * The pose of every body part in frame `F`: centres in metres, axes x forward, y left, z up. Only Nao type 4 has
 * toes, and only the T1 a waist.
 *
 * @category World model
 */
export type BodyPoses<F extends Frame> = {
  readonly [Part in Exclude<BodyPartName, "torso" | "head" | "waist" | "ltoe" | "rtoe">]: Pose<F, "part">;
} & {
  readonly torso: Pose<F, "torso">;
  readonly head: Pose<F, "camera">;
  readonly waist?: Pose<F, "part">;
  readonly ltoe?: Pose<F, "part">;
  readonly rtoe?: Pose<F, "part">;
};

/** The torso in its own frame. */
export const TORSO_ITSELF = new Pose<"torso", "torso">(Vector3D.cartesian(0, 0, 0), IDENTITY);

/** The pose of a link's part, from its parent's pose and its joint's angle in degrees. */
export function poseOfLink<F extends Frame>(parent: Pose<F>, link: RobotLink, angle: number): Pose<F, never> {
  const orientation = multiply(parent.orientation, fromAxisAngle(link.axis, angle * RADIANS_PER_DEGREE));
  const hinge = parent.position.plus(rotate(parent.orientation, link.translation.plus(link.anchor)));
  return new Pose(hinge.minus(rotate(orientation, link.anchor)), orientation);
}

/** The head's pose in the torso frame. A missing neck angle counts as 0. */
export function headOnTorso(model: RobotModel, angles: JointAngles): Pose<"torso", "camera"> {
  const neck = poseOfLink(TORSO_ITSELF, model.joints.get("hj1")!, angles.hj1 ?? 0);
  return poseOfLink(neck, model.joints.get("hj2")!, angles.hj2 ?? 0);
}

/**
 * Forward kinematics: where every body part is, in the frame of `torso`, or in the torso's own if that is left out.
 * Angles are in degrees, and a missing one counts as 0.
 *
 * @example
 * ```ts
 * const body = forwardKinematics(naoModel(0), { hj2: -30 }, Pose.fromHeading([0, 0, 0.385], 0));
 * body.head.position.z; // 0.539
 * ```
 * @category World model
 */
export function forwardKinematics<F extends Frame = "torso">(
  model: RobotModel,
  angles: JointAngles,
  torso: Pose<F, "torso"> = TORSO_ITSELF as Pose as Pose<F, "torso">,
): BodyPoses<F> {
  const body: Partial<Record<BodyPartName, Pose<F>>> = { torso };
  for (const link of model.links) body[link.part] = poseOfLink(body[link.parent]!, link, angles[link.joint] ?? 0);
  return body as BodyPoses<F>;
}

/**
 * The whole robot's centre of mass, in metres in the frame of `body`.
 *
 * @category World model
 */
export function centreOfMass<F extends Frame>(model: RobotModel, body: BodyPoses<F>): Vector3D<F> {
  const centreOf = (part: Pose<F>, offset: Vector3D): Vector3D<F> => part.toParent(offset);
  let mass = model.torsoMass;
  let moment = centreOf(body.torso, model.torsoCentreOfMass).times(mass);
  for (const link of model.links) {
    mass += link.mass;
    moment = moment.plus(centreOf(body[link.part]!, link.centreOfMass).times(link.mass));
  }
  return moment.times(1 / mass);
}
