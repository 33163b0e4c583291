// Tells what the user has named.
import { existsSync } from "node:fs";
import { readdir, stat } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
import { LOG_NAME, openMatchLog, UNFINISHED } from "../../../arena/match/log.js";
import { PitchsightError } from "../../../core/errors/pitchsight-error.js";
import { printable } from "../../../core/errors/printable.js";
import { findRecordings } from "../../../recording/find-recordings.js";
import { readLogInfo } from "../../../recording/read-recording.js";
import { mixedMatches } from "./agreement.js";
import { openLoggedGame, openUnfinishedGame } from "./from-match.js";
import { openMonitorLog } from "./from-monitor-log.js";
import { openRecordings, type RecordingOptions } from "./from-recordings.js";
import type { OpenedGame } from "./game.js";

const HALF_FOLDER = /^half-([12])$/;
const MOST_NAMED = 5;

/** `undefined` for one agent's recording, which has a page of its own. */
export async function openGame(paths: readonly string[], options: RecordingOptions): Promise<OpenedGame | undefined> {
  const [path = "", ...more] = paths;
  if (more.length > 0) {
    const files = (await Promise.all(paths.map(findRecordings))).flat();
    const distinct = new Map(files.map((file) => [resolve(file), file]));
    return openRecordings(`${distinct.size} recordings`, [...distinct.values()], options);
  }
  const info = await stat(path).catch(() => undefined);
  if (info?.isDirectory()) return openFolder(path, options);
  if (info && basename(path) === LOG_NAME + UNFINISHED) return openFolder(dirname(path), options);
  if (info && (await isMatchLog(path))) return openLoggedGame(basename(dirname(resolve(path))), path);
  return (await readLogInfo(path)).kind === "monitor" ? openMonitorLog(path) : undefined;
}

function isMatchLog(path: string): Promise<boolean> {
  return openMatchLog(path).then(
    (log) => log.close().then(() => true),
    (error: PitchsightError) => error.code === "LOG_INVALID",
  );
}

async function openFolder(folder: string, options: RecordingOptions): Promise<OpenedGame> {
  const name = basename(resolve(folder));
  const half = HALF_FOLDER.exec(name)?.[1];
  const gameFolder = half ? join(folder, "..") : folder;
  const names = await readdir(folder).catch(() => []);
  const inside = (pattern: RegExp): string[] =>
    names.filter((each) => pattern.test(each)).sort(new Intl.Collator("en", { numeric: true }).compare);
  const halves = inside(HALF_FOLDER).map((each) => join(folder, each));
  const log = join(gameFolder, LOG_NAME);
  if (existsSync(log)) {
    await refuseStrays(log, [folder, ...halves]);
    return openLoggedGame(basename(resolve(gameFolder)), log, Number(half ?? 1));
  }
  const unfinished = existsSync(log + UNFINISHED) && (await openUnfinishedGame(log + UNFINISHED));
  if (unfinished) return unfinished;
  const games = inside(/^game-\d+$/);
  if (games.length === 1) return openFolder(join(folder, games[0]!), options);
  if (games.length > 1) {
    const listed = [...games.slice(0, MOST_NAMED), ...(games.length > MOST_NAMED ? ["..."] : [])].join(", ");
    const message = `${folder} holds ${games.length} games: ${listed}. Name one, such as ${join(folder, games[0]!)}.`;
    throw new PitchsightError("MIXED_MATCHES", printable(message));
  }
  // A game's recordings can be shown without its log.
  const files = await Promise.all((halves.length > 0 ? halves : [folder]).map(findRecordings));
  return openRecordings(name, files.flat(), options);
}

/** Throws `MIXED_MATCHES` for a recording that the game's log does not list. */
async function refuseStrays(path: string, folders: readonly string[]): Promise<void> {
  const log = await openMatchLog(path);
  await log.close();
  const listed = new Set(log.recordings.map((recording) => resolve(dirname(path), recording.path)));
  for (const folder of folders) {
    // A folder without recordings is no fault here.
    const stray = (await findRecordings(folder).catch(() => [])).find((file) => !listed.has(resolve(file)));
    if (stray) throw mixedMatches(stray, path, "the log does not list that recording");
  }
}
