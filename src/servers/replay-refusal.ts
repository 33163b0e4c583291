// A replay shows one agent's percepts, and the world model misreads them under any other team name or robot type.
// A real server refuses silently; the replay server says whose recording it has.
import { PitchsightError } from "../core/errors/pitchsight-error.js";
import { quote } from "../core/errors/printable.js";
import type { RobotType } from "../core/soccer/robot.js";
import type { Application } from "./handshake.js";

const MESSAGE = /^\(replay (?:\(type ([0-4]|T1|K1)\) )?(?:\(unum (\d+)\) )?\(teamname (.*)\)\)$/s;

/** The refusal of an agent that is not the recorded one. */
export class ReplayRefusal extends PitchsightError {
  constructor(
    readonly teamName: string,
    /** A plain log does not tell it. */
    readonly robotType: RobotType | undefined,
    /** Only where the percepts do not tell an agent its number. */
    readonly unum?: number,
  ) {
    const options = [
      `teamName ${quote(teamName)}`,
      ...(robotType === undefined ? [] : [`robotType ${JSON.stringify(robotType)}`]),
      ...(unum === undefined ? [] : [`unum ${unum}`]),
    ].join(" and ");
    super("INIT_REFUSED", `This replay was recorded by another agent. Connect with ${options}.`);
  }

  /** The refusal that a server's message holds, if it is one. */
  static from(message: Uint8Array): ReplayRefusal | undefined {
    const [, type, unum, teamName] = MESSAGE.exec(Buffer.from(message).toString()) ?? [];
    if (teamName === undefined) return undefined;
    const robotType = (/^\d$/.test(type ?? "") ? Number(type) : type) as RobotType | undefined;
    return new ReplayRefusal(teamName, robotType, unum ? Number(unum) : undefined);
  }

  /** What the replay server sends in place of a percept. */
  toWire(): string {
    const type = this.robotType === undefined ? "" : `(type ${this.robotType}) `;
    const unum = this.unum === undefined ? "" : `(unum ${this.unum}) `;
    return `(replay ${type}${unum}(teamname ${this.teamName}))`;
  }
}

/** The options to try again with, if a join failed only for what they left open and the server has said what it wants. */
export function amendedAfter<Options extends Partial<Application>>(
  error: unknown,
  options: Options,
): Options | undefined {
  if (!(error instanceof ReplayRefusal) || error.teamName !== options.teamName) return undefined;
  const [robotType, unum] = [options.robotType ?? error.robotType, options.unum || error.unum];
  const isNew = robotType !== options.robotType || unum !== (options.unum || undefined);
  return isNew ? { ...options, robotType, unum } : undefined;
}
