import type { JointAngles, RobotLink } from "../../core/soccer/robot.js";
import type { Side } from "../../core/soccer/side.js";
import type { SArray } from "../../core/wire/s-array.js";

/**
 * The whole command of a servo on the MuJoCo server. Its torque is `kp` · angle error + `kd` · speed error + `torque`,
 * with errors in radians, up to the joint's `maxTorque`.
 *
 * @category Agent
 */
export interface MotorCommand {
  /** The target in degrees. Default 0. */
  readonly angle?: number;
  /** The target speed in deg/s. Default 0. */
  readonly speed?: number;
  /** N·m/rad. Default: the robot's `motor.kp`. */
  readonly kp?: number;
  /** N·m·s/rad. Default: the robot's `motor.kd`. */
  readonly kd?: number;
  /** N·m. Default 0. */
  readonly torque?: number;
}

/** What a joint does until it is told otherwise: hold degrees, run at deg/s, or get a command's very text. */
export type JointGoal =
  | { readonly kind: "target" | "speed"; readonly value: number }
  /** `value` is what the text asks for: deg/s of a speed motor, degrees of a servo. */
  | { readonly kind: "text"; readonly value: number; readonly text: string };

/** What a percept says of the joints: degrees, and deg/s if the server sends speeds. */
export interface JointReadings {
  readonly joints: JointAngles;
  readonly jointSpeeds: JointAngles;
}

/** Metres and degrees in the team frame. */
export type BeamPlace = readonly [x: number, y: number, heading: number];

/** A command that is sent once. Commands of one slot replace each other; those without one are all sent. */
export interface OneTimeCommand {
  readonly slot: "speech" | "beam" | "pass" | undefined;
  readonly text: string;
  /** Where a beam puts the robot. */
  readonly place?: BeamPlace;
}

/** Writes one robot's commands as its server reads them. What the server would not survive or obey throws `INVALID_COMMAND`. */
export interface CommandEncoder {
  say(speech: string | Uint8Array): OneTimeCommand;
  beam(place: BeamPlace, side: Side): OneTimeCommand;
  pass(): OneTimeCommand;
  motor(link: RobotLink, command: MotorCommand): JointGoal;
  /** Finds the slot or joint of a command that the user wrote. */
  decode(command: SArray, side: Side): OneTimeCommand | { readonly link: RobotLink; readonly goal: JointGoal };
  /** Starts an answer to a percept. `percepts` counts it and those that were skipped. */
  startAnswer(readings: JointReadings, percepts: number): void;
  /** A joint's command in that answer, or the empty string. */
  joint(link: RobotLink, goal: JointGoal | undefined): string;
  /** Forgets the earlier answers, as the robot has been placed at rest. */
  restart(): void;
  /** The command that must replace a joint's in that answer, to spare the server. It is asked before {@link joint}. */
  guard?(link: RobotLink): string | undefined;
}
