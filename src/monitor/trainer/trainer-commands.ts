import type { z } from "zod";
import { formatNumber } from "../../agent/commands/commands.js";
import type { Quaternion } from "../../core/geometry/quaternion.js";
import type { Triple, Vector3D } from "../../core/geometry/vector.js";
import type { PlayMode } from "../../core/soccer/play-mode.js";
import type { RobotType } from "../../core/soccer/robot.js";
import type { PlayerName, StartingScene } from "../../core/soccer/starting-scene.js";

/** The text of each trainer command, from checked values in the global frame. One that the server lacks throws. */
export interface TrainerCommands {
  /** The values that the server can take. */
  readonly limits: {
    readonly position: z.ZodType<Triple>;
    readonly velocity: z.ZodType<Triple>;
    readonly unum: z.ZodType<number>;
  };
  /** Whether a move without a heading is a shift from where the robot was at the start of the cycle. */
  readonly movesAreShifts: boolean;
  /** Metres. */
  readonly ballRadius: number;
  /** The height of a standing robot's torso, in metres. */
  standingHeight(robotType: RobotType | undefined): number;
  placePlayer(robot: PlayerName, position: Triple, heading: number): string;
  /** Keeps the orientation, which is that of the latest frame. */
  shiftPlayer(robot: PlayerName, position: Triple, orientation: Quaternion | undefined): string;
  setBattery(robot: PlayerName, level: number): string;
  /** Without a velocity the ball keeps its own. */
  moveBall(position: Triple, velocity: Triple | undefined): string;
  setBallVelocity(velocity: Triple): string;
  setPlayMode(mode: PlayMode): string;
  /** Brings a play mode about in whatever way the server has, since the ball is placed anew anyway. */
  startEpisode(mode: string): string;
  /** Whether the referee, in this play mode, puts the robot or the ball back. */
  undoes(mode: string | undefined, scene: StartingScene<PlayerName>): boolean;
  /** Ends a restart's ban on a goal and on a second touch. `isDone` is given the ball of the latest frame. */
  clearReferee(robots: readonly PlayerName[]): { command: string; isDone: (ball: Vector3D | undefined) => boolean };
  setTime(time: number): string;
  setScore(left: number, right: number): string;
  selectPlayer(robot: PlayerName | "next" | "none"): string;
  repositionPlayer(robot: PlayerName | "selected"): string;
  killPlayer(robot: PlayerName | "selected"): string;
  requestFullState(): string;
  killServer(): string;
}

/** How commands spell the sides. */
export const WIRE_SIDES = { left: "Left", right: "Right" } as const;

/** The part of a command that names a robot. */
export function who({ side, unum }: PlayerName): string {
  return `(unum ${unum}) (team ${WIRE_SIDES[side]})`;
}

/** A list such as `(pos 1 2 3)`. */
export function numbers(tag: string, values: readonly number[]): string {
  return `(${tag} ${values.map(formatNumber).join(" ")})`;
}
