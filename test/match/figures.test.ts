import { Pose, Vector3D } from "pitchsight";
import { expect, it } from "vitest";
import { describe, summarize } from "../../src/arena/match/summary.js";
import { Tally } from "../../src/arena/match/tally.js";

const summaryOf = (differences: number[], engine = "embedded") =>
  summarize(
    { teams: [{ path: "a.ts" }, { path: "b.ts" }], engine },
    differences.map((difference, seed) => ({
      ...{ seed, goals: [Math.max(difference, 0), Math.max(-difference, 0)], territory: [0.5, 0.5] },
      ...{ shots: [0, 0], falls: [0, 0], fouls: [{}, {}], problems: [] },
    })),
  );

// From scipy.stats.ttest_1samp(differences, 0).confidence_interval().
it.each([
  [[2, -1], -18.5593, 19.5593, null],
  [[1, 0, 2, -1, 3], -0.9632, 2.9632, null],
  [[1, 2, 0, 3, 1, 2], 0.3993, 2.6007, "A"],
  [[-1, -2, 0, -3, -1, 1, -2, 0, -1, -4, -1, 0], -2.0584, -0.275, "B"],
])("gives Student's interval for %j", (differences, low, high, better) => {
  expect(summaryOf(differences)).toMatchObject({
    goalDifference: { low: expect.closeTo(low, 3), high: expect.closeTo(high, 3) },
    better,
  });
});

it("draws no conclusion from one game, or from two with one score", () => {
  expect(describe(summaryOf([3]))).toMatch(/one game gives no interval.*\nThese games cannot tell the teams apart/);
  expect(summaryOf([1, 1]).better).toBeNull();
  expect(summaryOf([1, 0, 0, -2])).toMatchObject({ wins: [1, 1], draws: 2 });
});

it("says that an installed server hides fouls", () => {
  expect(describe(summaryOf([0], "installed"))).toContain("hides some fouls");
  expect(describe(summaryOf([0]))).not.toContain("hides");
});

it("books territory, shots, falls and fouls to the team, whichever end it has", () => {
  const tally = new Tally("mujoco");
  const count = (x: number, velocity: [number, number], z = 0.65, fouls = []) =>
    tally.count({
      ...{ half: 2, leftTeam: 1, gameTime: 1, playMode: "PlayOn", goals: [0, 0], fouls },
      ball: { position: Vector3D.cartesian(x, 0, 0.11), velocity: Vector3D.cartesian(...velocity, 0) },
      players: [{ side: "right", unum: 2, robotType: "T1", torso: Pose.fromHeading([x + 0.3, 0, z], 180) }],
    });
  // Team A is on the right. One shot over two cycles, a kick that goes wide, and one from too far.
  for (const speed of [5, 4, 0]) count(-22, [-speed, 0]);
  for (const speed of [5, 0]) count(-22, [-speed, speed]);
  count(10, [-5, 0]);
  // It falls once, though it half rises.
  for (const z of [0.2, 0.4, 0.2]) count(0, [0, 0], z);
  count(0, [0, 0], 0.65, [{ type: "hand", side: "left" }]);
  expect(tally.figures).toMatchObject({
    territory: [expect.closeTo(5 / 6), expect.closeTo(1 / 6)],
    ...{ shots: [1, 0], falls: [1, 0], fouls: [{}, { hand: 1 }] },
  });
});
