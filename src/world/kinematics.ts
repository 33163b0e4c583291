import { RADIANS_PER_DEGREE } from "../core/geometry/angles.js";
import type { Frame } from "../core/geometry/frame.js";
import { Pose } from "../core/geometry/pose.js";
import { fromAxisAngle, IDENTITY, multiply } from "../core/geometry/quaternion.js";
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

/** What follows from the order of a model's links. */
interface Chain {
  /** Each link's parent among the links, or -1 for the torso. */
  readonly parents: readonly number[];
  /** Records with every key, to copy and fill. Adding two dozen keys one by one makes V8 use a slow hash table. */
  readonly parts: Record<string, unknown>;
  readonly joints: Record<string, number>;
}

const chains = new WeakMap<RobotModel, Chain>();

export function chainOf(model: RobotModel): Chain {
  const { links } = model;
  let chain = chains.get(model);
  if (!chain) {
    chain = {
      parents: links.map(({ parent }) => links.findIndex(({ part }) => part === parent)),
      parts: Object.fromEntries([{ part: "torso" }, ...links].map(({ part }) => [part, TORSO_ITSELF])),
      joints: Object.fromEntries(links.map(({ joint }) => [joint, NaN])),
    };
    chains.set(model, chain);
  }
  return chain;
}

/** Values in the order of a model's links, by joint. `NaN` counts as 0. */
export function byJoint(model: RobotModel, values: readonly number[]): JointAngles {
  const record = { ...chainOf(model).joints };
  for (let k = 0; k < values.length; k++) record[model.links[k]!.joint] = values[k]! || 0;
  return record;
}

/** Poses in the order of a model's links, by part. */
export function byPart<F extends Frame>(model: RobotModel, torso: Pose<F>, poses: readonly Pose<F>[]): BodyPoses<F> {
  const record = { ...chainOf(model).parts };
  record.torso = torso;
  for (let k = 0; k < poses.length; k++) record[model.links[k]!.part] = poses[k];
  return record as BodyPoses<F>;
}

/**
 * The pose of a link's part, from its parent's pose and its joint's angle in degrees. The two rotations, to the hinge and
 * from it, are written out: as vectors they were a sixth of all that a match allocates.
 */
export function poseOfLink<F extends Frame>(parent: Pose<F>, link: RobotLink, angle: number): Pose<F, never> {
  const { position, orientation: p } = parent;
  const { anchor, translation } = link;
  const q = multiply(p, fromAxisAngle(link.axis, angle * RADIANS_PER_DEGREE));
  const x = translation.x + anchor.x;
  const y = translation.y + anchor.y;
  const z = translation.z + anchor.z;
  const px = 2 * (p[2] * z - p[3] * y);
  const py = 2 * (p[3] * x - p[1] * z);
  const pz = 2 * (p[1] * y - p[2] * x);
  const qx = 2 * (q[2] * anchor.z - q[3] * anchor.y);
  const qy = 2 * (q[3] * anchor.x - q[1] * anchor.z);
  const qz = 2 * (q[1] * anchor.y - q[2] * anchor.x);
  const centre = Vector3D.cartesian<F>(
    position.x + (x + p[0] * px + p[2] * pz - p[3] * py) - (anchor.x + q[0] * qx + q[2] * qz - q[3] * qy),
    position.y + (y + p[0] * py + p[3] * px - p[1] * pz) - (anchor.y + q[0] * qy + q[3] * qx - q[1] * qz),
    position.z + (z + p[0] * pz + p[1] * py - p[2] * px) - (anchor.z + q[0] * qz + q[1] * qy - q[2] * qx),
  );
  return new Pose(centre, q);
}

/** The pose of each link's part, from the angles in degrees in the same order. */
export function linkPoses<F extends Frame>(
  model: RobotModel,
  angles: readonly number[],
  torso: Pose<F>,
): Pose<F, never>[] {
  const { parents } = chainOf(model);
  const poses: Pose<F, never>[] = [];
  for (let k = 0; k < parents.length; k++) {
    const parent = parents[k]!;
    poses.push(poseOfLink(parent < 0 ? torso : poses[parent]!, model.links[k]!, angles[k]!));
  }
  return poses;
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
  const inOrder = model.links.map(({ joint }) => angles[joint] ?? 0);
  return byPart(model, torso, linkPoses(model, inOrder, torso));
}

/**
 * The whole robot's centre of mass, in metres in the frame of `body`.
 *
 * @category World model
 */
export function centreOfMass<F extends Frame>(model: RobotModel, body: BodyPoses<F>): Vector3D<F> {
  return centreOfLinks(
    model,
    body.torso,
    model.links.map(({ part }) => body[part]!),
  );
}

/** The same from poses in the order of the links. */
export function centreOfLinks<F extends Frame>(
  model: RobotModel,
  torso: Pose<F>,
  poses: readonly Pose<F>[],
): Vector3D<F> {
  let mass = model.torsoMass;
  let { x, y, z } = torso.toParent(model.torsoCentreOfMass).times(mass);
  for (let k = 0; k < poses.length; k++) {
    const link = model.links[k]!;
    const centre = poses[k]!.toParent(link.centreOfMass);
    mass += link.mass;
    x += centre.x * link.mass;
    y += centre.y * link.mass;
    z += centre.z * link.mass;
  }
  return Vector3D.cartesian<F>(x, y, z).times(1 / mass);
}
