import { basename } from "node:path";
import { PitchsightError } from "../../core/errors/pitchsight-error.js";
import { printable } from "../../core/errors/printable.js";
import { type RecordedAgent, type StatedAgent, statedAgent } from "../../recording/identify-agent.js";
import { checkTeam, findTeams } from "../../recording/own-team.js";
import type { RobotType } from "../../core/soccer/robot.js";
import type { ServerName } from "../../core/soccer/server.js";
import type { Side } from "../../core/soccer/side.js";

/** Whose percepts are scored. Only running an estimator needs the robot's type. */
export type RecordedPlayer = Omit<RecordedAgent, "unum" | "robotType"> & { unum: number; robotType?: RobotType };

const FILE_NAME = /^(?<side>left|right)-(?<unum>1[01]|[1-9])(?:-type(?<type>[0-4]))?[.-]/;

/** As much as is known of a recording's agent. */
interface InferredAgent {
  agent: StatedAgent["agent"];
  /** What was inferred, and from what. */
  inferred: string[];
  /** The file's own robot type, if another one was given. */
  overruledType?: RobotType;
}

/**
 * What the percepts, `given` and the first line leave open comes from a name such as `left-7-type2.msgs` or
 * `right-4-T1.msgs`, and from what the agent perceives of itself. Throws `INVALID_OPTIONS` if that contradicts a given team.
 */
export async function inferAgent(path: string, given: Partial<RecordedAgent>): Promise<InferredAgent> {
  const { agent, teams, ...stated } = await statedAgent(path, given);
  const name = FILE_NAME.exec(basename(path))?.groups;
  const inferred: string[] = [];
  function infer<Value>(value: Value | undefined, how: string): Value | undefined {
    if (value !== undefined) inferred.push(how);
    return value;
  }
  const numberOf = (digits: string | undefined): number | undefined => (digits ? Number(digits) : undefined);
  const namedSide = name?.side as Side | undefined;
  const namedType = numberOf(name?.type) as RobotType | undefined;

  agent.side ??= infer(namedSide, "the side from the file's name");
  agent.unum ??= infer(numberOf(name?.unum), "the number from the file's name");
  agent.robotType ??= infer(namedType, "the robot type from the file's name");
  if (!teams) {
    const how = "the team from what it sees or hears of itself";
    agent.teamName ??= infer((await findTeams(path, agent.unum, agent.server)).own, how);
  } else if (namedSide && teams.own === undefined && given.side === undefined) {
    // A wrong team would put the agent on the other side, and nothing in the percepts would show it.
    agent.teamName ??= infer(teams.bySide[namedSide], "the team from its side");
    checkTeam(path, agent.teamName!, { ...teams, own: teams.bySide[namedSide] });
  }
  const ownType = stated.ownType ?? namedType;
  return { agent, inferred, overruledType: ownType === agent.robotType ? undefined : ownType };
}

/** {@link inferAgent}, and `INVALID_OPTIONS` if that leaves open what scoring needs. */
export async function findPlayer(
  path: string,
  given: Partial<RecordedAgent>,
  needsType: boolean,
): Promise<Omit<InferredAgent, "agent"> & { player: RecordedPlayer & { server: ServerName } }> {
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
