import { readdirSync } from "node:fs";
import { join } from "node:path";
import type { Side } from "pitchsight";
import { describe, expect, it } from "vitest";
import { messagesOf, RECORDINGS } from "../support/files.js";
import { jsonLinesOf, scoreRuns, type Truth } from "../world/mujoco/support.js";

type Bound = [name: string, statistic: "mean" | "median", kind: "most" | "least", bound: number];

const HONEST: Bound[] = [
  ["selfFalse", "mean", "most", 0],
  ["playerFalse", "mean", "most", 0.3],
  ["ghostPlayers", "mean", "most", 0],
];

/** Metres, degrees and percent. docs/world-model.md has the measured figures. */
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
    ["ballFalse", "mean", "most", 0.5],
    ...HONEST,
  ],
  "mujoco-noisy": [
    ["ballPosition", "median", "most", 0.09],
    ["playerPosition", "median", "most", 0.09],
    ["ballWithin50cm", "mean", "least", 92],
    ["opponentsWithin25cm", "mean", "least", 68],
    ["ballFalse", "mean", "most", 0.5],
    ...HONEST,
  ],
};

/** The same without the sent pose, in every cycle. */
const WITHOUT_POSE: Record<string, Bound[]> = {
  mujoco: [
    ["selfAlongGround", "median", "most", 0.0012],
    ["selfWithin2cm", "mean", "least", 99.5],
    ["selfFalse", "mean", "most", 0.05],
    ["ballFalse", "mean", "most", 0.5],
  ],
  "mujoco-noisy": [
    ["selfAlongGround", "median", "most", 0.011],
    ["selfWithin5cm", "mean", "least", 98],
    ["selfFalse", "mean", "most", 0.05],
    ["ballFalse", "mean", "most", 0.5],
  ],
};
/** The points by which a share may lie below that with the pose. Under noise, the heading's error moves a far ball. */
const SHORTFALLS: Record<string, Record<string, number>> = {
  mujoco: { ballWithin10cm: 2, ballWithin50cm: 2, opponentsWithin25cm: 2 },
  "mujoco-noisy": { ballWithin10cm: 4.5, ballWithin50cm: 2, opponentsWithin25cm: 2 },
};

function expectBounds(scores: ReturnType<typeof scoreRuns>, bounds: Bound[]) {
  for (const [metric, statistic, kind, bound] of bounds) {
    const value = expect.soft(scores[statistic](metric), `${metric}, ${statistic}`);
    if (kind === "most") value.toBeLessThanOrEqual(bound);
    else value.toBeGreaterThanOrEqual(bound);
  }
}

describe("the world model on the MuJoCo server", () => {
  it.each(Object.keys(BOUNDS))("keeps its bounds on the whole of %s, with and without the sent pose", (name) => {
    const folder = join(RECORDINGS, name);
    const truth = jsonLinesOf<Truth>(join(folder, "truth.jsonl.gz"));
    const runs = readdirSync(folder).flatMap((file) => {
      const [, side, unum] = /^(left|right)-(\d+)/.exec(file) ?? [];
      return side ? { messages: messagesOf(join(folder, file)), truth, side: side as Side, unum: Number(unum) } : [];
    });
    const [sent, own] = [scoreRuns(runs), scoreRuns(runs, { sentPose: false })];
    expectBounds(sent, BOUNDS[name]!);
    expectBounds(own, WITHOUT_POSE[name]!);
    for (const [metric, points] of Object.entries(SHORTFALLS[name]!))
      expectBounds(own, [[metric, "mean", "least", sent.mean(metric) - points]]);
  });
});
