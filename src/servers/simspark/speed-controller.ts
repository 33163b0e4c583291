import type { JointGoal } from "../../agent/commands/command-encoder.js";
import { clamp } from "../../core/geometry/angles.js";
import { CYCLE_SECONDS } from "../../core/soccer/physics.js";
import type { JointAngles, RobotLink } from "../../core/soccer/robot.js";
import { AnswerPace } from "./answer-pace.js";

/** Degrees that a joint keeps from a stop. Driven into one it rattles, and the server ignores every other command. */
const STOP_MARGIN = 0.5;
/** Angles are rounded to 0.01°, so a smaller error is not worth a move. */
const SETTLED_DEGREES = 0.011;

/** Turns joints' goals into the motor speeds of each answer. */
export class SpeedController {
  /** The speed that each motor was last told, in deg/s. The server keeps it until it is replaced. */
  readonly #sentSpeeds = new Map<RobotLink, number>();
  readonly #answerPace = new AnswerPace();
  #angles: JointAngles = {};
  #pace = 1;

  /** Starts an answer to a percept with these angles. `percepts` counts it and those that were skipped. */
  startAnswer(angles: JointAngles, percepts: number): void {
    this.#angles = angles;
    this.#pace = this.#answerPace.update(percepts);
  }

  /** The speed to send in that answer, in deg/s. */
  speedFor(link: RobotLink, { kind, value }: JointGoal): number {
    const pace = this.#pace;
    // A late answer's speed runs for longer, and less predictably. Aiming to arrive in one cycle would swing for ever.
    const seconds = (pace === 1 ? 1 : 2 * pace) * CYCLE_SECONDS;
    // This answer acts `pace` cycles from now, and the previous speed runs until then.
    const start = (this.#angles[link.joint] ?? NaN) + (this.#sentSpeeds.get(link) ?? 0) * pace * CYCLE_SECONDS;
    let wanted = value;
    if (kind === "target") wanted = speedToReach(withinStops(link, value), start, seconds);
    else if (kind === "speed") wanted = brakedBeforeStop(link, value, start, seconds);
    const speed = clamp(wanted, -link.maxSpeed, link.maxSpeed);
    this.#sentSpeeds.set(link, speed);
    return speed;
  }
}

function withinStops(link: RobotLink, angle: number): number {
  return clamp(angle, link.minAngle + STOP_MARGIN, link.maxAngle - STOP_MARGIN);
}

/** The speed that arrives after `seconds`. It is 0 if the start is unknown. */
function speedToReach(target: number, start: number, seconds: number): number {
  return Math.abs(target - start) > SETTLED_DEGREES ? (target - start) / seconds : 0;
}

/** `speed`, less what would carry the joint into the stop ahead. It is unchanged if the start is unknown. */
function brakedBeforeStop(link: RobotLink, speed: number, start: number, seconds: number): number {
  if (Number.isNaN(start)) return speed;
  const toStop = speedToReach(withinStops(link, speed > 0 ? Infinity : -Infinity), start, seconds);
  return clamp(toStop, Math.min(speed, 0), Math.max(speed, 0));
}
