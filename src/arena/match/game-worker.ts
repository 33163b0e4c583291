// The process of one game: the other end of runJob.
import { once } from "node:events";
import { rm, rmdir, stat } from "node:fs/promises";
import { join } from "node:path";
import { playGame, type Spectator } from "./game.js";
import { failureOf, type Report } from "./job.js";
import { LOG_NAME, type MatchLog, MatchLogWriter, UNFINISHED } from "./log.js";
import { encodeBlock } from "./log-block.js";
import { MindReader, type WatchedFrame } from "./mind-reader.js";
import { createFolder, type GameResult } from "./result.js";
import type { GameSettings } from "./settings.js";
import { recordingPath } from "./squad.js";

const REPORT_EVERY_MS = 250;

async function playAndKeep(game: GameSettings, spectators: readonly Spectator[]): Promise<GameResult> {
  async function clear(): Promise<void> {
    for (const name of ["half-1", "half-2", LOG_NAME, LOG_NAME + UNFINISHED]) {
      await rm(join(game.folder, name), { recursive: true, force: true });
    }
    // It may not be there, or hold files of the user's.
    await rmdir(game.folder).catch(() => {});
  }
  // What is there is from a try that did not finish.
  await clear();
  if (!game.isLogged) {
    const result = await playGame(game, spectators);
    if (result.problems.length === 0) await clear();
    return result;
  }

  await createFolder(game.folder);
  const log = await MatchLogWriter.open(join(game.folder, LOG_NAME));
  const recordings: MatchLog["recordings"][number][] = [];
  let listedHalf = 0;
  const minds = new MindReader();
  async function add(watched: WatchedFrame | undefined): Promise<void> {
    if (!watched) return;
    if (game.isWatched) report({ shown: { block: encodeBlock([watched.frame]), minds: watched.minds } });
    await log.add(watched.frame, watched.minds);
  }
  const keep: Spectator = (frame, squads) => {
    const { half } = frame;
    for (const team of half > listedHalf ? ([0, 1] as const) : []) {
      for (const { teamName, unum } of squads[team].agents) {
        recordings.push({ half, team, unum, path: recordingPath(half, teamName, unum) });
      }
    }
    listedHalf = half;
    return add(minds.next(frame, squads));
  };
  try {
    return await playGame(game, [keep, ...spectators]);
  } finally {
    await add(minds.last());
    for (const each of recordings) each.bytes = (await stat(join(game.folder, each.path)).catch(() => {}))?.size;
    const { server, seed, teams } = game;
    await log.close({ server, seed, teams: [teams[0].path, teams[1].path], recordings });
  }
}

const report = (message: Report): void => void process.send!(message);
process.on("disconnect", () => process.kill(process.pid, "SIGKILL"));
process.on("uncaughtException", (error) => report({ failure: failureOf(error) }));
const [game] = (await once(process, "message")) as [GameSettings];

let reportAt = 0;
const progress: Spectator = ({ half, gameTime }) => {
  if (performance.now() < reportAt) return;
  reportAt = performance.now() + REPORT_EVERY_MS;
  report({ played: (half - 1 + gameTime / game.seconds) / game.halves });
};
playAndKeep(game, [progress]).then(
  (result) => report({ result }),
  (error: unknown) => report({ failure: failureOf(error) }),
);
