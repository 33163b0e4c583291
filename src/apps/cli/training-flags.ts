import { statSync } from "node:fs";
import { availableParallelism } from "node:os";
import { type Command, Option } from "commander";
import { z } from "zod";
import { PitchsightError } from "../../core/errors/pitchsight-error.js";
import { printable } from "../../core/errors/printable.js";
import { validate } from "../../core/errors/validate.js";
import type { MotionOptions } from "../../motion/motion.js";
import { checkpointSchema } from "../../training/checkpoint.js";
import { readJson } from "../../training/json-file.js";
import { MOST_SERVERS } from "../../training/session-jobs.js";
import { numberFlag } from "./flags.js";

/** What `tune` and `measure` share. */
export interface TrainingFlags {
  motion?: string;
  servers: number;
  engine?: "embedded" | "installed";
  trustedNetwork?: boolean;
  serverCommand?: string;
}

const motionSchema = z.partialRecord(z.enum(["gait", "getUp", "kick", "save"]), z.looseObject({}));

/** Adds the flags of {@link TrainingFlags}. */
export function withTrainingFlags(command: Command): Command {
  return command
    .option("--motion <file>", "parameters in place of the built-in ones, as `tune` prints them")
    .option(
      "--servers <n>",
      "how many processes play at once",
      numberFlag(z.int().min(1).max(MOST_SERVERS)),
      Math.min(availableParallelism(), MOST_SERVERS),
    )
    .addOption(new Option("--engine <name>", "default: embedded for the T1").choices(["embedded", "installed"]))
    .option("--trusted-network", "allow rcssserver3d, which listens on every network interface; a Nao needs it")
    .option("--server-command <file>", "the server's executable, if it is not on the PATH");
}

/** The options for `Motion` in the file of `--motion`. Each skill checks its own part. A checkpoint gives `part`. */
export async function readMotion(file: string | undefined, part?: keyof MotionOptions): Promise<MotionOptions> {
  if (file === undefined) return {};
  if (statSync(file, { throwIfNoEntry: false })?.size === 0 && statSync(file).isFile()) {
    const message = `${file} is empty. A shell empties the file after ">" before the command starts: use --out.`;
    throw new PitchsightError("FILE_UNREADABLE", printable(message));
  }
  const json = await readJson(file);
  const checkpoint = checkpointSchema.safeParse(json).data;
  return validate(
    motionSchema,
    part && checkpoint ? { [part]: checkpoint.parameters } : json,
    `parameters in ${file}`,
    "INVALID_DATA",
  ) as MotionOptions;
}
