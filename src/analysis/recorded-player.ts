import { basename } from "node:path";
import { PitchsightError } from "../errors/pitchsight-error.js";
import { printable, quote } from "../errors/printable.js";
import { Parser } from "../perception/parser.js";
import { findNotice, type RecordedAgent } from "../recording/identify-agent.js";
import { monitorLogGiven, readLogInfo, readRecording } from "../recording/read-recording.js";
import type { RobotType } from "../soccer/robot.js";
import type { Side } from "../soccer/side.js";

/** Whose percepts are scored. Only running an estimator needs the robot's type. */
export type RecordedPlayer = Omit<RecordedAgent, "unum" | "robotType"> & { unum: number; robotType?: RobotType };

const FILE_NAME = /^(?<side>left|right)-(?<unum>1[01]|[1-9])(?:-type(?<type>[0-4]))?[.-]/;
/** From the camera to the agent's own feet, in metres. */
const OWN_REACH = 0.75;
const ENOUGH_SIGHTINGS = 50;
const MOST_MESSAGES_SEARCHED = 15_000;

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
 * from the limbs that the agent sees of itself. Throws `INVALID_OPTIONS` if those limbs contradict a given team.
 */
export async function inferAgent(path: string, given: Partial<RecordedAgent>): Promise<InferredAgent> {
  const { kind, header } = await readLogInfo(path);
  if (kind === "monitor") throw monitorLogGiven(path);
  const notice = await findNotice(path);
  const name = FILE_NAME.exec(basename(path))?.groups;
  const inferred: string[] = [];
  function infer<Value>(value: Value | undefined, how: string): Value | undefined {
    if (value !== undefined) inferred.push(how);
    return value;
  }
  const fromName = <Value extends number | string>(digits: string | undefined, what: string): Value | undefined =>
    infer(digits ? (Number(digits) as Value) : undefined, `the ${what} from the file's name`);

  const side =
    notice?.side ??
    given.side ??
    header?.side ??
    infer(name?.side as Side | undefined, "the side from the file's name");
  const unum = notice?.unum ?? given.unum ?? header?.unum ?? fromName(name?.unum, "number");
  const robotType = given.robotType ?? header?.robotType ?? fromName<RobotType>(name?.type, "robot type");
  const isTeamRecorded = header?.teamName !== undefined && (given.teamName ?? header.teamName) === header.teamName;
  const ownTeam = unum === undefined || isTeamRecorded ? undefined : await teamOfOwnLimbs(path, unum);
  const teamName =
    given.teamName ?? header?.teamName ?? infer(ownTeam, "the team from the limbs that it sees of itself");
  if (ownTeam !== undefined && ownTeam !== teamName) {
    const message = `The agent of ${printable(path)} sees its own limbs as team ${quote(ownTeam)}, not ${quote(teamName!)}. Leave out --team, or correct it.`;
    throw new PitchsightError("INVALID_OPTIONS", message);
  }
  const agent = { teamName, side, unum, robotType, field: given.field ?? header?.field };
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

/** The one team whose player `unum` is often within reach and never shows a head, as only the agent itself does. */
async function teamOfOwnLimbs(path: string, unum: number): Promise<string | undefined> {
  const parser = new Parser();
  const sightings = new Map<string, number>();
  const candidates = (): [string, number][] => [...sightings].filter(([, count]) => count > 0);
  let messages = 0;
  for await (const message of readRecording(path, { onCut: () => {} })) {
    for (const { team, unum: seen, bodyParts } of parser.parse(message).players) {
      if (seen !== unum) continue;
      const isOther = bodyParts.head || Object.values(bodyParts).some((part) => part.r > OWN_REACH);
      sightings.set(team, isOther ? -Infinity : (sightings.get(team) ?? 0) + 1);
    }
    if (++messages === MOST_MESSAGES_SEARCHED || candidates().some(([, count]) => count >= ENOUGH_SIGHTINGS)) break;
  }
  const [only, another] = candidates();
  return another ? undefined : only?.[0];
}
