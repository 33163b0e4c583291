import { existsSync } from "node:fs";
import { rename, writeFile } from "node:fs/promises";
import { z } from "zod";
import { messageOf, PitchsightError } from "../core/errors/pitchsight-error.js";
import { printable } from "../core/errors/printable.js";
import { validate } from "../core/errors/validate.js";
import { readJson } from "./json-file.js";

const vector = z.array(z.number()).readonly();
const checkpointSchema = z.object({
  /** The best estimate so far, for people and programs to take. */
  parameters: z.unknown(),
  score: z.number(),
  /** A digest of the task and the options that the search depends on. */
  setup: z.string(),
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

/** The checkpoint at `path`, if there is a file. Any other file is refused, so that it is never overwritten. */
export async function readCheckpoint(path: string, setup: string): Promise<Checkpoint | undefined> {
  if (!existsSync(path)) return undefined;
  const subject = `checkpoint ${printable(path)}`;
  const checkpoint = validate(checkpointSchema, await readJson(path), subject, "INVALID_DATA");
  if (checkpoint.setup === setup) return checkpoint;
  const message = `The ${subject} is from another task, robot, start, seed, population or number of episodes. Give the same ones, or another file.`;
  throw new PitchsightError("INVALID_OPTIONS", message);
}

/** Replaces the file in one step, so that an interruption leaves the last checkpoint whole. */
export async function writeCheckpoint(path: string, checkpoint: Checkpoint): Promise<void> {
  const draft = `${path}.${process.pid}.tmp`;
  try {
    await writeFile(draft, `${JSON.stringify(checkpoint)}\n`);
    await rename(draft, path);
  } catch (cause) {
    throw new PitchsightError("FILE_UNWRITABLE", printable(`Cannot write ${path}: ${messageOf(cause)}`), { cause });
  }
}
