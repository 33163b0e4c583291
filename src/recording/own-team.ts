import { PitchsightError } from "../core/errors/pitchsight-error.js";
import { printable, quote } from "../core/errors/printable.js";
import type { ParsedData } from "../perception/parsed-data.js";
import { Parser } from "../perception/parser.js";
import type { ServerName } from "../core/soccer/server.js";
import type { Side } from "../core/soccer/side.js";
import { findInData, findTeamNames } from "./opening.js";
import { readRecording } from "./read-recording.js";

/** From a Nao's camera to its own feet, in metres. */
const OWN_REACH = 0.75;
const ENOUGH_SIGHTINGS = 50;
const MOST_MESSAGES_SEARCHED = 15_000;

/** What a log's percepts show of teams. */
export interface SeenTeams {
  /** The agent's own, if it hears itself, sees its own limbs, or no other had joined. */
  readonly own: string | undefined;
  /** The agent's number, if the parser told its own body from the others'. */
  readonly unum?: number;
  readonly all: ReadonlySet<string>;
  /** Empty unless the server names the teams. */
  readonly bySide: Partial<Record<Side, string>>;
}

/** The agent's number, if known, narrows the search. */
export async function findTeams(path: string, unum: number | undefined, server: ServerName): Promise<SeenTeams> {
  const bySide = await findTeamNames(path, server);
  const all = new Set([bySide.left, bySide.right].filter((name) => name !== undefined));
  if (all.size === 0) return { ...(await findOwnLimbs(path, unum, server)), bySide };
  // The vision that names no landmark never shows the agent's own body.
  const decisive = (data: ParsedData): ParsedData | undefined =>
    data.ownBody || data.anonymousLandmarks.length > 0 ? data : undefined;
  const body = (await findInData(path, server, decisive, MOST_MESSAGES_SEARCHED))?.ownBody;
  return { own: body?.team ?? (all.size === 1 ? [...all][0] : undefined), unum: body?.unum, all, bySide };
}

/** Only the agent itself is often within reach and never shows a head. */
async function findOwnLimbs(
  path: string,
  unum: number | undefined,
  server: ServerName,
): Promise<Pick<SeenTeams, "own" | "all">> {
  const parser = new Parser({ server });
  const all = new Set<string>();
  const robots = new Map<string, { team: string; sightings: number }>();
  let messages = 0;
  for await (const message of readRecording(path, { onCut: () => {} })) {
    const { players, heard } = parser.parse(message);
    const own = heard.find(({ direction }) => direction === "self")?.team;
    if (own !== undefined) return { own, all };
    let isEnough = ++messages === MOST_MESSAGES_SEARCHED;
    for (const { team, unum: seen, bodyParts, position } of players) {
      all.add(team);
      if (seen !== (unum ?? seen)) continue;
      const robot = robots.get(`${seen} ${team}`) ?? { team, sightings: 0 };
      robots.set(`${seen} ${team}`, robot);
      const isOther = position ?? bodyParts.head ?? Object.values(bodyParts).some((part) => part.r > OWN_REACH);
      robot.sightings += isOther ? -Infinity : 1;
      isEnough ||= robot.sightings >= ENOUGH_SIGHTINGS;
    }
    if (isEnough) break;
  }
  const fewest = unum === undefined ? ENOUGH_SIGHTINGS : 1;
  const [only, another] = [...robots.values()].filter(({ sightings }) => sightings >= fewest);
  return { own: another ? undefined : only?.team, all };
}

/** Throws `INVALID_OPTIONS`, naming the right team, if what is known of the teams contradicts the `given` name. */
export function checkTeam(path: string, given: string, { own, all }: Pick<SeenTeams, "own" | "all">): void {
  const isRight = own === undefined ? all.has(given) || all.size < 2 : own === given;
  if (isRight) return;
  const right = (own === undefined ? [...all].slice(0, 2) : [own]).map(quote).join(" or ");
  const message = `The agent of ${printable(path)} plays for ${right}, not ${quote(given)}. Correct --team.`;
  throw new PitchsightError("INVALID_OPTIONS", message);
}
