// One bad command can stop this server or reset the match for everybody, so nothing unchecked reaches it.
import { z } from "zod";
import type {
  BeamPlace,
  CommandEncoder,
  JointGoal,
  JointReadings,
  MotorCommand,
  OneTimeCommand,
} from "../../agent/commands/command-encoder.js";
import { formatNumber } from "../../agent/commands/commands.js";
import { PitchsightError } from "../../core/errors/pitchsight-error.js";
import { printable, quote } from "../../core/errors/printable.js";
import { validate } from "../../core/errors/validate.js";
import { clamp } from "../../core/geometry/angles.js";
import { CYCLE_SECONDS } from "../../core/soccer/physics.js";
import type { RobotLink, RobotModel } from "../../core/soccer/robot.js";
import type { Side } from "../../core/soccer/side.js";
import type { SArray } from "../../core/wire/s-array.js";

/** The server drops longer speech. */
export const MOST_SPEECH_BYTES = 10;
const FULL_VOLUME = 100;
/** How fast a joint's set point moves, in deg/s. A jump would overshoot and can topple the robot. */
const SET_POINT_SPEED = 360;
/**
 * Full torque that keeps changing sign spins the limbs up until the simulation diverges, and the server restarts its
 * clock and every robot. So a joint past this speed in deg/s, far above a kick's, is only damped for some answers.
 */
const OVERSPEED = { speed: 2000, answers: 5 };
/** Far past what a joint can do. Units as in `MotorCommand`. */
const MOTOR_RANGES = {
  angle: { name: "angle", least: -720, most: 720 },
  speed: { name: "speed", least: -10_000, most: 10_000 },
  kp: { name: "kp", least: 0, most: 10_000 },
  kd: { name: "kd", least: 0, most: 1000 },
  torque: { name: "torque", least: -1000, most: 1000 },
} as const;
const MOTOR_KEYS = Object.keys(MOTOR_RANGES).join(", ");
/** No pitch is as large, in metres. */
const metres = z.number().min(-200).max(200);
const beamSchema = z.object({ x: metres, y: metres, heading: z.number().min(-1e6).max(1e6) });
const rawSpeechSchema = z.object({
  speaker: z.literal("say"),
  volume: z.number().positive().max(1e6),
  payload: z.base64(),
});

/** What is kept of one servo between answers. */
class Servo {
  /** The angle that it was last told, in degrees. All start at 0, where the robot stands. */
  setPoint = 0;
  /** Whether that came with the user's own gains, so that the joint may be anywhere but there. */
  wasText = false;
  /** The answers for which it is still only damped. */
  damped = 0;
  /** The gains of its last `motor` command, which seldom change, and their text. */
  kp = NaN;
  kd = NaN;
  gainsText = "";

  constructor(readonly opening: string) {}
}

/** The MuJoCo server's commands. */
export class MujocoEncoder implements CommandEncoder {
  readonly #gains: { readonly kp: number; readonly kd: number };
  readonly #servos = new Map<RobotLink, Servo>();
  #readings: JointReadings = { joints: {}, jointSpeeds: {} };
  #seconds = CYCLE_SECONDS;

  constructor(private readonly robot: RobotModel) {
    if (robot.motor.kind !== "servo") throw new TypeError(`Robot type ${robot.type} has no servos.`);
    this.#gains = robot.motor;
    for (const link of robot.links) this.#servos.set(link, new Servo(`(${link.effector} `));
  }

  say(speech: string | Uint8Array, volume = FULL_VOLUME): OneTimeCommand {
    const bytes = typeof speech === "string" || speech instanceof Uint8Array ? Buffer.from(speech) : undefined;
    if (!bytes || bytes.length === 0 || bytes.length > MOST_SPEECH_BYTES) {
      const given = bytes ? `${bytes.length} bytes` : quote(String(speech));
      throw refusal(
        `Speech on the MuJoCo server is text or bytes, 1 to ${MOST_SPEECH_BYTES} bytes long, not ${given}.`,
      );
    }
    return { slot: "speech", text: `(SPK say ${formatNumber(volume)} ${bytes.toString("base64")})` };
  }

  /** The server mirrors x into the own half, and leaves the right team's y in the global frame. */
  beam([x, y, heading]: BeamPlace, side: Side): OneTimeCommand {
    validate(beamSchema, { x, y, heading }, "beam", "INVALID_COMMAND");
    const inOwnHalf = Math.min(x, 0);
    const numbers = [inOwnHalf, side === "left" ? y : -y, heading].map(formatNumber);
    return { slot: "beam", text: `(beam ${numbers.join(" ")})`, place: [inOwnHalf, y, heading] };
  }

  pass(): never {
    throw refusal("The MuJoCo server has no pass mode.");
  }

