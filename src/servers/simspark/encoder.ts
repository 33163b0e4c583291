import { z } from "zod";
import type {
  BeamPlace,
  CommandEncoder,
  JointGoal,
  JointReadings,
  OneTimeCommand,
} from "../../agent/commands/command-encoder.js";
import { formatNumber, wireWord } from "../../agent/commands/commands.js";
import { PitchsightError } from "../../core/errors/pitchsight-error.js";
import { validate } from "../../core/errors/validate.js";
import { DEGREES_PER_RADIAN, RADIANS_PER_DEGREE } from "../../core/geometry/angles.js";
import type { RobotLink, RobotModel } from "../../core/soccer/robot.js";
import type { SArray } from "../../core/wire/s-array.js";
import { SpeedController } from "./speed-controller.js";

const speechSchema = wireWord(20);
/** The same rule, for the radio's message in every cycle. The schema is slow, and only words the refusal. */
const SPEECH = /^(?!;)[!#-&*-[\]-~]{1,20}$/;
/** Larger numbers mean nothing to the server, and from 1e21 JavaScript prints an exponent. */
const commandNumber = z.number().min(-1e6).max(1e6);
const beamSchema = z.object({ x: commandNumber, y: commandNumber, heading: commandNumber });

/** SimSpark's commands. */
export class SimsparkEncoder implements CommandEncoder {
  #speeds = new SpeedController();
  readonly #sentTexts = new WeakSet<JointGoal>();
  /** By joint: how its command starts, and the whole one that holds it still. */
  readonly #texts: ReadonlyMap<RobotLink, { readonly opening: string; readonly still: string }>;

  constructor(private readonly robot: RobotModel) {
    this.#texts = new Map(
      robot.links.map((link) => [link, { opening: `(${link.effector} `, still: `(${link.effector} 0)` }]),
    );
  }

  say(speech: string | Uint8Array): OneTimeCommand {
    const text = speech instanceof Uint8Array ? Buffer.from(speech).toString() : speech;
    if (typeof text !== "string" || !SPEECH.test(text)) validate(speechSchema, text, "say text", "INVALID_COMMAND");
    return { slot: "speech", text: `(say ${text})` };
  }

  beam(place: BeamPlace): OneTimeCommand {
    const [x, y, heading] = place;
    validate(beamSchema, { x, y, heading }, "beam", "INVALID_COMMAND");
    return { slot: "beam", text: `(beam ${place.map(formatNumber).join(" ")})`, place };
  }

  pass(): OneTimeCommand {
    return { slot: "pass", text: "(pass)" };
  }

  motor(): never {
    const message = "setMotor() is for the MuJoCo server. SimSpark's motors take setJointTarget() or setJointSpeed().";
    throw new PitchsightError("INVALID_COMMAND", message);
  }

  decode(command: SArray): ReturnType<CommandEncoder["decode"]> {
    const { tag, source: text } = command;
    const link = this.robot.links.find(({ effector }) => effector === tag);
    // The server reads junk as 0.
    const number = (position: number): number => command.number(position) || 0;
    if (link) return { link, goal: { kind: "text", value: number(1) * DEGREES_PER_RADIAN, text } };
    if (tag === "beam") return { slot: "beam", text, place: [number(1), number(2), number(3)] };
    return { slot: tag === "say" ? "speech" : tag === "pass" ? "pass" : undefined, text };
  }

  restart(): void {
    this.#speeds = new SpeedController();
  }

  startAnswer({ joints }: JointReadings, percepts: number): void {
    this.#speeds.startAnswer(joints, percepts);
  }

  /**
   * Targets and speeds are repeated in every answer, because the server ignores a command at a stop, turns it into 0
   * while a self-collision has frozen the joint, and announces neither. The user's own text goes once.
   */
  joint(link: RobotLink, goal: JointGoal | undefined): string {
    if (!goal || (goal.kind === "text" && this.#sentTexts.has(goal))) return "";
    const speed = this.#speeds.speedFor(link, goal);
    const { opening, still } = this.#texts.get(link)!;
    if (goal.kind !== "text") return speed === 0 ? still : `${opening}${formatNumber(speed * RADIANS_PER_DEGREE)})`;
    this.#sentTexts.add(goal);
    return goal.text;
  }
}
