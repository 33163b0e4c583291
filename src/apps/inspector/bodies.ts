// What the 3D view draws: each robot type's solids, made from its model, and where a robot's parts are.
import { Pose } from "../../core/geometry/pose.js";
import { fromRotationVector } from "../../core/geometry/quaternion.js";
import { roundedPose, roundedTriple } from "../../core/geometry/rounding.js";
import { type Triple, Vector3D, ZERO } from "../../core/geometry/vector.js";
import type { BodyPartName, JointAngles, RobotLink, RobotModel, Sole } from "../../core/soccer/robot.js";
import { Parser } from "../../perception/parser.js";
import type { Field } from "../../servers/field.js";
import { DIALECTS } from "../../servers/index.js";
import { robotModel } from "../../servers/options.js";
import { centreOfMass, forwardKinematics, headOnTorso } from "../../world/kinematics.js";
import type { History } from "./history.js";
import { unpackEstimates, unpackTruth } from "./packing.js";
import type { Bodies, Figure, Scenery, Solid } from "./protocol.js";

/** A model has joints and soles, but no skin. These are shares of its standing height. */
const GIRTH = { head: 0.15, limb: 0.06, foot: 0.06, chest: 0.27 };

export function sceneryOf(field: Field): Scenery {
  const dialect = DIALECTS[field.server];
  return {
    field: field.dimensions,
    markings: field.markings.map(({ start, end }) => [start.toArray(), end.toArray()]),
    ballRadius: dialect.createTracking(field).ball.radius,
    builds: Object.fromEntries(dialect.robots.map((model) => [model.type, solidsOf(model)])),
  };
}

function solidsOf(model: RobotModel): Solid[] {
  const { links, standingHeight: height, sole, splitSole } = model;
  const linkOf = (part: BodyPartName): RobotLink | undefined => links.find((link) => link.part === part);
  const limb = (part: BodyPartName, to: Vector3D, girth = GIRTH.limb): Solid => {
    const from = linkOf(part)?.anchor ?? ZERO;
    return { part, kind: "capsule", from: from.toArray(), to: to.toArray(), radius: girth * height };
  };
  const box = (part: BodyPartName, centre: Triple, size: Triple): Solid => ({ part, kind: "box", centre, size });
  const foot = (part: BodyPartName, { centre: { x, y, z }, length, width }: Sole): Solid =>
    box(part, [x, y, z + (GIRTH.foot * height) / 2], [length, width, GIRTH.foot * height]);
  const { lshoulder, lhip1 } = forwardKinematics(model, {});
  const [shoulder, hip, head] = [lshoulder.position, lhip1.position, GIRTH.head * height];
  const chest: Triple = [GIRTH.chest * height, 1.6 * shoulder.y, shoulder.z - hip.z];
  return [
    box("torso", [shoulder.x, 0, (shoulder.z + hip.z) / 2], chest),
    { part: "head", kind: "capsule", from: [0, 0, 0], to: [0, 0, 0], radius: head },
    { ...box("head", [0.8 * head, 0, 0], [head / 2, 1.2 * head, head / 2]), isDark: true },
    ...links.flatMap(({ part, parent, translation, anchor }): Solid[] => {
      const bone = /^(torso|.foot)$/.test(parent) ? [] : [limb(parent, translation.plus(anchor))];
      if (part.endsWith("foot")) return [...bone, { ...foot(part, splitSole?.foot ?? sole), isDark: true }];
      if (part.endsWith("toe")) return [{ ...foot(part, splitSole!.toe), isDark: true }];
      // A forearm goes on as far as it has come from the elbow.
      return part.endsWith("lowerarm") ? [...bone, limb(part, translation, 0.8 * GIRTH.limb)] : bone;
    }),
  ];
}

/** A whole robot, from its torso and joints. */
export function postured(
  model: RobotModel,
  joints: JointAngles,
  torso: Pose,
): Pick<Figure, "build" | "parts" | "centreOfMass"> {
  const body = forwardKinematics(model, joints, torso as Pose<"global", "torso">);
  const parts = Object.entries<Pose>(body).map(([part, pose]) => [part, roundedPose(pose)] as const);
  return {
    build: model.type,
    parts: Object.fromEntries(parts),
    centreOfMass: roundedTriple(centreOfMass(model, body)),
  };
}

export function torsoUnder(head: Pose, model: RobotModel, joints: JointAngles): Pose {
  return head.compose(headOnTorso(model, joints).inverse());
}

/** An agent as it believed itself to be, and the ball. */
export function bodiesOf(history: History, index: number): Bodies {
  const { teamName, unum = "", robotType, field } = history.agent;
  const { message, estimates, up, truth: packed } = history.at(index)!.content;
  const { self, ball } = unpackEstimates(estimates);
  const truth = packed && unpackTruth(packed);
  const model = robotModel(robotType);
  const { joints } = new Parser({ server: field.server }).parse(message);
  const torso = self
    ? torsoUnder(Pose.from({ position: self.position, orientation: self.camera.orientation }), model, joints)
    : restingOnGround(model, joints, up ?? [0, 0, 1], truth?.head ?? [0, 0, 0]);
  return {
    figures: [{ name: `${teamName} ${unum}`, team: 0, ...postured(model, joints, torso) }],
    ball: truth?.ball ?? ball?.position,
    note: self ? "Estimated pose, measured joints" : "No pose: only the tilt and the joints are known",
  };
}

/** The torso of a robot that knows only which way is up. */
function restingOnGround(model: RobotModel, joints: JointAngles, [x, y, z]: Triple, place: Triple): Pose {
  const lean = Math.hypot(x, y);
  const radiansPerLean = lean && Math.atan2(lean, z) / lean;
  const orientation = fromRotationVector(y * radiansPerLean, -x * radiansPerLean, 0);
  const parts = Object.values<Pose>(forwardKinematics(model, joints, new Pose(ZERO, orientation)));
  const lowest = Math.min(...parts.map(({ position }) => position.z)) - GIRTH.limb * model.standingHeight;
  return new Pose(Vector3D.cartesian(place[0], place[1], -lowest), orientation);
}
