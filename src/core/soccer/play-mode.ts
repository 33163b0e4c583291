import type { Side } from "./side.js";

/**
 * The play modes of rcssserver3d 0.7.3, spelt as on the wire and in the order of their monitor index.
 * Left and right name the side that has the kick or has scored.
 *
 * @category Field and robots
 */
export const PLAY_MODES = [
  "BeforeKickOff",
  "KickOff_Left",
  "KickOff_Right",
  "PlayOn",
  "KickIn_Left",
  "KickIn_Right",
  "corner_kick_left",
  "corner_kick_right",
  "goal_kick_left",
  "goal_kick_right",
  "offside_left",
  "offside_right",
  "GameOver",
  "Goal_Left",
  "Goal_Right",
  "free_kick_left",
  "free_kick_right",
  "direct_free_kick_left",
  "direct_free_kick_right",
  "pass_left",
  "pass_right",
] as const;

/**
 * One of {@link PLAY_MODES}.
 *
 * @category Field and robots
 */
export type KnownPlayMode = (typeof PLAY_MODES)[number];

/**
 * A play mode as the server names it. Newer servers add names, so any string can occur.
 *
 * @category Field and robots
 */
export type PlayMode = KnownPlayMode | (string & {});

/**
 * A play mode without its side and in one spelling. `other` stands for a mode that no known server has.
 *
 * @category Field and robots
 */
export type Phase =
  | "beforeKickOff"
  | "kickOff"
  | "playOn"
  | "kickIn"
  | "cornerKick"
  | "goalKick"
  | "offside"
  | "gameOver"
  | "goal"
  | "freeKick"
  | "directFreeKick"
  | "pass"
  | "penaltyKick"
  | "penaltyShoot"
  | "other";

const PHASES: readonly Phase[] = [
  "beforeKickOff",
  "kickOff",
  "playOn",
  "kickIn",
  "cornerKick",
  "goalKick",
  "offside",
  "gameOver",
  "goal",
  "freeKick",
  "directFreeKick",
  "pass",
  "penaltyKick",
  "penaltyShoot",
];

/** What a play mode is, and who has the kick or has scored. */
export function splitPlayMode(mode: PlayMode): { phase: Phase; side: Side | undefined } {
  const [, kind = mode, side] = /^(.+)_(left|right)$/i.exec(mode) ?? [];
  const letters = kind.replaceAll("_", "").toLowerCase();
  return {
    phase: PHASES.find((phase) => phase.toLowerCase() === letters) ?? "other",
    side: side?.toLowerCase() as Side | undefined,
  };
}

/** Whether game time passes in this play mode. */
export function isClockRunning(playMode: PlayMode): boolean {
  return playMode !== "BeforeKickOff" && playMode !== "GameOver";
}
