import { RADIANS_PER_DEGREE, turnBetween } from "../../core/geometry/angles.js";
import { Pose } from "../../core/geometry/pose.js";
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

function anglesFor(leg: LegKinematics, { position, roll, pitch, heading }: Pose): Keyframe["angles"] {
  const angles = leg.solve({ x: position.x, y: position.y, z: position.z, roll, pitch, yaw: heading });
  return Object.fromEntries(leg.joints.map((joint, k) => [joint, angles[k]!]));
}

/** A pose that is pitched and then rolled, in degrees. */
function tilted(x: number, y: number, z: number, roll: number, pitch: number): Pose<never, never> {
  const [cosRoll, sinRoll] = [Math.cos((roll * RADIANS_PER_DEGREE) / 2), Math.sin((roll * RADIANS_PER_DEGREE) / 2)];
  const [cosPitch, sinPitch] = [Math.cos((pitch * RADIANS_PER_DEGREE) / 2), Math.sin((pitch * RADIANS_PER_DEGREE) / 2)];
  const orientation = [cosPitch * cosRoll, cosPitch * sinRoll, sinPitch * cosRoll, -sinPitch * sinRoll] as const;
  return new Pose(Vector3D.cartesian(x, y, z), orientation);
}
