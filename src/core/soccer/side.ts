import { z } from "zod";
import type { Frame } from "../geometry/frame.js";
import { Pose } from "../geometry/pose.js";
import { Vector3D } from "../geometry/vector.js";

/**
 * The half that a team defends: `left` has its goal at -x of the global frame.
 *
 * @category Field and robots
 */
export type Side = "left" | "right";

/** A {@link Side}. */
export const sideSchema = z.enum(["left", "right"]);
/** Players in a full team, and the highest shirt number. */
export const TEAM_SIZE = 11;
/** A shirt number. */
export const unumSchema = z.int().min(1).max(TEAM_SIZE);

/**
 * The other side.
 *
 * @category Field and robots
 */
export function oppositeSide(side: Side): Side {
  return side === "left" ? "right" : "left";
}

/**
 * A global point, velocity or pose in the frame of the team on `side`. For the right team that is a half turn.
 *
 * @category Field and robots
 */
export function toTeamFrame(value: Vector3D<"global">, side: Side): Vector3D<"team">;
export function toTeamFrame<Local extends Frame>(value: Pose<"global", Local>, side: Side): Pose<"team", Local>;
export function toTeamFrame(value: Vector3D | Pose, side: Side): Vector3D | Pose {
  return side === "left" ? value : halfTurn(value);
}

/**
 * A point, velocity or pose of the team on `side` in the global frame. For the right team that is a half turn.
 *
 * @category Field and robots
 */
export function toGlobalFrame(value: Vector3D<"team">, side: Side): Vector3D<"global">;
export function toGlobalFrame<Local extends Frame>(value: Pose<"team", Local>, side: Side): Pose<"global", Local>;
export function toGlobalFrame(value: Vector3D | Pose, side: Side): Vector3D | Pose {
  return side === "left" ? value : halfTurn(value);
}

function halfTurn(value: Vector3D | Pose): Vector3D | Pose {
  const turn = (v: Vector3D): Vector3D => Vector3D.cartesian(0 - v.x, 0 - v.y, v.z);
  if (value instanceof Vector3D) return turn(value);
  const [w, x, y, z] = value.orientation;
  return new Pose(turn(value.position), [0 - z, 0 - y, x, w]);
}

/** The side that a team plays on now, by a game state. An agent's own may name its side outright. */
export function sideOfTeam(
  state: { readonly side?: Side; readonly teamLeft?: string; readonly teamRight?: string } | undefined,
  teamName: string | undefined,
): Side | undefined {
  if (!state || teamName === undefined) return undefined;
  return state.side ?? (state.teamLeft === teamName ? "left" : state.teamRight === teamName ? "right" : undefined);
}
