import type { Frame } from "../core/geometry/frame.js";
import type { Pose } from "../core/geometry/pose.js";
import type { Vector3D } from "../core/geometry/vector.js";
import { type RobotType, VISIBLE_PARTS, type VisiblePart } from "../core/soccer/robot.js";
import { type Side, toTeamFrame } from "../core/soccer/side.js";
import type { BodyPoses } from "../world/kinematics.js";
import type { PlayMode } from "../core/soccer/play-mode.js";

/**
 * Where a simulated robot truly is, in metres in frame `F`.
 *
 * @category Vision tests
 */
export interface TruePlayer<F extends Frame> {
  /** The team's name. */
  readonly team: string;
  readonly side: Side;
  readonly unum: number;
  readonly robotType: RobotType;
  readonly head: Pose<F, "camera">;
  readonly torso: Pose<F, "torso">;
  /** The centres of the parts that a camera can see. */
  readonly bodyParts: Readonly<Record<VisiblePart, Vector3D<F>>>;
}

/**
 * Where a simulated ball truly is, in frame `F`.
 *
 * @category Vision tests
 */
export interface TrueBall<F extends Frame> {
  /** Its centre, in metres. */
  readonly position: Vector3D<F>;
  /** m/s. */
  readonly velocity: Vector3D<F>;
}

/**
 * All that is in a scene, in frame `F`.
 *
 * @category Vision tests
 */
export interface TrueWorld<F extends Frame> {
  readonly self: TruePlayer<F>;
  /** `undefined` if the scene has no ball. */
  readonly ball: TrueBall<F> | undefined;
  /** The other robots, in the order given. */
  readonly players: readonly TruePlayer<F>[];
}

/**
 * The true state of a match in one cycle, in the global frame.
 *
 * @category Arena
 */
export interface ArenaTruth {
  /** Simulation time in seconds. The MuJoCo server's percepts can read 0.01 s less, as it cuts digits off. */
  readonly time: number;
  readonly playMode: PlayMode;
  /** Goals. */
  readonly score: { readonly left: number; readonly right: number };
  readonly ball: TrueBall<"global">;
  /** The robots that the server has accepted. */
  readonly players: readonly TruePlayer<"global">[];
}

/**
 * An offence that the referee has punished.
 *
 * @category Arena
 */
export interface ArenaFoul {
  /** One of the monitor's `FOUL_TYPES`, or `"misplaced"` for a player that was removed at a restart. */
  readonly type: string;
  /** The offender's side. */
  readonly side: Side;
  /** The offender's number. */
  readonly unum: number;
  /** Game time in seconds. */
  readonly time: number;
}

/** Who a robot is. */
export type PlayerIdentity = Pick<TruePlayer<Frame>, "team" | "side" | "unum" | "robotType">;

/** A robot's truth, from its body. */
export function truePlayer(identity: PlayerIdentity, body: BodyPoses<"global">): TruePlayer<"global"> {
  const { team, side, unum, robotType } = identity;
  const bodyParts = eachVisiblePart((part) => body[part].position);
  return { team, side, unum, robotType, head: body.head, torso: body.torso, bodyParts };
}

/** The same world in the frame of the agent's team. */
export function inTeamFrame({ self, ball, players }: TrueWorld<"global">): TrueWorld<"team"> {
  const { side } = self;
  const turned = (player: TruePlayer<"global">): TruePlayer<"team"> => ({
    ...player,
    head: toTeamFrame(player.head, side),
    torso: toTeamFrame(player.torso, side),
    bodyParts: eachVisiblePart((part) => toTeamFrame(player.bodyParts[part], side)),
  });
  return {
    self: turned(self),
    ball: ball && { position: toTeamFrame(ball.position, side), velocity: toTeamFrame(ball.velocity, side) },
    players: players.map(turned),
  };
}

function eachVisiblePart<Value>(valueOf: (part: VisiblePart) => Value): Record<VisiblePart, Value> {
  const record = {} as Record<VisiblePart, Value>;
  for (const part of VISIBLE_PARTS) record[part] = valueOf(part);
  return record;
}
