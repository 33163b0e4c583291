// The filters are written out in scalars. Here the same steps are taken with the textbook's dense matrices.
import { add, det, identity, inv, multiply, subtract, transpose } from "mathjs";
import { Field } from "pitchsight";
import { expect, test } from "vitest";
import { SimSparkBall } from "../../src/servers/simspark/ball-physics.js";
import { simSparkTracking } from "../../src/servers/simspark/tracking-model.js";
import { copyBall } from "../../src/core/soccer/ball-motion.js";
import { BallHypothesis } from "../../src/world/ball/ball-hypothesis.js";
import { PlanarFilter } from "../../src/world/planar-filter.js";
import { PlayerMotion } from "../../src/world/players/player-motion.js";
import { PlayerTrack } from "../../src/world/players/player-track.js";
import { BALL_TUNING, PLAYER_TUNING } from "../../src/world/tuning.js";

type Matrix = number[][];
type Gaussian = { mean: Matrix; P: Matrix };

const DT = 0.02;
const times = (...factors: (Matrix | number)[]) => factors.reduce((a, b) => multiply(a, b) as Matrix) as Matrix;
const diagonal = (...values: number[]) => values.map((value, i) => values.map((_, j) => (i === j ? value : 0)));
const column = (...values: number[]) => values.map((value) => [value]);
const transition = (decay: number, travel: number) => [
  [1, 0, travel, 0],
  [0, 1, 0, travel],
  [0, 0, decay, 0],
  [0, 0, 0, decay],
];
const H = diagonal(1, 1, 0, 0).slice(0, 2);
const measurement = { x: 1.05, y: -1.9, z: 0.52, xx: 0.02, xy: -0.007, yy: 0.01, zz: 0.003 };

function dense({ x, y, u, v, xx, xy, yy, xu, xv, yu, yv, uu, uv, vv }: PlanarFilter): Gaussian {
  const P = [
    [xx, xy, xu, xv],
    [xy, yy, yu, yv],
    [xu, yu, uu, uv],
    [xv, yv, uv, vv],
  ];
  return { mean: column(x, y, u, v), P };
}

/** A state whose covariance has no two elements alike. */
function filled<Filter extends PlanarFilter>(filter: Filter, scale = 1) {
  const values = {
    x: 1,
    y: -2,
    u: 3,
    v: 0.5,
    xx: 0.05,
    xy: 0.01,
    yy: 0.04,
    xu: 0.02,
    xv: -0.003,
    yu: 0.004,
    yv: 0.015,
  };
  Object.assign(filter, values, { uu: 0.3, uv: -0.05, vv: 0.2 }).inflate(scale);
  return filter;
}

function predict({ mean, P }: Gaussian, F: Matrix, Q: Matrix): Gaussian {
  return { mean: times(F, mean), P: add(times(F, P, transpose(F)), Q) };
}

function update({ mean, P }: Gaussian, H: Matrix, z: Matrix, R: Matrix) {
  const innovation = subtract(z, times(H, mean));
  const S = add(times(H, P, transpose(H)), R);
  const K = times(P, transpose(H), inv(S));
  const I = (identity(P.length) as { valueOf(): unknown }).valueOf() as Matrix;
  const distance = times(transpose(innovation), inv(S), innovation)[0]![0]!;
  const likelihood = Math.exp(-distance / 2) / Math.sqrt((2 * Math.PI) ** z.length * det(S));
  return { mean: add(mean, times(K, innovation)), P: times(subtract(I, times(K, H)), P), distance, likelihood };
}

const updateInPlane = (prior: Gaussian, { x, y, xx, xy, yy }: typeof measurement) =>
  update(prior, H, column(x, y), [
    [xx, xy],
    [xy, yy],
  ]);

function expectSame(actual: Gaussian, expected: Gaussian, digits = 10) {
  const near = (matrix: Matrix) => matrix.map((row) => row.map((value) => expect.closeTo(value, digits)));
  expect([actual.mean, actual.P]).toEqual([near(expected.mean), near(expected.P)]);
}

test("the planar filter predicts and updates as the Kalman equations do", () => {
  const filter = filled(new PlanarFilter());
  const Q = [
    [0.001, 0, 0.002, 0],
    [0, 0.001, 0, 0.002],
    [0.002, 0, 0.03, 0],
    [0, 0.002, 0, 0.03],
  ];
  const prior = predict(dense(filter), transition(0.9, 0.07), Q);
  filter.predict(0.9, 0.07);
  filter.addProcessNoise(0.001, 0.002, 0.03);
  expectSame(dense(filter), prior);

  const posterior = updateInPlane(prior, measurement);
  expect(filter.squaredMahalanobis(measurement)).toBeCloseTo(posterior.distance, 10);
  expect(filter.likelihood(measurement)).toBeCloseTo(posterior.likelihood, 10);
  filter.update(measurement);
  expectSame(dense(filter), posterior);
});

