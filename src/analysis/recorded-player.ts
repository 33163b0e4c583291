import { basename } from "node:path";
import { PitchsightError } from "../errors/pitchsight-error.js";
import { printable } from "../errors/printable.js";
import { type RecordedAgent, statedAgent } from "../recording/identify-agent.js";
import { findTeams } from "../recording/own-team.js";
import type { RobotType } from "../soccer/robot.js";
import type { Side } from "../soccer/side.js";

/** Whose percepts are scored. Only running an estimator needs the robot's type. */
export type RecordedPlayer = Omit<RecordedAgent, "unum" | "robotType"> & { unum: number; robotType?: RobotType };

const FILE_NAME = /^(?<side>left|right)-(?<unum>1[01]|[1-9])(?:-type(?<type>[0-4]))?[.-]/;

/** As much as is known of a recording's agent. */
interface InferredAgent {
  agent: Partial<RecordedAgent>;
  /** What was inferred, and from what. */
  inferred: string[];
  /** The file's own robot type, if another one was given. */
  overruledType?: number | string;
}

/**
 * What the server's notice, `given` and the first line leave open comes from a name such as `left-7-type2.msgs` and
 * from what the agent perceives of itself. Throws `INVALID_OPTIONS` if that contradicts a given team.
 */
export async function inferAgent(path: string, given: Partial<RecordedAgent>): Promise<InferredAgent> {
  const { agent, header } = await statedAgent(path, given);
  const name = FILE_NAME.exec(basename(path))?.groups;
  const inferred: string[] = [];
  function infer<Value>(value: Value | undefined, how: string): Value | undefined {
    if (value !== undefined) inferred.push(how);
    return value;
  }
  const fromName = <Value extends number | string>(digits: string | undefined, what: string): Value | undefined =>
    infer(digits ? (Number(digits) as Value) : undefined, `the ${what} from the file's name`);

  agent.side ??= infer(name?.side as Side | undefined, "the side from the file's name");
  agent.unum ??= fromName(name?.unum, "number");
  agent.robotType ??= fromName<RobotType>(name?.type, "robot type");
  agent.teamName ??= infer((await findTeams(path, agent.unum)).own, "the team from what it sees or hears of itself");
  const { robotType } = agent;
  const ownType = header?.robotType ?? (name?.type ? Number(name.type) : robotType);
  return { agent, inferred, overruledType: ownType === robotType ? undefined : ownType };
}

/** {@link inferAgent}, and `INVALID_OPTIONS` if that leaves open what scoring needs. */
export async function findPlayer(
  path: string,
  given: Partial<RecordedAgent>,
  needsType: boolean,
): Promise<Omit<InferredAgent, "agent"> & { player: RecordedPlayer }> {
  const { agent, ...origin } = await inferAgent(path, given);
  const { teamName, side, unum, robotType } = agent;
  const lacksType = needsType && robotType === undefined;
  if (teamName !== undefined && side !== undefined && unum !== undefined && !lacksType) {
    return { player: { ...agent, teamName, side, unum }, ...origin };
  }
  const flags = Object.entries({
    "--team": teamName,
    "--type": lacksType ? undefined : 0,
    "--side": side,
    "--unum": unum,
  })
    .filter(([, value]) => value === undefined)
    .map(([flag]) => flag);
  throw new PitchsightError(
    "INVALID_OPTIONS",
    `${printable(path)} does not say whose percepts it holds. Give ${flags.join(" and ")}, or name the file like left-7-type2.msgs.`,
  );
}
