import { Vector3D } from "pitchsight";
import { describe, expect, test } from "vitest";
import { ballAt, trueBall } from "../../src/simulation/physics/ball.js";
import { Field } from "../../src/servers/field.js";
import { SimSparkBall } from "../../src/servers/simspark/ball-physics.js";
import { fixture, linesOf } from "../support/files.js";
import { at, mean, playScene } from "./support.js";

const physics = new SimSparkBall(Field.from());

test.each(linesOf(fixture("conformance/goal-shots.jsonl.gz")).map((line) => JSON.parse(line)))(
  "the ball's physics repeats a real shot: $name",
  ({ position, velocity, path }) => {
    // The server counts a ball at exactly its radius as touching the ground.
    const start = Vector3D.cartesian(position[0], position[1], position[2] - 1e-6);
    const ball = { ...ballAt(start, physics.radius, Vector3D.from(velocity)), rolling: 0 };
    let cycle = 0;
    for (const [cycles, x, y, z] of path) {
      for (; cycle < cycles; cycle++) physics.step(ball);
      expect(trueBall(ball).position.distanceTo(Vector3D.cartesian(x, y, z))).toBeLessThan(0.06);
    }
  },
);

const keeper = { at: [-14, -0.5] } as const;

test("a shot at the post is predicted to come back, and is followed through the rebound", () => {
  const cycles = playScene({
    duration: 3,
    self: { at: [-11, 0], heading: 180 },
    ball: { at: [-12, 1.07], velocity: [-5, 0] },
  });
  const { ball } = at(cycles, 0.6);
  expect(ball!.stopPosition.x).toBeGreaterThan(-15);
  expect(ball!.crossing([-15, -5], [-15, 5])).toBeUndefined();
  for (const { ball, truth } of cycles.slice(10))
    expect(ball!.position.distanceTo(truth.ball!.position)).toBeLessThan(0.08);
});

test("the goals stand where the field option puts them", () => {
  const field = { length: 18, width: 12 };
  const cycles = playScene({ duration: 2.5, field, self: { at: [3, 0] }, ball: { at: [7, 0], velocity: [4, 0] } });
  for (const x of [cycles.at(-1)!.truth.ball!.position.x, at(cycles, 0.48).ball!.stopPosition.x]) {
    expect(x).toBeGreaterThan(8.5);
    expect(x).toBeLessThan(9.53);
  }
});

describe("crossing", () => {
  const shoot = (seed: number, velocity: [number, number, number]) =>
    playScene({ duration: 1.6, self: keeper, ball: { at: [-9, 1, 0.04], velocity }, noise: { seed } });

  test.each<[string, [number, number, number]]>([
    ["rolling", [-9, -1, 0]],
    ["flying", [-8, -1, 4.5]],
  ])("tells where, when and how high a %s ball passes, within sigmas that fit", (_, velocity) => {
    const errors = [1, 2, 3, 4, 5, 6].flatMap((seed) => {
      const cycles = shoot(seed, velocity);
      const past = cycles.findIndex(({ truth }) => truth.ball!.position.x < -15);
      const [before, after] = [cycles[past - 1]!.truth.ball!.position, cycles[past]!.truth.ball!.position];
      const share = (before.x + 15) / (before.x - after.x);
      const real = before.plus(after.minus(before).times(share));
      const { position, seconds, positionSigma, heightSigma, secondsSigma } = at(cycles, 0.42).ball!.crossing(
        [-15, -3],
        [-15, 3, 0],
      )!;
      expect(position.x).toBeCloseTo(-15, 9);
      expect(Math.max(positionSigma, heightSigma, secondsSigma)).toBeLessThan(0.1);
      return [
        (position.y - real.y) / positionSigma,
        (position.z - real.z) / heightSigma,
        (0.42 + seconds - 0.02 * (past - 1 + share)) / secondsSigma,
      ];
    });
    expect(Math.max(...errors.map(Math.abs))).toBeLessThan(3);
    expect(mean(errors.map(Math.abs))).toBeGreaterThan(0.15);
  });

  test("is undefined beside the line, short of it and behind the ball, and is the same from either end", () => {
    const ball = at(shoot(1, [-4, 0, 0]), 0.42).ball!;
    expect(ball.crossing([-12, 2], [-12, 5])).toBeUndefined();
    expect(ball.crossing([-14, -5], [-14, 5])).toBeUndefined();
    expect(ball.crossing([-8, -5], [-8, 5])).toBeUndefined();
    const slanted = ball.crossing([-13, 0], [-11, 2])!;
    expect(slanted.position.distanceTo(ball.predict(slanted.seconds))).toBeLessThan(1e-9);
    expect(ball.crossing([-11, 2], [-13, 0])!.positionSigma).toBeCloseTo(slanted.positionSigma, 9);
    expect(() => ball.crossing([1, 1], [1, 1, 2])).toThrow(/apart/);
    expect(() => ball.crossing([1, NaN], [1, 1])).toThrow(/finite/);
  });
});
