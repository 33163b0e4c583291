import { mkdir, readdir, readFile, rename, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { z } from "zod";
import { unreadable } from "../../core/errors/file-errors.js";
import { messageOf, PitchsightError } from "../../core/errors/pitchsight-error.js";
import { validate } from "../../core/errors/validate.js";
import { type Fixture, fixtureSchema, pairOf } from "./settings.js";

const count = z.int().min(0);
const resultSchema = z.object({
  seed: z.int(),
  goals: pairOf(count),
  /** Of the time in play with the ball nearer to one goal than the centre circle is: the share at the other's goal. */
  territory: pairOf(z.number()),
  shots: pairOf(count),
  falls: pairOf(count),
  /** By type. */
  fouls: pairOf(z.record(z.string(), count)),
  /** What went wrong without stopping the game, such as a player that crashed. */
  problems: z.array(z.string()),
});
export type GameResult = z.output<typeof resultSchema>;

const STAMP = { format: "pitchsight-game", version: 1 } as const;
const fileSchema = z.object({
  format: z.literal(STAMP.format),
  version: z.literal(STAMP.version, "a newer pitchsight wrote this"),
  fixture: fixtureSchema,
  result: resultSchema,
});

/** The name of a game's folder, and with `.json` of its result. */
export const gameName = (seed: number): string => `game-${seed}`;

/** The file is whole or absent, whenever the job is killed. */
export async function writeResult(folder: string, fixture: Fixture, result: GameResult): Promise<void> {
  const path = join(folder, `${gameName(result.seed)}.json`);
  await writeFile(`${path}.part`, `${JSON.stringify({ ...STAMP, fixture, result })}\n`).catch(unwritable);
  await rename(`${path}.part`, path).catch(unwritable);
}

export async function createFolder(folder: string): Promise<void> {
  await mkdir(folder, { recursive: true }).catch(unwritable);
}

/** The finished games in a folder, by seed. They must be of one fixture, and of `wanted` if that is given. */
export async function readResults(
  folder: string,
  wanted?: Fixture,
): Promise<{ fixture: Fixture | undefined; results: GameResult[] }> {
  let fixture = wanted;
  const results: GameResult[] = [];
  const names = await readdir(folder).catch((cause: unknown) => unreadable(folder, cause));
  for (const name of names.filter((name) => /^game-\d+\.json$/.test(name))) {
    const path = join(folder, name);
    const json = await readFile(path, "utf8")
      .then((text): unknown => JSON.parse(text))
      .catch((cause: unknown) => unreadable(path, cause));
    const file = validate(fileSchema, json, `result in ${path}`, "INVALID_DATA");
    const difference = differenceOf((fixture ??= file.fixture), file.fixture);
    if (difference) {
      const message = `${path} is a game of another series: ${difference} differs. Give each series its own folder.`;
      throw new PitchsightError("FILE_EXISTS", message);
    }
    results.push(file.result);
  }
  return { fixture, results: results.sort((a, b) => a.seed - b.seed) };
}

function differenceOf(a: Fixture, b: Fixture): string | undefined {
  const traits = ({ teams, server, engine, noise, halves, seconds }: Fixture): Record<string, unknown> => ({
    "pitchsight's version or the code of team A": teams[0].fingerprint,
    "the code of team B": teams[1].fingerprint,
    ...{ "--server": server, "--engine": engine, "--noise": noise, "--halves": halves, "--seconds": seconds },
    ...{ "--size": teams[0].size, "--opponents": teams[1].size },
  });
  const other = traits(b);
  return Object.entries(traits(a)).find(([name, value]) => other[name] !== value)?.[0];
}

function unwritable(cause: unknown): never {
  throw new PitchsightError("FILE_UNWRITABLE", `Cannot keep the games: ${messageOf(cause)}`, { cause });
}
