import { once } from "node:events";
import { type ErrorCode, messageOf, PitchsightError } from "../../core/errors/pitchsight-error.js";
import { forkEntry } from "../../core/workers/process.js";
import { decodeBlock } from "./log-block.js";
import type { WatchedFrame } from "./mind-reader.js";
import type { Mind } from "./mind.js";
import type { GameResult } from "./result.js";
import { type GameSettings, TeamError, type TeamIndex } from "./settings.js";

/** Why a game did not end. `stack` is that of a team's own error. */
export interface Failure {
  readonly code: ErrorCode;
  readonly message: string;
  readonly team?: TeamIndex | undefined;
  readonly stack?: string | undefined;
}

export type Outcome = { readonly result: GameResult } | { readonly failure: Failure };
/** What a game's process sends. `played` is the share of the game, and `shown` one frame as a block of the log. */
export type Report =
  Outcome | { readonly played: number } | { readonly shown: { block: unknown; minds: readonly Mind[] } };

/** A game that has not moved for this long has hung. The slowest start of two teams takes less. */
const STALL_MINUTES = 10;

/** Plays a game in a process of its own, so that no game leaves anything to the next. */
export async function runJob(
  game: GameSettings,
  onProgress: (played: number) => void,
  signal: AbortSignal,
  onFrame?: (watched: WatchedFrame) => void,
): Promise<Outcome> {
  // This seeds Math.random(), and 0 would not.
  const child = forkEntry("arena/match/game-worker", [`--random-seed=${1 + (game.seed % (2 ** 31 - 1))}`]);
  let outcome: Outcome | undefined;
  // A team may have left timers behind, or be in a loop. Servers and foreign teams end with the process.
  const kill = (): void => void child.kill("SIGKILL");
  const end = (ending: Outcome): void => {
    outcome ??= ending;
    kill();
  };
  const stalled = setTimeout(() => {
    const message = `The game stood still for ${STALL_MINUTES} minutes. A handler may never return.`;
    end({ failure: { code: "WAIT_TIMEOUT", message } });
  }, STALL_MINUTES * 60_000);
  signal.addEventListener("abort", kill);
  child.on("message", (report: Report) => {
    stalled.refresh();
    if ("played" in report) onProgress(report.played);
    else if ("shown" in report) onFrame?.({ frame: decodeBlock(report.shown.block)[0]!, minds: report.shown.minds });
    else end(report);
  });
  child.send({ ...game, isWatched: !!onFrame }, () => {});
  const [code, killer] = (await once(child, "close")) as [number | null, string | null];
  clearTimeout(stalled);
  signal.removeEventListener("abort", kill);
  const message = `The game's process ended early, with ${killer ?? `exit code ${code}`}.`;
  return outcome ?? { failure: { code: "TEAM_FAILED", message } };
}

export function failureOf(error: unknown): Failure {
  const [team, cause] = error instanceof TeamError ? [error.team, error.cause] : [undefined, error];
  const code = error instanceof PitchsightError ? error.code : "TEAM_FAILED";
  const stack = cause instanceof Error && !(cause instanceof PitchsightError) ? cause.stack : undefined;
  return { code, message: messageOf(error), team, stack };
}
