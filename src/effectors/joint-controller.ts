import { PitchsightError } from "../errors/pitchsight-error.js";
import { quote } from "../errors/printable.js";
import { clamp } from "../geometry/angles.js";
import { CYCLE_SECONDS } from "../soccer/physics.js";
import type { JointAngles, RobotLink, RobotModel } from "../soccer/robot.js";
import { AnswerPace } from "./answer-pace.js";
import { jointSpeedCommand } from "./commands.js";

/** Degrees that a joint keeps from a stop. Driven into one it rattles, and the server ignores every other command. */
const STOP_MARGIN = 0.5;
/** Angles are rounded to 0.01°, so a smaller error is not worth a move. */
const SETTLED_DEGREES = 0.011;

/** What a joint was asked to do: hold an angle in degrees, or run at a speed in deg/s. */
type Goal = { readonly angle: number } | { readonly speed: number };

/**
 * Turns joint speeds and targets into the commands of each cycle. It repeats them in every answer, because the server
 * ignores a command at a stop, turns it into 0 while a self-collision has frozen the joint, and announces neither.
 */
export class JointController {
  readonly #model: RobotModel;
  readonly #goals = new Map<RobotLink, Goal>();
  /** The speed that each motor was last told, in deg/s. The server keeps it until it is replaced. */
  readonly #sentSpeeds = new Map<RobotLink, number>();
  readonly #pace = new AnswerPace();

  constructor(model: RobotModel) {
    this.#model = model;
  }

  /** Runs a joint at `speed` deg/s, within its motor's limit, until it is just short of a stop. Drops its target. */
  setSpeed(joint: string, speed: number): void {
    this.#goals.set(this.#linkFor(joint, speed), { speed });
  }

  /** Drives a joint to `angle` degrees, within its stops, and holds it there. */
  setTarget(joint: string, angle: number): void {
    const link = this.#linkFor(joint, angle);
    this.#goals.set(link, { angle: withinStops(link, angle) });
  }

  /** The commands that answer a percept with these angles. `percepts` counts it and those that were skipped. */
  takeCommands(angles: JointAngles, percepts = 1): string {
    const pace = this.#pace.update(percepts);
    // A late answer's speed runs for longer, and less predictably. Aiming to arrive in one cycle would swing for ever.
    const seconds = (pace === 1 ? 1 : 2 * pace) * CYCLE_SECONDS;
    let commands = "";
    for (const [link, goal] of this.#goals) {
      const angle = angles[link.joint] ?? NaN;
      const running = this.#sentSpeeds.get(link) ?? 0;
      // This answer acts `pace` cycles from now, and the previous speed runs until then.
      const start = angle + running * pace * CYCLE_SECONDS;
      const wanted =
        "angle" in goal ? speedToReach(goal.angle, start, seconds) : brakedBeforeStop(link, goal.speed, start, seconds);
      const speed = clamp(wanted, -link.maxSpeed, link.maxSpeed);
      this.#sentSpeeds.set(link, speed);
      commands += jointSpeedCommand(link.effector, speed);
    }
    return commands;
  }

  #linkFor(joint: string, value: number): RobotLink {
    const link = this.#model.joints.get(joint);
    if (!link) {
      const names = [...this.#model.joints.keys()].join(", ");
      const message = `Robot type ${this.#model.type} has no joint ${quote(String(joint))}. Use one of ${names}.`;
      throw new PitchsightError("INVALID_COMMAND", message);
    }
    if (!Number.isFinite(value)) {
      throw new PitchsightError(
        "INVALID_COMMAND",
        `Joint ${joint} needs a finite number, not ${quote(String(value))}.`,
      );
    }
    return link;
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
