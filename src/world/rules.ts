import type { Phase } from "../core/soccer/play-mode.js";
import type { Side } from "../core/soccer/side.js";
import type { PlayRules } from "./play-rules.js";

/** A place on the ground in the global frame, with its standard deviation on each axis. Metres. */
export interface Spot {
  readonly x: number;
  readonly y: number;
  readonly sigmaX: number;
  readonly sigmaY: number;
}

/** Of a spot that the rules fix, in metres. */
const EXACT = 0.001;

/** A spot that the rules fix. */
export const exactly = (x: number, y: number): Spot => ({ x, y, sigmaX: EXACT, sigmaY: EXACT });
/** The sign of x in the half that `side` defends. */
export const ownHalf = (side: Side | undefined): number => (side === "left" ? -1 : 1);

/** Where the ball is believed to have been at a call. */
export interface BallAtCall extends Spot {
  /** Seconds between the call and the observation that this rests on. */
  readonly age: number;
}

/** A change of play mode. */
export interface Call {
  readonly phase: Phase;
  /** Who has the kick or has scored. */
  readonly side: Side | undefined;
  /** Seconds. */
  readonly gameTime: number | undefined;
  /** `undefined` for the mode that the agent finds on joining, which began at some unknown time. */
  readonly previous: Omit<Call, "previous"> | undefined;
}

/**
 * How far a player who is at (x, y) may be teleported, as a sigma in metres. 0 if it stays. `ball` is where the referee
 * has put the ball, or else where it was at the call.
 */
export type Displacement = (x: number, y: number, side: Side, ball: Spot | undefined) => number;

/** How long a match's halves are, in seconds of game time. */
export interface HalfRules {
  readonly usualSeconds: number;
  /** False on a pitch that hints at other rules. */
  readonly isUsual: boolean;
  /** A percept can still show play this long after the end of a half. */
  readonly overrun: number;
  /** Of a penalty shot, if the referee ends it. */
  readonly shootOutSeconds?: number;
  /** When each half ends, those of extra time included. */
  endsFor(halfSeconds: number): readonly number[];
}

/** The ball is wherever the trainer of a shoot-out puts it. */
export const BY_TRAINER: Ruling["placement"] = { cycles: 1, spot: () => undefined, isHeld: false };

/** What follows from a call, in the global frame. */
export interface Ruling {
  /** Whether the call is made because a robot has just played the ball. */
  readonly followsKick?: boolean;
  /** Whether the call proves a belief about the ball wrong. */
  readonly refutes?: (ball: BallAtCall) => boolean;
  /** Where the referee puts the ball, and how many cycles after the call a percept shows that. */
  readonly placement?: {
    readonly cycles: number;
    /** `undefined` if the belief does not tell. */
    readonly spot: (ball: BallAtCall | undefined) => Spot | undefined;
    /** Whether it then lies still until the next call, because a touch would end the mode. */
    readonly isHeld: boolean;
  };
  /** While the mode lasts. */
  readonly displacement?: Displacement;
  /** Once: with the ball's placement, or else in the cycle after the call. */
  readonly clearing?: Displacement;
}

/** One server's referee, on one field. */
export interface Rules {
  readonly shirtNumbers: { readonly least: number; readonly most: number };
  readonly halves: HalfRules;
  /** If the teams may change sides at half time, unannounced: how far into its new half a player is then put. Metres. */
  readonly sideSwap?: { readonly clearedTo: number; readonly ringRadius: number };
  /** What it lets players do. */
  readonly play: PlayRules;
  rulingOn(call: Call, isShootOut: boolean): Ruling;
}
