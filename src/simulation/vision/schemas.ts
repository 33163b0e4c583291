// Checks that simulateVision, the scene builder and the practice server share.
import { z } from "zod";
import { Pose } from "../../core/geometry/pose.js";
import { type Triple, Vector3D } from "../../core/geometry/vector.js";
import { SeededRandom } from "./seeded-random.js";

/**
 * `false` for exact values, or a whole-number seed for the server's noise. On SimSpark that includes the calibration
 * offset. On the MuJoCo server it selects the noisy vision of its master line.
 *
 * @category Vision tests
 */
export type NoiseOption = false | { readonly seed: number };

/** A {@link NoiseOption}. */
export const noiseSchema = z.union([z.literal(false), z.strictObject({ seed: z.int() })], {
  error: "expected false or { seed } with a whole number",
});

/** The random numbers of one robot. `undefined` if noise is off. */
export function randomOf(noise: NoiseOption, robot = 0): SeededRandom | undefined {
  return noise ? new SeededRandom(noise.seed, robot) : undefined;
}

/** Metres on each axis. It is far outside the largest field, and keeps every number in fixed notation. */
export const FARTHEST = 10_000;

/** The vector that `value` stands for, if it is a vector or `[x, y, z]` within {@link FARTHEST}. */
function asVector(value: unknown): Vector3D<never> | undefined {
  const isTriple = Array.isArray(value) && value.length === 3;
  if (!isTriple && !(value instanceof Vector3D)) return undefined;
  const vector = Vector3D.from(value as Triple | Vector3D<never>);
  return isCoordinate(vector.x) && isCoordinate(vector.y) && isCoordinate(vector.z) ? vector : undefined;
}

/** The same for a value that may also be `[x, y]`, which is flat and gets z = 0. */
export function asPlace(value: unknown): { vector: Vector3D<never>; isFlat: boolean } | undefined {
  const isFlat = Array.isArray(value) && value.length === 2;
  const vector = asVector(isFlat ? [...(value as unknown[]), 0] : value);
  return vector && { vector, isFlat };
}

function isCoordinate(value: unknown): boolean {
  return typeof value === "number" && Math.abs(value) <= FARTHEST;
}

/** A schema from a reader that gives `undefined` for what it cannot use. */
export function schemaOf<Value>(read: (value: unknown) => Value | undefined, expected: string): z.ZodType<Value> {
  return z.transform((input, context) => {
    const value = read(input);
    if (value !== undefined) return value;
    context.issues.push({ code: "custom", input, message: `expected ${expected}, finite and within ±${FARTHEST}` });
    return z.NEVER;
  });
}

/** A vector, `[x, y, z]`, or a pose for its position. */
export const pointSchema = schemaOf(
  (value) => asVector(value instanceof Pose ? value.position : value),
  "a Vector3D or [x, y, z]",
);

/** Adds an issue for each player that has the same name, such as `left 7`, as one before it or as `taken`. */
export function refuseDuplicates(names: readonly string[], context: z.RefinementCtx, taken?: string): void {
  const earlier = new Set([taken]);
  names.forEach((name, index) => {
    if (earlier.has(name)) {
      context.addIssue({ code: "custom", path: ["players", index], message: `${name} is in the scene twice` });
    }
    earlier.add(name);
  });
}
