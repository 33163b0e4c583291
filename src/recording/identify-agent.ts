import { adviceFor, dialectOfPercept, DIALECTS } from "../dialects/dialects.js";
import { PitchsightError } from "../errors/pitchsight-error.js";
import { printable } from "../errors/printable.js";
import { sideOfTeam } from "../perception/parsed-data.js";
import { Parser } from "../pipeline/parser.js";
import type { FieldDimensions } from "../soccer/field.js";
import type { RobotType } from "../soccer/robot.js";
import { DEFAULT_SERVER, type ServerName } from "../soccer/server.js";
import type { Side } from "../soccer/side.js";
import type { RecordingHeader } from "./header.js";
import { checkTeam } from "./own-team.js";
import { monitorLogGiven, readLogInfo, readRecording } from "./read-recording.js";

/** The real server sends its notice within the first few percepts. */
const PERCEPTS_SEARCHED = 200;

/**
 * Whose percepts a recording holds. It suits the `WorldModel` constructor.
 *
 * @category Recordings
 */
export interface RecordedAgent {
  /** Default `"simspark"`. */
  server?: ServerName;
  teamName: string;
  robotType: RobotType;
  /** In metres. `undefined` means the standard field. */
  field?: Partial<FieldDimensions>;
  side: Side;
  /** `undefined` if the log starts after the server's notice and nothing else gives it. */
  unum?: number;
}

/**
 * Finds whose percepts a recording holds. `given` wins over the recording's first line, size by size for the field, and
 * the server's own notice of side and number over both. It never guesses: what is still missing, and a team that the
 * recording contradicts, are `INVALID_OPTIONS` errors.
 *
 * @example
 * ```ts
 * const world = new WorldModel(await identifyAgent("match.msgs.gz"));
 * ```
 * @category Recordings
 */
export async function identifyAgent(path: string, given: Partial<RecordedAgent> = {}): Promise<RecordedAgent> {
  const { agent } = await statedAgent(path, given);
  const { teamName, robotType, side } = agent;
  if (teamName !== undefined && robotType !== undefined && side !== undefined) {
    return { ...agent, teamName, robotType, side };
  }
  const missing = [
    teamName === undefined && "team name (--team NAME)",
    robotType === undefined && "robot type (--type N)",
    side === undefined && "side (--side left|right)",
  ].filter(Boolean);
  throw new PitchsightError(
    "INVALID_OPTIONS",
    `${printable(path)} does not say its agent's ${missing.join(" or ")}. Give it.`,
  );
}

/** As much of the agent as the server's notice, `given` and the first line state. A given team is checked. */
export async function statedAgent(
  path: string,
  given: Partial<RecordedAgent>,
): Promise<{ agent: Partial<RecordedAgent>; header: RecordingHeader | undefined }> {
  const { kind, header } = await readLogInfo(path);
  if (kind === "monitor") throw monitorLogGiven(path);
  const server = (await findServer(path)) ?? header?.server ?? given.server ?? DEFAULT_SERVER;
  if (server !== (given.server ?? server)) {
    throw new PitchsightError(
      "INVALID_OPTIONS",
      `${printable(path)} is not of server "${given.server}". ${adviceFor(DIALECTS[server])}`,
    );
  }
  const teamName = given.teamName ?? header?.teamName;
  const notice = await findNotice(path, { server, teamName });
  const agent = {
    server,
    teamName,
    robotType: given.robotType ?? header?.robotType,
    side: notice?.side ?? given.side ?? header?.side,
    unum: notice?.unum ?? given.unum ?? header?.unum,
    field: given.field && header?.field ? { ...header.field, ...given.field } : (given.field ?? header?.field),
  };
  if (given.teamName !== undefined) await checkTeam(path, given.teamName, header?.teamName, agent.unum);
  return { agent, header };
}

/** The server whose percepts a log holds, if its first ones tell. */
export async function findServer(path: string): Promise<ServerName | undefined> {
  const parser = new Parser();
  let count = 0;
  for await (const message of readRecording(path, { onCut: () => {} })) {
    const dialect = dialectOfPercept(parser.breakDown(message));
    if (dialect || ++count === PERCEPTS_SEARCHED) return dialect?.name;
  }
  return undefined;
}

/** The side, and perhaps the number, that the server gives the agent, if the log starts early enough to show it. */
export async function findNotice(
  path: string,
  { server, teamName = "" }: Partial<RecordedAgent> = {},
): Promise<{ side: Side; unum?: number } | undefined> {
  const parser = new Parser({ server });
  let count = 0;
  for await (const message of readRecording(path, { onCut: () => {} })) {
    const { gameState } = parser.parse(message);
    const side = sideOfTeam(gameState, teamName);
    if (side) return { side, unum: gameState!.unum };
    if (++count === PERCEPTS_SEARCHED) break;
  }
  return undefined;
}
