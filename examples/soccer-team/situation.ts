// What a decision is made from, and what it comes to. Places are metres in the team frame: our goal is at -x and theirs
// at +x, whichever side we play on. Short distances are in body heights and long ones in kicks, to suit both robots.
import { Vector3D, type WorldModel } from "pitchsight";
import type { KickEstimate, Obstacle } from "pitchsight/motion";

export type Point = Vector3D<"team">;

// prettier-ignore
export const ROLES = [
  "striker", "keeper", "forward", "sweeper", "poacher", "winger", "marker", "cover", "back", "runner", "midfielder", "anchor",
] as const;
export type RoleName = (typeof ROLES)[number];
export const KEEPER = 1;

/** What one player has told the team. Its `cost` is about how many seconds it is from playing the ball. */
export interface Claim {
  readonly unum: number;
  readonly cost?: number;
  readonly role?: RoleName;
  /** Where its next pass will end. */
  readonly aim?: Point;
}

export interface Situation {
  readonly world: WorldModel;
  /** Of all players who are heard, this one too, as the whole team knows them. */
  readonly claims: readonly Claim[];
  /** How soon and how far this robot can kick toward a point. */
  readonly estimateKick: (target: Point) => KickEstimate;
  /** The decision before this one, to keep from dithering. */
  readonly last?: Decision;
}

/** A way to play the ball. A kick without a `distance` has full strength. */
export interface Play {
  readonly kind: "shoot" | "pass" | "dribble";
  readonly target: Point;
  readonly distance?: number;
  /** Whether to call SimSpark's pass mode now. */
  readonly callsPassMode?: boolean;
}

export type Intent =
  | Play
  | { readonly kind: "stand" | "search" | "save" }
  | { readonly kind: "line up"; readonly target: Point }
  | {
      readonly kind: "move";
      readonly target: Point;
      readonly heading: number;
      readonly tolerance: number;
      readonly avoid: Obstacle[];
    };

export interface Decision {
  readonly role?: RoleName;
  readonly cost?: number;
  readonly intent: Intent;
  /** Whether it had the ball in our pass mode, after which a goal of its own does not count for a while. */
  readonly isPasser?: boolean;
}

export const at = (x: number, y: number): Point => Vector3D.cartesian(x, y, 0);

/** Along the ground. */
export const apart = (a: Point, b: Point): number => Math.sqrt((a.x - b.x) ** 2 + (a.y - b.y) ** 2);

/** Keeps a value within ±limit. */
export const clamp = (value: number, limit: number): number => Math.max(-limit, Math.min(limit, value));

/** The point so many metres from `from` in the direction of `to`, and so many to the left of that line. */
export function toward(from: Point, to: Point, ahead: number, left = 0): Point {
  const way = apart(from, to) || 1;
  const [cos, sin] = [(to.x - from.x) / way, (to.y - from.y) / way];
  return at(from.x + ahead * cos - left * sin, from.y + ahead * sin + left * cos);
}

/** The measures that the team plays by. `range` is a good kick's length, and the same for all teammates. */
export function pitchOf({ field, robot }: WorldModel) {
  const [goalLine, touchline] = [field.dimensions.length / 2, field.dimensions.width / 2];
  return {
    goalLine,
    touchline,
    ourGoal: at(-goalLine, 0),
    theirGoal: at(goalLine, 0),
    height: robot.standingHeight,
    range: robot.type === "T1" ? 19 : 8,
  };
}
