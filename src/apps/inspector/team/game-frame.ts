import type { PlainVector, PlayFrame } from "../../../arena/match/incidents.js";
import { Pose } from "../../../core/geometry/pose.js";
import type { Quaternion } from "../../../core/geometry/quaternion.js";
import { Vector3D } from "../../../core/geometry/vector.js";
import type { JointAngles, RobotType, VisiblePart } from "../../../core/soccer/robot.js";
import type { Side } from "../../../core/soccer/side.js";

/** A pose that may have lost its class in an archive. */
export interface PlainPose {
  readonly position: PlainVector;
  readonly orientation: Quaternion;
}

export const vectorOf = ({ x, y, z }: PlainVector): Vector3D<"global"> => Vector3D.cartesian(x, y, z);
export const poseOf = ({ position, orientation }: PlainPose): Pose<"global", never> =>
  new Pose(vectorOf(position), orientation);

/** As much of a robot as its source knows, in the global frame. */
export interface GameRobot {
  /** The team's name. */
  readonly team?: string | undefined;
  readonly side: Side;
  readonly unum: number;
  readonly robotType?: RobotType | undefined;
  readonly head: PlainPose;
  readonly torso: PlainPose;
  /** Where only the head's position is known, both poses have that, and at most the heading. */
  readonly known?: "position" | "heading";
  readonly bodyParts?: Readonly<Record<VisiblePart, PlainVector>>;
  readonly joints?: JointAngles | undefined;
}

/** One cycle of a game, from a match log, a monitor or recordings. */
export interface GameFrame extends PlayFrame {
  /** On the percepts' clock. */
  readonly time: number;
  readonly players: readonly GameRobot[];
  /** Whether it is made of the players' beliefs, for want of the truth. */
  readonly isBelieved?: boolean;
}

/** A robot of which only the head's position, and perhaps its heading in degrees, is known. */
export function roughRobot(side: Side, unum: number, position: Vector3D, heading: number | undefined): GameRobot {
  const head = Pose.fromHeading(position, heading ?? 0);
  return { side, unum, head, torso: head, known: heading === undefined ? "position" : "heading" };
}
