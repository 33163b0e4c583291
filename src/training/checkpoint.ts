import { existsSync } from "node:fs";
import { z } from "zod";
import { PitchsightError } from "../core/errors/pitchsight-error.js";
import { printable } from "../core/errors/printable.js";
import { validate } from "../core/errors/validate.js";
import { assertReplaceable, readJson, replaceFile } from "./json-file.js";

const vector = z.array(z.number()).readonly();
export const checkpointSchema = z.object({
  /** The centre of the search, for people and programs to take. */
  parameters: z.unknown(),
  score: z.number(),
  /** A digest of the task and the options that the search depends on. */
  setup: z.string(),
  /** A digest of what an episode does, as far as that can be read. Release 0.2.1 wrote none. */
  episode: z.string().optional(),
  search: z.object({
    generation: z.int().min(0),
    mean: vector,
    sigma: z.number().positive(),
    covariance: z.array(vector).readonly(),
    sigmaPath: vector,
    covariancePath: vector,
  }),
});

/** All that a run needs to go on. */
export type Checkpoint = z.output<typeof checkpointSchema>;

/** What a checkpoint must share with the run that goes on from it. */
export type Digests = Required<Pick<Checkpoint, "setup" | "episode">>;

/** The checkpoint at `path`, if there is a file. Any other file is refused, so that it is never overwritten. */
export async function readCheckpoint(path: string, { setup, episode }: Digests): Promise<Checkpoint | undefined> {
  await assertReplaceable(path);
  if (!existsSync(path)) return undefined;
  const checkpoint = validate(checkpointSchema, await readJson(path), `checkpoint ${printable(path)}`, "INVALID_DATA");
  if (checkpoint.setup !== setup)
    throw staleCheckpoint(path, "robot, start, tuned numbers, seed, population or number of episodes");
  if ((checkpoint.episode ?? episode) !== episode) throw staleCheckpoint(path, "episode, engine or other skills");
  return checkpoint;
}

export function writeCheckpoint(path: string, checkpoint: Checkpoint): Promise<void> {
  return replaceFile(path, `${JSON.stringify(checkpoint)}\n`);
}

export function staleCheckpoint(path: string, difference: string): PitchsightError {
  const message =
    `The checkpoint ${path} is from another task or release: it differs in its ${difference}. It is left as it is. ` +
    `To go on from its centre, give a built-in task --motion ${path} --checkpoint NEW.json. ` +
    `Start a task of your own from the file's "parameters", with a new checkpoint.`;
  return new PitchsightError("INVALID_OPTIONS", printable(message));
}
