import type { PlayMode } from "../../core/soccer/play-mode.js";
import type { Side } from "../../core/soccer/side.js";

/**
 * The kinds of foul, in the order of their number on the wire. rcssserver3d 0.7.3 calls the first eight.
 *
 * @category Monitor
 */
export const FOUL_TYPES = [
  "crowding",
  "touching",
  "illegal-defence",
  "illegal-attack",
  "incapable",
  "kick-off",
  "charging",
  "self-collision",
  "ball-holding",
  "double-touch",
  "hand",
] as const;

/**
 * A foul that the referee has called.
 *
 * @category Monitor
 */
export interface Foul {
  /** A running number, which can have gaps. */
  readonly index: number;
  /** `unknown` for a kind that a newer server has added. */
  readonly type: (typeof FOUL_TYPES)[number] | "unknown";
  /** The offender's side. */
  readonly side: Side;
  /** The offender's number. */
  readonly unum: number;
  /** The game time of the frame that reported it, in seconds. */
  readonly time: number | undefined;
}

/**
 * The referee's view of the match. A value that the server has not sent yet is `undefined`.
 *
 * @category Monitor
 */
export interface GameState {
  /** Game time in seconds. It stands still before kick-off, and is not the clock of `ParsedData.time`. */
  readonly time?: number;
  /** 1 or 2. */
  readonly half?: number;
  /** The same names that agents are told. */
  readonly playMode?: PlayMode;
  /** The left team's name. */
  readonly teamLeft?: string;
  /** The right team's name. */
  readonly teamRight?: string;
  /** The left team's goals. */
  readonly scoreLeft?: number;
  /** The right team's goals. */
  readonly scoreRight?: number;
  /** Seconds until the left team may score again after pass mode. */
  readonly passModeScoreWaitLeft: number;
  /** Seconds until the right team may score again after pass mode. */
  readonly passModeScoreWaitRight: number;
  /** The fouls since the first frame, each once, oldest first. The latest 1000 are kept. */
  readonly fouls: readonly Foul[];
}

/**
 * What one frame says about the match: the values that it carries, and the fouls that it reports.
 *
 * @category Monitor parsing
 */
export interface GameStateUpdate extends Omit<GameState, "playMode"> {
  /** The play mode, as a position in {@link Environment.playModes}. */
  readonly playModeIndex?: number;
}

/** The game state before the first frame. */
export const UNKNOWN_GAME_STATE: GameState = Object.freeze({
  passModeScoreWaitLeft: 0,
  passModeScoreWaitRight: 0,
  fouls: Object.freeze([]),
});

/** The game state after a frame. `playModes` is the server's own list, which varies by version. */
export function nextGameState(
  last: GameState,
  update: GameStateUpdate,
  fouls: readonly Foul[],
  playModes?: readonly PlayMode[],
): GameState {
  // A team that has swapped sides leaves its old one empty, unless the other team has joined.
  const unlessMoved = (name?: string, opposite?: string): string | undefined => (name === opposite ? undefined : name);
  return Object.freeze({
    time: update.time ?? last.time,
    half: update.half ?? last.half,
    playMode: update.playModeIndex === undefined ? last.playMode : playModes?.[update.playModeIndex],
    teamLeft: update.teamLeft ?? unlessMoved(last.teamLeft, update.teamRight),
    teamRight: update.teamRight ?? unlessMoved(last.teamRight, update.teamLeft),
    scoreLeft: update.scoreLeft ?? last.scoreLeft,
    scoreRight: update.scoreRight ?? last.scoreRight,
    passModeScoreWaitLeft: update.passModeScoreWaitLeft,
    passModeScoreWaitRight: update.passModeScoreWaitRight,
    fouls,
  });
}
