import type { Matrix3 } from "pitchsight";
import { expect, it } from "vitest";
import { ConsistencyLog } from "../../src/apps/analysis/scoring/consistency.js";
import { SeededRandom } from "../../src/simulation/vision/seeded-random.js";

/** Errors of sigma 0.01 whose x and y are correlated by 0.96, scaled by `scale`. */
function check(
  covariance: Matrix3,
  scale: (k: number) => number = () => 1,
  { count = 2000, fromMonitor = false } = {},
) {
  const random = new SeededRandom(1);
  const log = new ConsistencyLog();
  for (let k = 0; k < count; k++) {
    const [a, b, c] = [random.gaussian(1), random.gaussian(1), random.gaussian(1)];
    log.addCovariance(
      "headPosition",
      [a, 0.96 * a + 0.28 * b, c].map((value) => 0.01 * scale(k) * value),
      covariance,
    );
  }
  return log.summarize(fromMonitor).headPosition!;
}

const stated = (correlation: number, variance = 1e-4): Matrix3 => [
  [variance, correlation * variance, 0],
  [correlation * variance, variance, 0],
  [0, 0, variance],
];

it("finds the Gaussian shares for the true covariance", () => {
  const { withinOneSigma, withinTwoSigma, errorRatio, verdict } = check(stated(0.96));
  expect(Math.abs(withinOneSigma - 0.683)).toBeLessThan(0.03);
  expect(Math.abs(withinTwoSigma - 0.954)).toBeLessThan(0.015);
  expect([errorRatio, verdict]).toEqual([expect.closeTo(1, 1), "honest"]);
});

it("names each way of being wrong", () => {
  expect(check(stated(0.96), () => 2)).toMatchObject({ verdict: "overconfident", errorRatio: expect.closeTo(2, 0) });
  expect(check(stated(0.96), () => 0.5).verdict).toBe("cautious");
  expect(check(stated(0.96), (k) => (k % 6 ? 1 : 20)).verdict).toBe("heavy tails");
  expect(check(stated(-0.96)).verdict).toBe("overconfident");
});

it("holds no error within a matrix that is no covariance", () => {
  expect([stated(1.5), stated(0, 0), stated(0, -1)].map((matrix) => check(matrix).withinTwoSigma)).toEqual([0, 0, 0]);
});

it("gives no verdict from few frames, or on sigmas finer than the monitor", () => {
  expect(check(stated(0.96), undefined, { count: 10 }).verdict).toBe("too few frames");
  expect(check(stated(0, 1e-6), undefined, { fromMonitor: true }).verdict).toBe("truth too coarse");
  expect(check(stated(0.96), undefined, { fromMonitor: true }).verdict).toBe("honest");
});
