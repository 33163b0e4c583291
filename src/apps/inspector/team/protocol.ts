// The JSON that the server gives the team view. Metres, seconds and degrees.
import type { Incident } from "../../../arena/match/incidents.js";
import type { Mind } from "../../../arena/match/mind.js";
import type { TeamIndex } from "../../../arena/match/settings.js";
import type { Triple } from "../../../core/geometry/vector.js";
import type { Ground, Place, Sample, TraceKind } from "../protocol.js";

export interface PlayerId {
  readonly team: TeamIndex;
  readonly unum: number;
}

export const keyOf = ({ team, unum }: PlayerId): string => `${team}-${unum}`;

/** Where a frame is in the game. A log may not tell the game time. */
export interface Clock {
  readonly frame: number;
  readonly half: number;
  readonly gameTime?: number | undefined;
}

/** What is known of the whole game so far. */
export interface GameView {
  /** As in the timeline of an agent. */
  key: string;
  /** What was opened. */
  title: string;
  teams: readonly [string, string];
  ground: Ground;
  isLive: boolean;
  /** The number of frames. */
  end: number;
  /** The frame to start at, once it is known. */
  opening?: number | undefined;
  /** From one frame to the next. */
  period: number;
  /** The share that is read, 0 to 1, until it is all there. */
  progress?: number | undefined;
  warnings: string[];
  incidents: (Incident & Clock)[];
  /** The first frame of each second of game time. */
  clocks: Clock[];
  /** Those with a recording. */
  players: PlayerId[];
  traceKinds: [name: string, kind: TraceKind][];
}

/** A stretch of frames with one value, which lasts until the next. */
export type Change = readonly [frame: number, value: Sample];

/** One frame. The truth is in the global frame, and each mind in its own team's. */
export interface TeamFrame extends Omit<Clock, "frame"> {
  index: number;
  /** On the percepts' clock. */
  time: number;
  leftTeam: TeamIndex;
  playMode?: string | undefined;
  goals?: readonly [number, number] | undefined;
  /** Without it, the ball and the robots are the best of what the players believe. */
  hasTruth: boolean;
  ball?: { position: Triple; speed: number; past: Place[]; future: Place[] } | undefined;
  /** Each by its head. */
  robots: (PlayerId & { place: Place; heading?: number | undefined; isDown: boolean })[];
  minds: readonly Mind[];
}
