import { createHash } from "node:crypto";
import { z } from "zod";
import type { Agent } from "../agent/connect/agent.js";
import { PitchsightError } from "../core/errors/pitchsight-error.js";
import { quote } from "../core/errors/printable.js";
import { validate } from "../core/errors/validate.js";
import type { RobotType } from "../core/soccer/robot.js";
import { AgentPool } from "./agent-pool.js";
import { readCheckpoint, writeCheckpoint } from "./checkpoint.js";
import { defaultPopulation, initialState, sample, type Sample, update } from "./cma-es.js";
import { gaussianRandom, uniformRandom } from "./random.js";
import { SearchSpace } from "./search-space.js";
import { type SessionOptions, startTraining, type TrainingSession } from "./session.js";
import { mean, median } from "./statistics.js";
import type { TuningTask } from "./task.js";

/**
 * The options of {@link tune}.
 *
 * @category Training
 */
export interface TuneOptions<Parameters extends object = object> extends SessionOptions {
  /** How many generations to reach, those of a checkpoint included. Default 100. */
  generations?: number;
  /** Candidates per generation, 4 to 1000. Default 4 + 3 ln n for n tuned numbers. More cope better with noise. */
  population?: number;
  /** Episodes per candidate, whose scores are averaged. Default 1. */
  episodes?: number;
  /** Decides the candidates and the episodes' random numbers. Default 1. */
  seed?: number;
  /** How many servers run at once, 1 to 64. Default 1. */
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
 * The outcome of a run so far.
 *
 * @category Training
 */
export interface TuneResult<Parameters extends object = object> {
  /** The centre of the search. Under noise it is a better choice than the luckiest candidate. */
  readonly parameters: Parameters;
  /** The mean score of `parameters`, on episodes that had no part in choosing them. */
  readonly score: number;
  /** How many generations are done. */
  readonly generation: number;
}

/**
 * What {@link TuneOptions.onProgress} is told.
 *
 * @category Training
 */
export interface TuneProgress<Parameters extends object = object> extends TuneResult<Parameters> {
  /** The best score among this generation's candidates. */
  readonly best: number;
  /** Their median score. */
  readonly median: number;
  /** The width of the search, as a multiple of the task's steps. It shrinks as the search settles. */
  readonly sigma: number;
}

/** The covariance matrix grows with the square of this, and its factoring with the cube. */
const MOST_TUNED_NUMBERS = 1000;

const functionSchema = z.custom((value) => typeof value === "function", "expected a function");
const taskSchema = z.object({
  parameters: z.custom((value) => typeof value === "object" && value !== null, "expected an object"),
  steps: z.record(z.string(), z.number().positive()).refine((steps) => {
    const { length } = Object.keys(steps);
    return length >= 1 && length <= MOST_TUNED_NUMBERS;
  }, `expected 1 to ${MOST_TUNED_NUMBERS} numbers to tune`),
  episode: functionSchema,
});
const optionsSchema = z.strictObject({
  generations: z.int().min(1).default(100),
  population: z.int().min(4).max(1000).optional(),
  episodes: z.int().min(1).max(1000).default(1),
  seed: z.int().default(1),
  servers: z.int().min(1).max(64).default(1),
  checkpoint: z.string().min(1).optional(),
  onProgress: functionSchema.optional(),
  signal: z.instanceof(AbortSignal).optional(),
  trustedNetwork: z.boolean().optional(),
  command: z.string().min(1).optional(),
  connect: functionSchema.optional(),
});

/**
 * Searches for the parameters with the highest score, by CMA-ES, on real servers that it starts and ends.
 *
 * @example
 * ```ts
 * const { parameters } = await tune(walkTask("T1"), { generations: 50, servers: 2, checkpoint: "walk.json" });
 * ```
 * @category Training
 */
export async function tune<Parameters extends object>(
  task: TuningTask<Parameters>,
  options: TuneOptions<Parameters> = {},
): Promise<TuneResult<Parameters>> {
  validate(taskSchema, task, "tuning task");
  const checked = validate(optionsSchema, options, "options for tune");
  const space = new SearchSpace(task);
  const { generations, episodes, seed, checkpoint, population = defaultPopulation(space.axes.length) } = checked;
  const setup = digest([task.robotType, task.parameters, space.axes, seed, population, episodes]);
  const saved = checkpoint === undefined ? undefined : await readCheckpoint(checkpoint, setup);
  const connect = (): Promise<TrainingSession> => (options.connect ?? startTraining)(task.robotType, options);
  const pool = new AgentPool(connect, checked.servers, checked.signal);

  /** Each point's mean score on the episodes of a generation. Streams below 0 are the candidates'. */
  async function scoresOf(points: readonly (readonly number[])[], generation: number): Promise<number[]> {
    const streams = Array.from({ length: episodes }, (_, k) => generation * episodes + k);
    const jobs = points.flatMap((point) =>
      streams.map(
        (stream) => (agent: Agent) => task.episode(agent, space.parametersAt(point), uniformRandom(seed, stream)),
      ),
    );
    const scores = (await pool.run(jobs)).map(checkedScore);
    return points.map((_, k) => mean(scores.slice(k * episodes, (k + 1) * episodes)));
  }

  let search = saved?.search ?? initialState(space.axes.length);
  let score = saved?.score ?? NaN;
  const result = (): TuneResult<Parameters> => ({
    parameters: space.parametersAt(search.mean),
    score,
    generation: search.generation,
  });
  try {
    while (search.generation < generations) {
      const samples = sample(search, population, gaussianRandom(seed, -1 - search.generation));
      const points = samples.map(({ x }) => x);
      const scores = await scoresOf(points, search.generation);
      search = update(search, ranked(samples, scores, space));
      score = (await scoresOf([search.mean], search.generation))[0]!;
      const { parameters } = result();
      if (checkpoint !== undefined) await writeCheckpoint(checkpoint, { parameters, score, setup, search });
      options.onProgress?.({ ...result(), best: Math.max(...scores), median: median(scores), sigma: search.sigma });
    }
    return result();
  } finally {
    await pool.close();
  }
}

/** Best first. Outside the bounds the score is flat, so a penalty on the scale of the scores leads back inside. */
function ranked(samples: readonly Sample[], scores: readonly number[], space: SearchSpace<object>): Sample[] {
  const spread = Math.max(...scores) - median(scores) || 1;
  const merits = samples.map(({ x }, k) => scores[k]! - (spread * space.excess(x)) / space.axes.length);
  return [...samples.keys()].sort((a, b) => merits[b]! - merits[a]!).map((k) => samples[k]!);
}

function checkedScore(score: number): number {
  if (Number.isFinite(score)) return score;
  throw new PitchsightError("INVALID_DATA", `An episode must return a finite score, not ${quote(String(score))}.`);
}

function digest(value: unknown): string {
  return createHash("sha256").update(JSON.stringify(value)).digest("hex");
}
