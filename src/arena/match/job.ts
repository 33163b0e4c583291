import { fork } from "node:child_process";
import { once } from "node:events";
import { rm } from "node:fs/promises";
import { join } from "node:path";
import { type ErrorCode, messageOf, PitchsightError } from "../../core/errors/pitchsight-error.js";
import type { Spectator } from "./game.js";
import { LOG_NAME, type MatchLog, MatchLogWriter } from "./log.js";
import { createFolder, type GameResult } from "./result.js";
import { type GameSettings, TeamError, type TeamIndex } from "./settings.js";
import { recordingPath } from "./squad.js";

/** Why a game did not end. `stack` is that of a team's own error. */
export interface Failure {
  readonly code: ErrorCode;
  readonly message: string;
  readonly team?: TeamIndex | undefined;
  readonly stack?: string | undefined;
}

export type Outcome = { readonly result: GameResult } | { readonly failure: Failure };
/** `played` is the share of the game. */
type Report = Outcome | { readonly played: number };

const REPORT_EVERY_MS = 250;

/**
 * Plays a game in a process of its own, so that no game leaves anything to the next. `program` is a script and its
 * arguments that call {@link serveJob}.
 */
export async function runJob(
  game: GameSettings,
  program: readonly [string, ...string[]],
  onProgress: (played: number) => void,
  signal: AbortSignal,
): Promise<Outcome> {
  // This seeds Math.random(), and 0 would not. What a team prints must stay out of the results.
  const execArgv = [...process.execArgv, `--random-seed=${1 + (game.seed % (2 ** 31 - 1))}`];
  const stdio = ["ignore", 2, 2, "ipc"] as const;
  const child = fork(program[0], program.slice(1), { execArgv, stdio: [...stdio] });
  const kill = (): void => void child.kill("SIGKILL");
  signal.addEventListener("abort", kill);
  let outcome: Outcome | undefined;
  child.on("message", (report: Report | "ready") => {
    if (report === "ready") child.send(game);
    else if ("played" in report) onProgress(report.played);
    else {
      outcome ??= report;
      // Its files are closed, but a team may have left timers behind.
      kill();
    }
  });
  const [code, killer] = (await once(child, "close")) as [number | null, string | null];
  signal.removeEventListener("abort", kill);
  const message = `The game's process ended early, with ${killer ?? `exit code ${code}`}.`;
  return outcome ?? { failure: { code: "TEAM_FAILED", message } };
}

/** The other end of {@link runJob}. */
export async function serveJob(): Promise<void> {
  const report = (message: Report | "ready"): void => void process.send!(message);
  process.on("disconnect", () => process.kill(process.pid, "SIGKILL"));
  process.on("uncaughtException", (error) => report({ failure: failureOf(error) }));
  report("ready");
  const [game] = (await once(process, "message")) as [GameSettings];
  let reportAt = 0;
  const progress: Spectator = ({ half, gameTime }) => {
    if (performance.now() < reportAt) return;
    reportAt = performance.now() + REPORT_EVERY_MS;
    report({ played: (half - 1 + gameTime / game.seconds) / game.halves });
  };
  try {
    report({ result: await playAndKeep(game, [progress]) });
  } catch (error) {
    report({ failure: failureOf(error) });
  }
}

async function playAndKeep(game: GameSettings, spectators: readonly Spectator[]): Promise<GameResult> {
  const { playGame } = await import("./game.js");
  if (!game.isLogged) return playGame(game, spectators);
  // What is there is from a try that did not finish.
  for (const half of [1, 2]) await rm(join(game.folder, `half-${half}`), { recursive: true, force: true });
  await createFolder(game.folder);
  const log = await MatchLogWriter.open(join(game.folder, LOG_NAME));
  const recordings: MatchLog["recordings"][number][] = [];
  let listedHalf = 0;
  const keep: Spectator = (frame, squads) => {
    const { half } = frame;
    for (const team of half > listedHalf ? ([0, 1] as const) : []) {
      for (const { teamName, unum } of squads[team].agents) {
        recordings.push({ half, team, unum, path: recordingPath(half, teamName, unum) });
      }
    }
    listedHalf = half;
    return log.add(frame);
  };
  try {
    return await playGame(game, [keep, ...spectators]);
  } finally {
    const { server, seed, teams } = game;
    await log.close({ server, seed, teams: [teams[0].path, teams[1].path], recordings });
  }
}

export function failureOf(error: unknown): Failure {
  const [team, cause] = error instanceof TeamError ? [error.team, error.cause] : [undefined, error];
  const code = error instanceof PitchsightError ? error.code : "TEAM_FAILED";
  const stack = cause instanceof Error && !(cause instanceof PitchsightError) ? cause.stack : undefined;
  return { code, message: messageOf(error), team, stack };
}
