import { createHash } from "node:crypto";
import { availableParallelism } from "node:os";
import { z } from "zod";
import { PitchsightError } from "../core/errors/pitchsight-error.js";
import { validate } from "../core/errors/validate.js";
import type { RobotType } from "../core/soccer/robot.js";
import { Pool } from "../core/workers/pool.js";
import { forkWorker } from "../core/workers/process.js";
import { type Digests, readCheckpoint, staleCheckpoint, writeCheckpoint } from "./checkpoint.js";
import { defaultPopulation, initialState, sample, type Sample, update } from "./cma-es.js";
import { type Episode, episodeWorker } from "./episodes.js";
import { loadTask } from "./load-task.js";
import { gaussianRandom } from "./random.js";
import { recipeOf } from "./recipe.js";
import { SearchSpace } from "./search-space.js";
import { MOST_SERVERS } from "./session-jobs.js";
import { fastestEngine, type SessionOptions, sessionShape, startTraining, type TrainingSession } from "./session.js";
import { mean, median } from "./statistics.js";
import { checkTask, type TuningTask } from "./task.js";
import type { WorkerSetup } from "./worker.js";

/**
 * The options of {@link tune}.
 *
 * @category Training
 */
export interface TuneOptions<Parameters extends object = object> extends Omit<SessionOptions, "monitor"> {
  /** How many generations to reach, those of a checkpoint included. Default 100. */
  generations?: number;
  /** Candidates per generation, 4 to 1000. Default 4 + 3 ln n for n tuned numbers. More cope better with noise. */
  population?: number;
  /** Episodes per candidate, whose scores are averaged. Default 1. */
  episodes?: number;
  /** The fresh episodes on which the result is compared with the start. Default 30. */
  finalEpisodes?: number;
  /** Decides the candidates and the episodes' random numbers. Default 1. */
  seed?: number;
  /**
   * How many episodes run at once, 1 to 64. A built-in task or a module's gets a process for each, by default one per
   * core. Any other task cannot leave this thread, and its default is 1.
   */
  servers?: number;
  /** A file that is written after every generation. If it exists, the run goes on from it. */
  checkpoint?: string;
  /** Called after every generation. */
  onProgress?: (progress: TuneProgress<Parameters>) => void;
  /** Stops the run after the episodes under way. It then rejects with `ABORTED`. */
  signal?: AbortSignal;
  /** Starts a server and joins it, for a setup of your own. Default {@link startTraining}. */
  connect?: (robotType: RobotType, options: SessionOptions) => Promise<TrainingSession>;
}

/**
 * The outcome of a run.
 *
 * @category Training
 */
export interface TuneResult<Parameters extends object = object> {
  /** The centre of the search if that beat the start on fresh episodes, and otherwise the start. */
  readonly parameters: Parameters;
  /** The mean score of `parameters` on those episodes. */
  readonly score: number;
  /** That of the start. */
  readonly startScore: number;
  /** How many generations are done. */
  readonly generation: number;
}

/**
 * What {@link TuneOptions.onProgress} is told.
 *
 * @category Training
 */
export interface TuneProgress<Parameters extends object = object> {
  /** The centre of the search. Under noise it is a better choice than the luckiest candidate. */
  readonly parameters: Parameters;
  /** Its mean score, on episodes that had no part in choosing it. */
  readonly score: number;
  /** How many generations are done. */
  readonly generation: number;
  /** The best score among this generation's candidates. */
  readonly best: number;
  /** Their median score. */
  readonly median: number;
  /** The width of the search, as a multiple of the task's steps. It shrinks as the search settles. */
  readonly sigma: number;
}

/** Streams below 0 draw the candidates. The generations' episodes count up from 0, and never get this far. */
const FIRST_FINAL_STREAM = 2 ** 30;

const optionsSchema = z.strictObject({
  generations: z.int().min(1).default(100),
  population: z.int().min(4).max(1000).optional(),
  episodes: z.int().min(1).max(1000).default(1),
  finalEpisodes: z.int().min(1).max(10_000).default(30),
  seed: z.int().default(1),
  servers: z.int().min(1).max(MOST_SERVERS).optional(),
  checkpoint: z.string().min(1).optional(),
  onProgress: z.function().optional(),
  signal: z.instanceof(AbortSignal).optional(),
  ...sessionShape,
  connect: z.function().optional(),
});

/**
 * Searches for the parameters with the highest score, by CMA-ES, on arenas that it starts and ends.
 *
 * @param task - A task, or the path of a module whose default export is one.
 * @example
 * ```ts
 * const { parameters } = await tune(walkTask("T1"), { generations: 50, checkpoint: "walk.json" });
 * ```
 * @category Training
 */
