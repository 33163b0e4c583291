import { Field } from "pitchsight";
import { describe, expect, test } from "vitest";
import { MujocoBall } from "../../../src/servers/mujoco/world/ball-physics.js";
import type { BallState } from "../../../src/core/soccer/ball-motion.js";
import { BallPath } from "../../../src/world/ball/ball-path.js";
import { fixture } from "../../support/files.js";
import { jsonLinesOf, median, pointOf } from "./support.js";

/** Shots in the server's own model. No constant was fitted to these. */
const SHOTS = jsonLinesOf<{ kind: string; start: number[]; every25: number[][] }>(
  fixture("mujoco/ball-paths.jsonl.gz"),
);
const physics = new MujocoBall(Field.from({}, "mujoco"));

function pathFrom([x, y, z, u, v, w]: number[]) {
  return new BallPath({ x, y, z, u, v, w, rolling: 0, spinX: 0, spinY: 0, spinZ: 0 } as BallState, physics);
}

function errorsAfter(seconds: number, kind: string) {
  return SHOTS.filter((shot) => shot.kind === kind).map(({ start, every25 }) =>
    pathFrom(start)
      .positionAt(50 * seconds)
      .distanceTo(pointOf(every25[2 * seconds]!, "left")),
  );
}

describe("the MuJoCo server's ball", () => {
  test.each([
    ["ground", 1, 0.02],
    ["ground", 7, 0.15],
    ["air", 1, 0.1],
    ["air", 7, 0.45],
  ])("from the kick alone, half of the %s shots are after %d s within %d m", (kind, seconds, metres) => {
    expect(median(errorsAfter(seconds, kind))).toBeLessThan(metres);
  });

  test("rebounds from posts, bar and nets", () => {
    expect(median(errorsAfter(1, "goal"))).toBeLessThan(0.1);
  });

  test("rebounds alike at both ends", () => {
    const right = pathFrom([25, 1.7, 0.11, 7, 0, 1]).positionAt(75);
    const left = pathFrom([-25, -1.7, 0.11, -7, 0, 1]).positionAt(75);
    expect(right.x).toBeLessThan(28.5);
    expect(left.distanceTo(pointOf(right.toArray(), "right"))).toBeLessThan(1e-6);
  });

  test("always comes to rest", () => {
    for (const { start } of SHOTS) {
      const path = pathFrom(start);
      expect(path.positionAt(Infinity).isFinite()).toBe(true);
      if (path.ball.z < 1) expect(path.cycles).toBeLessThan(1200);
    }
  });
});