  /** Checked by hand, because a gait calls it for every joint in every cycle. */
  motor(link: RobotLink, command: MotorCommand): JointGoal {
    if (typeof command !== "object" || command === null) throw refusal(`Motor ${link.joint} needs { ${MOTOR_KEYS} }.`);
    for (const key in command) {
      if (key !== "angle" && key !== "speed" && key !== "kp" && key !== "kd" && key !== "torque")
        throw refusal(`A motor has no ${quote(key)}. Use ${MOTOR_KEYS}.`);
    }
    const { angle = 0, speed = 0, kp = this.#gains.kp, kd = this.#gains.kd, torque = 0 } = command;
    const servo = this.#servos.get(link)!;
    const target = `${checked(link, MOTOR_RANGES.angle, angle)} ${checked(link, MOTOR_RANGES.speed, speed)}`;
    if (kp !== servo.kp || kd !== servo.kd) {
      servo.gainsText = [" ", checked(link, MOTOR_RANGES.kp, kp), " ", checked(link, MOTOR_RANGES.kd, kd), " "].join(
        "",
      );
      [servo.kp, servo.kd] = [kp, kd];
    }
    const text = `${servo.opening}${target}${servo.gainsText}${checked(link, MOTOR_RANGES.torque, torque)})`;
    return { kind: "text", value: angle, text };
  }

  /** Written anew from its values, since the server's reading of odd text need not be ours. */
  decode(command: SArray, side: Side): ReturnType<CommandEncoder["decode"]> {
    const { tag, length } = command;
    const at = (position: number): number => command.number(position);
    const link = this.robot.links.find(({ effector }) => effector === tag);
    if (link && length === 5) {
      return { link, goal: this.motor(link, { angle: at(1), speed: at(2), kp: at(3), kd: at(4), torque: at(5) }) };
    }
    if (tag === "beam" && length === 3)
      return this.beam([-Math.abs(at(1)), side === "left" ? at(2) : -at(2), at(3)], side);
    if (tag === "SPK" && length === 3) {
      const given = { speaker: command.text(1), volume: at(2), payload: command.text(3) };
      const { volume, payload } = validate(rawSpeechSchema, given, "raw speech", "INVALID_COMMAND");
      return this.say(Buffer.from(payload, "base64"), volume);
    }
    const motors = this.robot.links.map(({ effector }) => effector).join(", ");
    throw refusal(
      `The MuJoCo server has no command ${quote(command.source)}. It takes (beam X Y HEADING), (SPK say VOLUME BASE64) ` +
        `and (MOTOR ANGLE SPEED KP KD TORQUE), for the motors ${motors}.`,
    );
  }

  restart(): void {
    for (const servo of this.#servos.values()) [servo.damped, servo.wasText] = [0, true];
  }

  startAnswer(readings: JointReadings, percepts: number): void {
    this.#readings = readings;
    this.#seconds = percepts * CYCLE_SECONDS;
  }

  guard(link: RobotLink): string | undefined {
    const servo = this.#servos.get(link)!;
    if (Math.abs(this.#readings.jointSpeeds[link.joint] ?? 0) > OVERSPEED.speed) servo.damped = OVERSPEED.answers;
    if (servo.damped === 0) return undefined;
    servo.damped--;
    return `(${link.effector} 0 0 0 ${this.#gains.kd} 0)`;
  }

  /**
   * Every motor is in every answer. The server drops all gains when a robot joins or leaves, and obeys nobody's targets
   * while one motor of one robot has none.
   */
  joint(link: RobotLink, goal: JointGoal | undefined): string {
    const servo = this.#servos.get(link)!;
    const { wasText, setPoint } = servo;
    if (goal) servo.wasText = goal.kind === "text";
    if (goal?.kind === "text") {
      servo.setPoint = goal.value;
      return goal.text;
    }
    const from = (wasText ? this.#readings.joints[link.joint] : undefined) ?? setPoint;
    const reach = SET_POINT_SPEED * this.#seconds;
    const wanted = goal?.kind === "speed" ? from + goal.value * this.#seconds : (goal?.value ?? 0);
    const angle = clamp(clamp(wanted, from - reach, from + reach), link.minAngle, link.maxAngle);
    servo.setPoint = angle;
    return `(${link.effector} ${formatNumber(angle)} 0 ${this.#gains.kp} ${this.#gains.kd} 0)`;
  }
}

function checked(
  { joint }: RobotLink,
  { name, least, most }: (typeof MOTOR_RANGES)[keyof MotorCommand],
  value: number,
): string {
  if (typeof value === "number" && value >= least && value <= most) return formatNumber(value);
  throw refusal(
    `The ${name} of motor ${joint} must be a finite number from ${least} to ${most}, not ${quote(String(value))}.`,
  );
}

function refusal(message: string): PitchsightError {
  return new PitchsightError("INVALID_COMMAND", printable(message));
}
