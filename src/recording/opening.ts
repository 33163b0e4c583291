import { dialectOfPercept, DIALECTS } from "../servers/index.js";
import type { ParseIssue } from "../perception/issues.js";
import type { ParsedData } from "../perception/parsed-data.js";
import { Parser } from "../perception/parser.js";
import type { FieldDimensions } from "../core/soccer/field-layout.js";
import type { RobotType } from "../core/soccer/robot.js";
import type { ServerName } from "../core/soccer/server.js";
import { type Side, sideOfTeam } from "../core/soccer/side.js";
import { Pipeline, type PipelineOptions } from "../world/pipeline.js";
import { readRecording } from "./read-recording.js";

/** A server says what it has to say of an agent within the first few percepts. */
const PERCEPTS_SEARCHED = 200;

/** The first answer that `find` gives on a log's opening messages. */
export async function findEarly<Found>(
  path: string,
  find: (message: Uint8Array) => Found | undefined,
  most = PERCEPTS_SEARCHED,
): Promise<Found | undefined> {
  let count = 0;
  for await (const message of readRecording(path, { onCut: () => {} })) {
    const found = find(message);
    if (found !== undefined || ++count === most) return found;
  }
  return undefined;
}

export function findInData<Found>(
  path: string,
  server: ServerName | undefined,
  find: (data: ParsedData) => Found | undefined,
  most?: number,
): Promise<Found | undefined> {
  const parser = new Parser({ server });
  return findEarly(path, (message) => find(parser.parse(message)), most);
}

/** Whether a percept may have lost one of these items. */
function mayLack(items: RegExp, issues: readonly ParseIssue[]): boolean {
  return issues.some(({ kind, item }) =>
    kind === "invalid" ? items.test(item) : kind !== "unknown" && kind !== "repeated",
  );
}

/** The pitch that a log's opening shows, if the agent was told of another. */
export async function findField(path: string, agent: PipelineOptions): Promise<FieldDimensions | undefined> {
  const pipeline = new Pipeline(agent);
  const { field } = pipeline.world;
  await findEarly(path, (message) => void pipeline.take(message));
  return pipeline.world.field === field ? undefined : pipeline.world.field.dimensions;
}

/** The server whose percepts a log holds, if its first ones tell. */
export function findServer(path: string): Promise<ServerName | undefined> {
  const parser = new Parser();
  return findEarly(path, (message) => dialectOfPercept(parser.breakDown(message))?.name);
}

/** The side, and perhaps the number, that the server gives the agent, if the log starts early enough to show it. */
export function findNotice(
  path: string,
  { server, teamName = "" }: { server?: ServerName; teamName?: string } = {},
): Promise<{ side: Side; unum?: number } | undefined> {
  return findInData(path, server, ({ gameState }) => {
    const side = sideOfTeam(gameState, teamName);
    return side && { side, unum: gameState!.unum };
  });
}

/** The only robot of the server that has the log's joints, in their order. Most Nao types share theirs. */
export function findRobot(path: string, server: ServerName): Promise<RobotType | undefined> {
  return findInData(path, server, ({ joints, issues }) => {
    const names = Object.keys(joints).join();
    const [only, another] = DIALECTS[server].robots.filter((robot) => [...robot.joints.keys()].join() === names);
    return another || mayLack(/^HJ/, issues) ? undefined : only?.type;
  });
}

/** The teams that had joined when the log starts, if the server names them. The agent's is one of them. */
export async function findTeamNames(path: string, server: ServerName): Promise<Partial<Record<Side, string>>> {
  const names = await findInData(path, server, ({ gameState, issues }) => {
    const { teamLeft: left, teamRight: right } = gameState ?? {};
    return mayLack(/^GS(?:$|\/t[lr])/, issues) || (left ?? right) === undefined ? undefined : { left, right };
  });
  return names ?? {};
}
