import type { z } from "zod";
import { formatNumber } from "../../agent/commands/commands.js";
import type { Quaternion } from "../../core/geometry/quaternion.js";
import type { Triple } from "../../core/geometry/vector.js";
import type { PlayMode } from "../../core/soccer/play-mode.js";
import type { RobotType } from "../../core/soccer/robot.js";
import type { Side } from "../../core/soccer/side.js";

/** A robot, as both servers name it in commands. */
export interface RobotName {
  readonly side: Side;
  readonly unum: number;
}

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
  placePlayer(robot: RobotName, position: Triple, heading: number): string;
  /** Keeps the orientation, which is that of the latest frame. */
  shiftPlayer(robot: RobotName, position: Triple, orientation: Quaternion | undefined): string;
  setBattery(robot: RobotName, level: number): string;
  /** Without a velocity the ball keeps its own. */
  moveBall(position: Triple, velocity: Triple | undefined): string;
  setBallVelocity(velocity: Triple): string;
  setPlayMode(mode: PlayMode): string;
  /** Brings a play mode about in whatever way the server has, since the ball is placed anew anyway. */
  startEpisode(mode: string): string;
  /** Whether the referee, in this play mode, puts the robot or the ball back. */
  undoes(mode: string | undefined, scene: EpisodeScene): boolean;
  setTime(time: number): string;
  setScore(left: number, right: number): string;
  selectPlayer(robot: RobotName | "next" | "none"): string;
  repositionPlayer(robot: RobotName | "selected"): string;
  killPlayer(robot: RobotName | "selected"): string;
  requestFullState(): string;
  killServer(): string;
}

/** How commands spell the sides. */
export const WIRE_SIDES = { left: "Left", right: "Right" } as const;

/** The part of a command that names a robot. */
export function who({ side, unum }: RobotName): string {
  return `(unum ${unum}) (team ${WIRE_SIDES[side]})`;
}

/** A list such as `(pos 1 2 3)`. */
export function numbers(tag: string, values: readonly number[]): string {
  return `(${tag} ${values.map(formatNumber).join(" ")})`;
}

/** What a referee can object to in a training scene. Metres in the global frame. */
export interface EpisodeScene {
  readonly side: Side;
  readonly x: number;
  readonly ball: { readonly x: number; readonly y: number } | undefined;
}
