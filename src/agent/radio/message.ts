// What the radio says. Positions are in metres in the team frame, speeds in m/s, and times in cycles of the server's clock.

/** One player's own sighting of something. */
export interface Report {
  /** When it was made. */
  readonly cycle: number;
  readonly x: number;
  readonly y: number;
  readonly u: number;
  readonly v: number;
  /** Of the position, on each axis. */
  readonly sigma: number;
}

export interface BallReport extends Report {
  readonly motion: "resting" | "rolling" | "flying";
  /** The height and the upward speed. They count only in flight. */
  readonly z: number;
  readonly w: number;
  /** Of the velocity, on each axis. */
  readonly speedSigma: number;
}

/** Of a robot's head. */
export interface PlayerReport extends Report {
  readonly teammate: boolean;
  readonly unum: number;
  readonly fallen: boolean;
}

/** Of the speaker itself. Directions are in degrees. */
export interface PoseReport extends PlayerReport {
  readonly heading: number;
  /** Where its camera points. */
  readonly gaze: number;
}

export interface Message {
  /** The speaker's number. */
  readonly speaker: number;
  /** Of the percept that it answers. */
  readonly cycle: number;
  ball?: BallReport;
  pose?: PoseReport;
  readonly players: PlayerReport[];
  /** The user's fields as one number, which is never 0. */
  fields?: bigint;
}

/** A small number of its own for each player. */
export function keyOf(teammate: boolean, unum: number): number {
  return 2 * unum + +teammate;
}
