import { randomUUID } from "node:crypto";
import { setMaxListeners } from "node:events";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type Failure, runJob } from "./job.js";
import type { WatchedFrame } from "./mind-reader.js";
import { createFolder, gameName, type GameResult, readResults, writeResult } from "./result.js";
import type { Fixture, GameSettings } from "./settings.js";

export interface SeriesOptions extends Pick<GameSettings, "trustedNetwork" | "command" | "realTime" | "record"> {
  /** One for each game. */
  readonly seeds: readonly number[];
  /** How many games run at once. */
  readonly jobs: number;
  /** The folder of the results. Games that are in it are not played again. */
  readonly out?: string | undefined;
  /** Whether that folder also gets logs and recordings. */
  readonly log: boolean;
  /** Ends the running games, which are lost. */
  readonly signal: AbortSignal;
}

export interface SeriesListener {
  /** `played` counts games, with the shares of those that are under way. */
  onProgress(played: number): void;
  onResult(result: GameResult): void;
  onFailure(failure: Failure, seed: number): void;
  /** Gets every frame of the games that are logged. */
  readonly onFrame?: ((watched: WatchedFrame) => void) | undefined;
}

/** A series with so many failures and no result is given up. One alone may be its seed's, and would come in every resume. */
const MOST_FIRST_FAILURES = 3;

/** Gives the games that finished, by seed. */
export async function playSeries(
  fixture: Fixture,
  { seeds, jobs, out, log, signal, ...rest }: SeriesOptions,
  listener: SeriesListener,
): Promise<GameResult[]> {
  if (out !== undefined) await createFolder(out);
  const waiting = new Set(seeds);
  const kept = out === undefined ? [] : (await readResults(out, fixture)).results;
  const results = kept.filter(({ seed }) => waiting.delete(seed));
  const running = new Map<number, number>();
  let failures = 0;
  // Node warns of a leak from the 11th listener on.
  setMaxListeners(jobs, signal);

  async function work(): Promise<void> {
    for (const seed of waiting) {
      if (signal.aborted || (results.length === 0 && failures >= MOST_FIRST_FAILURES)) return;
      waiting.delete(seed);
      // Without `out`, it stays only for the output of a team that fails.
      const folder = out === undefined ? join(tmpdir(), `pitchsight-${randomUUID()}`) : join(out, gameName(seed));
      const game = { ...fixture, ...rest, seed, folder, isLogged: log && out !== undefined };
      const onProgress = (played: number): void => {
        running.set(seed, played);
        listener.onProgress([...running.values()].reduce((sum, share) => sum + share, results.length));
      };
      const outcome = await runJob(game, onProgress, signal, listener.onFrame);
      running.delete(seed);
      if ("result" in outcome) {
        if (out !== undefined) await writeResult(out, fixture, outcome.result);
        results.push(outcome.result);
        listener.onResult(outcome.result);
      } else if (!signal.aborted) {
        listener.onFailure(outcome.failure, seed);
        failures++;
      }
    }
  }
  await Promise.all(Array.from({ length: jobs }, work));
  return results.sort((a, b) => a.seed - b.seed);
}
