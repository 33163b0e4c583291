import type { z } from "zod";
import { type ErrorCode, PitchsightError } from "./pitchsight-error.js";
import { printable } from "./printable.js";

const MOST_PROBLEMS_SHOWN = 5;

/** Parses `value`, or throws a coded error that names each wrong field of `subject`. */
export function validate<Schema extends z.ZodType>(
  schema: Schema,
  value: unknown,
  subject: string,
  code: ErrorCode = "INVALID_OPTIONS",
): z.output<Schema> {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const problems = result.error.issues
    .slice(0, MOST_PROBLEMS_SHOWN)
    .map(({ path, message }) => (path.length > 0 ? `${path.join(".")}: ${message}` : message));
  throw new PitchsightError(code, printable(`Invalid ${subject}. ${problems.join("; ")}`), { cause: result.error });
}
