import { InvalidArgumentError } from "commander";
import { z } from "zod";

/** A commander parser for a flag that takes a number. */
export function numberFlag<Value extends number>(schema: z.ZodType<Value, number>): (text: string) => Value {
  const fromText = z.string().trim().min(1).transform(Number).pipe(schema);
  return (text) => {
    const result = fromText.safeParse(text);
    if (!result.success) throw new InvalidArgumentError(`${result.error.issues[0]!.message}.`);
    return result.data;
  };
}
