import { z } from "zod";

const radioFieldSchema = z.union(
  [
    z.literal("boolean"),
    z.array(z.string()).min(1),
    z
      .strictObject({ min: z.number(), max: z.number(), step: z.number().positive().default(1) })
      .refine(({ min, max }) => min < max, "needs a min below its max"),
  ],
  'must be "boolean", a list of names, or { min, max, step }',
);

/** Checks the settings of the `radio` option, without loading the radio. */
export const radioSchema = z.strictObject({
  secret: z.string().min(1).optional(),
  fields: z.record(z.string(), radioFieldSchema).optional(),
});
