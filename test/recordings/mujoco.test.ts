import { readdirSync } from "node:fs";
import { join } from "node:path";
import type { Side } from "pitchsight";
import { describe, expect, it } from "vitest";
import { messagesOf, RECORDINGS } from "../support/files.js";
import { jsonLinesOf, scoreRuns, type Truth } from "../world/mujoco/support.js";

type Bound = [name: string, statistic: "mean" | "median", kind: "most" | "least", bound: number];

const HONEST: Bound[] = [
  ["selfFalse", "mean", "most", 0],
  ["ballFalse", "mean", "most", 1.5],
  ["playerFalse", "mean", "most", 0.3],
  ["ghostPlayers", "mean", "most", 0],
];

/** Metres, degrees and percent, as in docs/mujoco-world-model.md. */
const BOUNDS: Record<string, Bound[]> = {
  mujoco: [
    ["headPosition", "mean", "most", 0.0006],
    ["headOrientation", "mean", "most", 0.006],
    ["ballPosition", "mean", "most", 0.0035],
    ["playerPosition", "mean", "most", 0.005],
    ["ballInOneSecond", "median", "most", 0.03],
    ["ballInOneSecond", "mean", "most", 0.12],
    ["ballWithin10cm", "mean", "least", 88],
    ["opponentsWithin25cm", "mean", "least", 72],
    ...HONEST,
  ],
  "mujoco-noisy": [
    ["ballPosition", "median", "most", 0.09],
    ["playerPosition", "median", "most", 0.09],
    ["ballWithin50cm", "mean", "least", 92],
    ["opponentsWithin25cm", "mean", "least", 68],
    ...HONEST,
  ],
};

describe("the world model on the MuJoCo server", () => {
  it.each(Object.entries(BOUNDS))("keeps its bounds on the whole of %s", (name, bounds) => {
    const folder = join(RECORDINGS, name);
    const truth = jsonLinesOf<Truth>(join(folder, "truth.jsonl.gz"));
    const runs = readdirSync(folder).flatMap((file) => {
      const [, side, unum] = /^(left|right)-(\d+)/.exec(file) ?? [];
      return side ? { messages: messagesOf(join(folder, file)), truth, side: side as Side, unum: Number(unum) } : [];
    });
    const scores = scoreRuns(runs);
    for (const [metric, statistic, kind, bound] of bounds) {
      const value = expect.soft(scores[statistic](metric), `${metric}, ${statistic}`);
      if (kind === "most") value.toBeLessThanOrEqual(bound);
      else value.toBeGreaterThanOrEqual(bound);
    }
  });
});
