import { SeededRandom } from "../simulation/vision/seeded-random.js";

/** Repeatable numbers, uniform from 0 to 1. Each `stream` of a seed is a sequence of its own. */
export function uniformRandom(seed: number, stream: number): () => number {
  const random = new SeededRandom(seed, stream);
  return () => random.uniform();
}

/** Repeatable standard normal numbers. */
export function gaussianRandom(seed: number, stream: number): () => number {
  const random = new SeededRandom(seed, stream);
  return () => random.gaussian(1);
}

/** Uniform from `-limit` to `limit`. */
export function within(random: () => number, limit: number): number {
  return limit * (2 * random() - 1);
}
