import type { z } from "zod";
import { PitchsightError } from "../../core/errors/pitchsight-error.js";
import { printable } from "../../core/errors/printable.js";

/** Throws `INVALID_OPTIONS` with the first field of `subject` that does not fit the schema. */
export function check(schema: z.ZodType, value: unknown, subject: string): void {
  const issue = schema.safeParse(value).error?.issues[0];
  if (issue)
    throw invalid(subject, issue.path.length > 0 ? `${issue.path.join(".")}: ${issue.message}` : issue.message);
}

/** The error for a motion's data. */
export function invalid(subject: string, problem: string): PitchsightError {
  return new PitchsightError("INVALID_OPTIONS", printable(`Invalid ${subject}. ${problem}.`));
}
