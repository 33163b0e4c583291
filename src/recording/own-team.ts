import { PitchsightError } from "../errors/pitchsight-error.js";
import { printable, quote } from "../errors/printable.js";
import { Parser } from "../pipeline/parser.js";
import { readRecording } from "./read-recording.js";

/** From a Nao's camera to its own feet, in metres. */
const OWN_REACH = 0.75;
const ENOUGH_SIGHTINGS = 50;
const MOST_MESSAGES_SEARCHED = 15_000;

/** What a log's percepts show of teams. */
export interface SeenTeams {
  /** The agent's own, if it hears itself or sees its own limbs. */
  readonly own: string | undefined;
  readonly all: ReadonlySet<string>;
}

/** Only the agent itself is often within reach and never shows a head. Its number, if known, narrows the search. */
export async function findTeams(path: string, unum: number | undefined): Promise<SeenTeams> {
  const parser = new Parser();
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

/** Throws `INVALID_OPTIONS`, naming the right team, if the percepts or the `recorded` name contradict the `given` one. */
export async function checkTeam(
  path: string,
  given: string,
  recorded: string | undefined,
  unum: number | undefined,
): Promise<void> {
  if (given === recorded) return;
  const { own = recorded, all } = await findTeams(path, unum);
  const isRight = own === undefined ? all.has(given) || all.size < 2 : own === given;
  if (isRight) return;
  const right = (own === undefined ? [...all].slice(0, 2) : [own]).map(quote).join(" or ");
  const message = `The agent of ${printable(path)} plays for ${right}, not ${quote(given)}. Correct --team.`;
  throw new PitchsightError("INVALID_OPTIONS", message);
}
