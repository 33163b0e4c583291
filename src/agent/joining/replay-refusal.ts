// A replay shows one agent's percepts, and the world model misreads them under any other team name or robot type.
// A real server refuses silently; the replay server says whose recording it has.
import { PitchsightError } from "../../errors/pitchsight-error.js";
import { quote } from "../../errors/printable.js";
import type { RobotType } from "../../soccer/robot.js";

const MESSAGE = /^\(replay (?:\(type ([0-4]|T1|K1)\) )?\(teamname (.*)\)\)$/s;

/** The refusal of an agent that is not the recorded one. */
export class ReplayRefusal extends PitchsightError {
  constructor(
    readonly teamName: string,
    /** A plain log does not tell it. */
    readonly robotType: RobotType | undefined,
  ) {
    const options = `teamName ${quote(teamName)}${robotType === undefined ? "" : ` and robotType ${JSON.stringify(robotType)}`}`;
    super("INIT_REFUSED", `This replay was recorded by another agent. Connect with ${options}.`);
  }

  /** The refusal that a server's message holds, if it is one. */
  static from(message: Uint8Array): ReplayRefusal | undefined {
    const [, type, teamName] = MESSAGE.exec(Buffer.from(message).toString()) ?? [];
    if (teamName === undefined) return undefined;
    return new ReplayRefusal(teamName, (/^\d$/.test(type ?? "") ? Number(type) : type) as RobotType | undefined);
  }

  /** What the replay server sends in place of a percept. */
  toWire(): string {
    const type = this.robotType === undefined ? "" : `(type ${this.robotType}) `;
    return `(replay ${type}(teamname ${this.teamName}))`;
  }
}