test("merging keeps the mean and covariance of the mixture", () => {
  const [one, other] = [filled(new PlanarFilter()), filled(new PlanarFilter(), 2)];
  Object.assign(other, { x: 1.3, y: -2.1, u: 2, v: 1.2 });
  const [a, b] = [dense(one), dense(other)];
  const mean = add(times(0.7, a.mean), times(0.3, b.mean));
  const spread = (part: Gaussian) =>
    add(part.P, times(subtract(part.mean, mean), transpose(subtract(part.mean, mean))));
  one.merge(other, 0.3);
  expectSame(dense(one), { mean, P: add(times(0.7, spread(a)), times(0.3, spread(b))) });
});

const physics = new SimSparkBall(Field.from());
function ballAt(z: number, w: number, rolling: number) {
  const height = { z, w, rolling, zz: 0.002, zw: 0.004, ww: 0.05 };
  return Object.assign(filled(new BallHypothesis(physics)), height, { spinX: 0, spinY: 0, spinZ: 0 });
}
const heightOf = ({ z, w, zz, zw, ww }: BallHypothesis) => ({
  mean: column(z, w),
  P: [
    [zz, zw],
    [zw, ww],
  ],
});

/** Of one step of the ball's physics, by central differences. */
function jacobian(ball: BallHypothesis, state: readonly ("x" | "y" | "z" | "u" | "v" | "w")[]) {
  const stepped = (element: (typeof state)[number], change: number) => {
    const moved = { ...copyBall(ball), [element]: ball[element] + change };
    physics.step(moved);
    return moved;
  };
  return state.map((row) =>
    state.map((element) => (stepped(element, 1e-5)[row] - stepped(element, -1e-5)[row]) / 2e-5),
  );
}

test.each([
  ["rolling", ballAt(0.0403, 0, 1)],
  ["flying", ballAt(0.5, 1, 0)],
])("a %s ball's covariance follows the numeric Jacobian of its physics", (_, ball) => {
  const F = jacobian(ball, ["x", "y", "u", "v"]);
  const push = diagonal(0, 0, BALL_TUNING.modelSigma ** 2, BALL_TUNING.modelSigma ** 2);
  const expected = predict(dense(ball), F, times(F, push, transpose(F)));
  ball.step();
  expectSame(dense(ball), expected, 8);
});

test("a flying ball's height is predicted and updated likewise", () => {
  const ball = ballAt(0.5, 1, 0);
  const { P } = predict(heightOf(ball), jacobian(ball, ["z", "w"]), diagonal(0, 0));
  ball.step();
  expectSame(heightOf(ball), { mean: heightOf(ball).mean, P }, 8);

  const posterior = update(heightOf(ball), [[1, 0]], [[measurement.z]], [[measurement.zz]]);
  const inPlane = updateInPlane(dense(ball), measurement);
  expect(ball.likelihood(measurement)).toBeCloseTo(posterior.likelihood * inPlane.likelihood, 8);
  ball.update(measurement);
  expectSame(heightOf(ball), posterior);
  expectSame(dense(ball), inPlane);
});

test("a player's track, which jumps over unseen cycles, equals a filter that is stepped through each", () => {
  const { robots } = simSparkTracking(Field.from());
  const track = new PlayerTrack(false, 4, robots, new PlayerMotion(robots.speedChangeSigma));
  const F = transition(PLAYER_TUNING.velocityDecay, PLAYER_TUNING.velocityDecay * DT);
  const Q = times(F, diagonal(0, 0, robots.speedChangeSigma ** 2, robots.speedChangeSigma ** 2), transpose(F));
  const { x, y, xx, xy, yy } = measurement;
  const speed = robots.speedSigma ** 2;
  let expected: Gaussian = { mean: column(x, y, 0, 0), P: diagonal(xx, yy, speed, speed) };
  expected.P[0]![1] = expected.P[1]![0] = xy;
  const coast = (cycles: number) => {
    track.advance(cycles);
    for (let k = 0; k < cycles; k++) expected = predict(expected, F, Q);
  };
  const look = (position: typeof measurement) => {
    const part = { x: position.x, y: position.y, z: position.z };
    const camera = { place() {}, toMeasurement: () => position };
    track.see({ bodyParts: { head: part } } as never, camera as never);
  };

  look(measurement);
  for (const [k, gap] of [3, 7, 40].entries()) {
    const position = { ...measurement, x: x + 0.1 * (k + 1), y: y - 0.05 * k };
    coast(gap);
    look(position);
    expected = updateInPlane(expected, position);
  }
  coast(25);
  const { position, velocity, positionSigma } = track.estimate();
  const [[a, b], [, c]] = expected.P as [[number, number], [number, number]];
  expect([position.x, position.y, velocity!.x, velocity!.y]).toEqual(
    expected.mean.map(([v]) => expect.closeTo(v!, 10)),
  );
  expect(positionSigma ** 2).toBeCloseTo((a + c) / 2 + Math.hypot((a - c) / 2, b), 10);
});
