import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { WatchedFrame } from "../../arena/match/mind-reader.js";
import { gameName } from "../../arena/match/result.js";
import type { ServerName } from "../../core/soccer/server.js";
import { liveGame } from "../inspector/team/from-match.js";
import { serveGame } from "../inspector/team/team-site.js";
import { keepHeapSmall } from "./heap.js";
import { warn } from "./output.js";

/** The team view of the game that `pitchsight match --watch` plays. */
export interface Watch {
  /** The series' folder. The players' own views need their recordings, so there always is one. */
  readonly out: string;
  readonly onFrame: (watched: WatchedFrame) => void;
  /** Call it when the game is over. The page stays until Ctrl-C. */
  finish(): Promise<void>;
  /** Takes the page down, which would keep the process alive. */
  close(): Promise<void>;
}

export async function watchGame(server: ServerName, seed: number, given: string | undefined): Promise<Watch> {
  const out = given ?? mkdtempSync(join(tmpdir(), "pitchsight-"));
  // The message of a failure may name a team's output in it.
  process.on("exit", (code) => given === undefined && code !== 1 && rmSync(out, { recursive: true, force: true }));
  const folder = join(out, gameName(seed));
  const { game, take } = liveGame(folder, server);
  keepHeapSmall();
  const page = await serveGame(game, 0);
  // Standard output is for the result.
  console.error(`Inspector at ${page.url}`);
  let isStopped = false;
  for (const signal of ["SIGINT", "SIGTERM"]) {
    process.once(signal, () => {
      isStopped = true;
      void page.close();
    });
  }
  async function finish(): Promise<void> {
    game.isLive = false;
    if (isStopped) return;
    if (game.frames.frameCount > 0) return console.error("The game is over, and stays on show. Stop with Ctrl-C.");
    if (!process.exitCode) warn(`This game was played before. See it with: pitchsight inspect ${folder}`);
    await page.close();
  }
  return { out, onFrame: take, finish, close: () => page.close() };
}
