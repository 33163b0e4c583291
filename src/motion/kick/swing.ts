import { turnBetween } from "../../core/geometry/angles.js";
import { Pose } from "../../core/geometry/pose.js";
import { fromAngles } from "../../core/geometry/quaternion.js";
import { Vector3D } from "../../core/geometry/vector.js";
import type { RobotModel } from "../../core/soccer/robot.js";
import type { BodyPoses } from "../../world/kinematics.js";
import type { Keyframe } from "../keyframes/keyframe.js";
import { LegKinematics } from "../leg-kinematics.js";
import type { KickParameters, KickPhase } from "./parameters.js";

/** One kick, in metres and degrees in the team frame. */
export interface Shot {
  readonly ball: Vector3D<"team">;
  /** The direction of the swing. */
  readonly aim: number;
  readonly foot: "left" | "right";
}

/**
 * The keyframes of a kick by a robot that stands as `parts` say. The foot's way is laid through the ball and along the
 * aim, so the robot need not stand exactly right.
 */
export function planSwing(
  robot: RobotModel,
  parts: BodyPoses<"team">,
  { ball, aim, foot }: Shot,
  { shift, swing, land }: KickParameters,
): Keyframe[] {
  const mirror = foot === "right" ? 1 : -1;
  const kicking = new LegKinematics(robot, foot);
  const supporting = new LegKinematics(robot, foot === "right" ? "left" : "right");
  const [kickingFoot, supportingFoot] = foot === "right" ? [parts.rfoot, parts.lfoot] : [parts.lfoot, parts.rfoot];

  // From here on all is in a level frame at the supporting ankle.
  const base = Pose.fromHeading(supportingFoot.toParent(supporting.ankleOnFoot), supportingFoot.heading);
  const onFloor = (point: Vector3D<"team">, heading: number): Pose<never, never> => {
    const { x, y } = base.toLocal(point);
    return Pose.fromHeading([x, y, 0], turnBetween(base.heading, heading));
  };
  const planted = Pose.fromHeading([0, 0, 0], 0);
  const standing = onFloor(kickingFoot.toParent(kicking.ankleOnFoot), kickingFoot.heading);
  const line = onFloor(ball, aim);

  const keyframe = ({ seconds, torso }: KickPhase, ankle: Pose<never, never>): Keyframe => {
    const fromTorso = tilted(torso.x, mirror * torso.y, torso.z, mirror * torso.roll, torso.pitch).inverse();
    const angles = {
      ...anglesFor(supporting, fromTorso.compose(planted)),
      ...anglesFor(kicking, fromTorso.compose(ankle)),
    };
    return { seconds, angles };
  };
  return [
    keyframe(shift, standing),
    ...swing.map((phase) => {
      const { x, y, z, pitch } = phase.foot;
      return keyframe(phase, line.compose(tilted(x, mirror * y, z, 0, pitch)));
    }),
    keyframe(land, standing),
  ];
}

/** The kick with its foot's phases taking longer, for a `strength` from 0 to 1. */
export function slowed(parameters: KickParameters, strength: number): KickParameters {
  const swing = parameters.swing.map((phase, k) => (k === 1 ? { ...phase, seconds: phase.seconds / strength } : phase));
  return { ...parameters, swing };
}

/** The leg's joints for a pose of its ankle in the torso frame. */
export function anglesFor(leg: LegKinematics, { position, roll, pitch, heading }: Pose): Keyframe["angles"] {
  const angles = leg.solve({ x: position.x, y: position.y, z: position.z, roll, pitch, yaw: heading });
  return Object.fromEntries(leg.joints.map((joint, k) => [joint, angles[k]!]));
}

/** A pose that is turned, pitched and then rolled, in degrees. */
export function tilted(x: number, y: number, z: number, roll: number, pitch: number, yaw = 0): Pose<never, never> {
  return new Pose(Vector3D.cartesian(x, y, z), fromAngles(yaw, pitch, roll));
}