export async function tune<Parameters extends object>(
  task: TuningTask<Parameters> | string,
  options: TuneOptions<Parameters> = {},
): Promise<TuneResult<Parameters>> {
  if (typeof task === "string")
    return tune((await loadTask({ name: task, motion: {} })) as TuningTask<Parameters>, options);
  checkTask(task);
  const checked = validate(optionsSchema, options, "options for tune");
  const space = new SearchSpace(task);
  const { generations, episodes, seed, checkpoint, population = defaultPopulation(space.axes.length) } = checked;
  const engine = checked.engine ?? fastestEngine(task.robotType, checked.command);
  const recipe = recipeOf(task);
  const digests: Digests = {
    setup: digest([task.robotType, task.parameters, space.axes, seed, population, episodes]),
    episode: digest([engine, checked.noise, recipe ? [recipe.fingerprint, recipe.motion] : task.episode.toString()]),
  };
  const saved = checkpoint === undefined ? undefined : await readCheckpoint(checkpoint, digests);
  const pool = poolFor(task, { ...options, engine });

  /** Each candidate's mean on the same episodes. One that broke the physics scores as the worst that did not, or `floor`. */
  async function scoresOf(
    candidates: readonly Parameters[],
    first: number,
    count: number,
    floor?: number,
  ): Promise<number[]> {
    const streams = Array.from({ length: count }, (_, k) => first + k);
    const played = await pool.run(
      candidates.flatMap((parameters) => streams.map((stream) => ({ parameters, seed, stream }))),
    );
    const sound = played.filter((score) => score !== undefined);
    const worst = sound.length > 0 ? sound.reduce((least, score) => Math.min(least, score)) : floor;
    if (worst === undefined) throw new PitchsightError("PHYSICS_DIVERGED", "The physics diverged in every episode.");
    return candidates.map((_, k) => mean(played.slice(k * count, (k + 1) * count).map((score) => score ?? worst)));
  }

  let search = saved?.search ?? initialState(space.axes.length);
  const centre = (): Parameters => space.parametersAt(search.mean);
  const scoreOfCentre = async (floor: number): Promise<number> =>
    (await scoresOf([centre()], search.generation * episodes, episodes, floor))[0]!;
  try {
    // No digest sees what an episode imports or closes over. But an engine that repeats itself must repeat the score.
    if (saved?.episode && engine === "embedded") {
      const score = await scoreOfCentre(saved.score);
      if (score !== saved.score && score === (await scoreOfCentre(saved.score)))
        throw staleCheckpoint(checkpoint!, "scores");
    }
    while (search.generation < generations) {
      const samples = sample(search, population, gaussianRandom(seed, -1 - search.generation));
      const candidates = samples.map(({ x }) => space.parametersAt(x));
      const scores = await scoresOf(candidates, search.generation * episodes, episodes);
      search = update(search, ranked(samples, scores, space));
      const [parameters, score, { generation, sigma }] = [centre(), await scoreOfCentre(Math.min(...scores)), search];
      if (checkpoint !== undefined) await writeCheckpoint(checkpoint, { parameters, score, ...digests, search });
      options.onProgress?.({ parameters, score, generation, best: Math.max(...scores), median: median(scores), sigma });
    }
    const rivals = [structuredClone(task.parameters), centre()];
    const scores = await scoresOf(rivals, FIRST_FINAL_STREAM, checked.finalEpisodes);
    const winner = scores[1]! > scores[0]! ? 1 : 0;
    return {
      parameters: rivals[winner]!,
      score: scores[winner]!,
      startScore: scores[0]!,
      generation: search.generation,
    };
  } finally {
    await pool.close();
  }
}

function poolFor(task: TuningTask, given: Omit<TuneOptions, "onProgress">): Pool<Episode, number | undefined> {
  const { robotType, monitor } = task;
  const { engine, noise, trustedNetwork, command, timeoutMs, connect = startTraining, signal } = given;
  const options = { engine, noise, trustedNetwork, command, timeoutMs, monitor };
  const recipe = given.connect ? undefined : recipeOf(task);
  const { servers = recipe ? Math.min(availableParallelism(), MOST_SERVERS) : 1 } = given;
  const setup: WorkerSetup = { robotType, options, recipe };
  return new Pool(
    () =>
      recipe && servers > 1
        ? forkWorker("training/worker", setup)
        : episodeWorker(task, () => connect(robotType, options)),
    servers,
    signal,
  );
}

/** Best first. Outside the bounds the score is flat, so a penalty on the scale of the scores leads back inside. */
function ranked(samples: readonly Sample[], scores: readonly number[], space: SearchSpace<object>): Sample[] {
  const spread = Math.max(...scores) - median(scores) || 1;
  const merits = samples.map(({ x }, k) => scores[k]! - (spread * space.excess(x)) / space.axes.length);
  return [...samples.keys()].sort((a, b) => merits[b]! - merits[a]!).map((k) => samples[k]!);
}

function digest(value: unknown): string {
  return createHash("sha256").update(JSON.stringify(value)).digest("hex");
}
