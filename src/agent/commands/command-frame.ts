import type { JointName, RobotLink, RobotModel } from "../../core/soccer/robot.js";
import type { BeamPlace, CommandEncoder, JointGoal, JointReadings, OneTimeCommand } from "./command-encoder.js";

/** The owner of what the user's own code commands, as opposed to a plugin. */
export const USER = "user";
/** The owner of what the agent sends so that a robot without commands stands. */
const NOBODY = "default";
/** The owner of what replaces a command that would endanger the server. */
const GUARD = "guard";

/**
 * One command of an answer.
 *
 * @category Agent
 */
export interface Command {
  /** What it is for. Each slot but `other` holds one command per answer. */
  readonly slot: JointName | "speech" | "beam" | "pass" | "other";
  /**
   * `"user"` for your own code, a plugin's `name`, `"default"` for a servo that nobody has commanded, or `"guard"` for one
   * that is damped because it spins.
   */
  readonly owner: string;
  /** As on the wire. For a joint's overridden target or speed it is in words, such as `target 30`. */
  readonly text: string;
}

/** The commands of one answer. */
export interface EncodedFrame {
  readonly text: string;
  readonly commands: readonly Command[];
  readonly overridden: readonly Command[];
  readonly beam: BeamPlace | undefined;
}

interface Claim<Value> {
  readonly value: Value;
  readonly owner: string;
  /** The number of the answer that it was made for. */
  readonly answer: number;
}

/**
 * The commands for the coming answer: one slot per joint, one for speech and one for the beam. In one cycle the later
 * call wins a slot, except that a plugin never takes one from the user. Joints keep their goal over answers.
 */
export class CommandFrame {
  /** Who is calling. */
  owner = USER;
  readonly #goals = new Map<RobotLink, Claim<JointGoal>>();
  #oneTime: Claim<OneTimeCommand>[] = [];
  #overridden: Command[] = [];
  #answer = 0;

  constructor(
    private readonly robot: RobotModel,
    private readonly encoder: CommandEncoder,
  ) {}

  setGoal(link: RobotLink, goal: JointGoal): void {
    const claim = this.#claim(goal);
    const held = this.#goals.get(link);
    const isThisCycle = held?.answer === this.#answer;
    const loser = isThisCycle && !outranks(claim, held) ? claim : held;
    if (loser === held) this.#goals.set(link, claim);
    // Replacing the goal of an earlier cycle is the normal thing, unless a text ends a target or speed unnoticed.
    if (loser && (isThisCycle || (goal.kind === "text" && loser.value.kind !== "text"))) {
      this.#overridden.push(describeGoal(link, loser));
    }
  }

  add(command: OneTimeCommand): void {
    const claim = this.#claim(command);
    const held = command.slot && this.#oneTime.find(({ value }) => value.slot === command.slot);
    if (!held) return void this.#oneTime.push(claim);
    const wins = outranks(claim, held);
    if (wins) this.#oneTime[this.#oneTime.indexOf(held)] = claim;
    this.#overridden.push(describe(wins ? held : claim));
  }

  /** Encodes the answer to a percept, and starts the next. `percepts` counts the skipped ones too. */
  take(readings: JointReadings, percepts: number): EncodedFrame {
    const commands: Command[] = [];
    this.encoder.startAnswer(readings, percepts);
    for (const link of this.robot.links) {
      const claim = this.#goals.get(link);
      const guard = this.encoder.guard?.(link);
      if (guard && claim) this.#overridden.push(describeGoal(link, claim));
      const text = guard ?? this.encoder.joint(link, claim?.value);
      if (text) commands.push({ slot: link.joint, owner: guard ? GUARD : (claim?.owner ?? NOBODY), text });
    }
    let beam: BeamPlace | undefined;
    for (const claim of this.#oneTime) {
      commands.push(describe(claim));
      beam ??= claim.value.place;
    }
    let text = "";
    for (const command of commands) text += command.text;
    const overridden = this.#overridden;
    this.#oneTime = [];
    this.#overridden = [];
    this.#answer++;
    return { text, commands, overridden, beam };
  }

  #claim<Value>(value: Value): Claim<Value> {
    return { value, owner: this.owner, answer: this.#answer };
  }
}

function outranks(later: Claim<unknown>, earlier: Claim<unknown>): boolean {
  return later.owner === USER || earlier.owner !== USER;
}

function describe({ value, owner }: Claim<OneTimeCommand>): Command {
  return { slot: value.slot ?? "other", owner, text: value.text };
}

function describeGoal({ joint }: RobotLink, { value, owner }: Claim<JointGoal>): Command {
  return { slot: joint, owner, text: value.kind === "text" ? value.text : `${value.kind} ${value.value}` };
}
