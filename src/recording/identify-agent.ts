import { adviceFor, DIALECTS } from "../servers/index.js";
import { PitchsightError } from "../core/errors/pitchsight-error.js";
import { printable } from "../core/errors/printable.js";
import type { FieldDimensions } from "../servers/field.js";
import type { RobotType } from "../core/soccer/robot.js";
import { DEFAULT_SERVER, type ServerName } from "../core/soccer/server.js";
import type { Side } from "../core/soccer/side.js";
import { findNotice, findRobot, findServer, findTeamNames } from "./opening.js";
import { checkTeam, findTeams, type SeenTeams } from "./own-team.js";
import { monitorLogGiven, readLogInfo } from "./read-recording.js";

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
  /** `undefined` if neither the log nor the caller gives it. */
  unum?: number;
  /** `false` to do without the pose that the MuJoCo server sends. Default: as the agent did. */
  sentPose?: boolean;
}

/**
 * Finds whose percepts a recording holds. `given` wins over the recording's first line, size by size for the field, and
 * what the server says of side and number over both. The percepts tell the server, and on the MuJoCo server also the
 * robot, the team from its side, and the side from the team. It never guesses: what is still missing, and a team that
 * the recording contradicts, are `INVALID_OPTIONS` errors.
 *
 * @example
 * ```ts
 * const world = new WorldModel(await identifyAgent("match.msgs.gz"));
 * ```
 * @category Recordings
 */
export async function identifyAgent(path: string, given: Partial<RecordedAgent> = {}): Promise<RecordedAgent> {
  return wholeAgent(path, (await statedAgent(path, given)).agent);
}

/** Throws `INVALID_OPTIONS` if a world model needs more than is known of the agent of `path`. */
export function wholeAgent(path: string, agent: Partial<RecordedAgent>): RecordedAgent {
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

/** What a log and its reader state of its agent. */
export interface StatedAgent {
  readonly agent: Partial<RecordedAgent> & { server: ServerName };
  /** The robot type by the file alone. */
  readonly ownType: RobotType | undefined;
  /** For a plain log whose server names the teams. */
  readonly teams: SeenTeams | undefined;
}

/** As much of the agent as the percepts, `given` and the first line state. A given team is checked. */
export async function statedAgent(path: string, given: Partial<RecordedAgent>): Promise<StatedAgent> {
  const { kind, header } = await readLogInfo(path);
  if (kind === "monitor") throw monitorLogGiven(path);
  const server = (await findServer(path)) ?? header?.server ?? given.server ?? DEFAULT_SERVER;
  if (server !== (given.server ?? server)) {
    throw new PitchsightError(
      "INVALID_OPTIONS",
      `${printable(path)} is not of server "${given.server}". ${adviceFor(DIALECTS[server])}`,
    );
  }
  const ownType = header?.robotType ?? (await findRobot(path, server));
  const namesTeams = !header && Object.keys(await findTeamNames(path, server)).length > 0;
  const teams = namesTeams ? await findTeams(path, given.unum, server) : undefined;
  const ownTeam = header?.teamName ?? teams?.own ?? (given.side && teams?.bySide[given.side]);
  const teamName = given.teamName ?? ownTeam;
  const notice = await findNotice(path, { server, teamName });
  const sentPose = given.sentPose ?? header?.sentPose;
  const agent = {
    server,
    teamName,
    robotType: given.robotType ?? ownType,
    side: notice?.side ?? given.side ?? header?.side,
    unum: notice?.unum ?? teams?.unum ?? given.unum ?? header?.unum,
    field: given.field && header?.field ? { ...header.field, ...given.field } : (given.field ?? header?.field),
    ...(sentPose !== undefined && { sentPose }),
  };
  if (teamName !== undefined && teamName !== ownTeam) {
    const { own = ownTeam, all } = teams ?? (await findTeams(path, agent.unum, server));
    checkTeam(path, teamName, { own, all });
  }
  return { agent, ownType, teams };
}
