// The pose filter against a textbook extended Kalman filter: dense matrices, and Jacobians by central differences.
import { add, diag, identity, inv, multiply, subtract, transpose } from "mathjs";
import { Field, Pose, Vector3D } from "pitchsight";
import { expect, test } from "vitest";
import { fromRotationVector, multiply as compose, conjugate, rotate } from "../../src/core/geometry/quaternion.js";
import { BEAM } from "../../src/servers/simspark/beam.js";
import { CAMERA } from "../../src/servers/simspark/camera.js";
import { FieldMap } from "../../src/world/localization/field-map.js";
import { NaoFilter } from "../../src/servers/simspark/localization/nao-filter.js";
import * as nao from "../../src/servers/simspark/localization/tuning.js";
import * as tuning from "../../src/world/localization/tuning.js";
import { type FieldView, VisionFit } from "../../src/world/localization/vision-fit.js";

type Dense = number[][];
const DT = 0.02;
const RAD = Math.PI / 180;
const vector = (x: number, y: number, z: number) => Vector3D.cartesian<never>(x, y, z);
const exp = ({ x, y, z }: Vector3D) => fromRotationVector(x, y, z);
const three = (value: number) => [value, value, value];
const squares = (sigmas: number[]) => diag(sigmas.map((sigma) => sigma ** 2)) as unknown as Dense;
const sandwich = (outer: Dense, inner: Dense) => multiply(multiply(outer, inner), transpose(outer));

const ZERO = vector(0, 0, 0);
const GRAVITY = vector(0, 0, -9.81);
const NECK = {
  head: new Pose<"torso", "camera">(vector(0.01, 0, 0.155), exp(vector(0, 0.3, 0.4))),
  bend: vector(0.004, -0.002, 0.001),
  sigma: 0.0005,
};
const TARGET = Pose.fromHeading<"team", "torso">([-4, 2, 0.4], -20);
const START = { p: TARGET.position, v: ZERO, q: TARGET.orientation, c: ZERO, a: ZERO, b: ZERO, y: 1 };
type State = typeof START;

function plus(x: State, error: number[]): State {
  const part = (at: number) => vector(error[at]!, error[at + 1]!, error[at + 2]!);
  return {
    p: x.p.plus(part(0)),
    v: x.v.plus(part(3)),
    q: compose(exp(part(6)), x.q),
    c: x.c.plus(part(9)),
    a: x.a.plus(part(12)),
    b: x.b.plus(part(15)).plus(rotate(x.q, NECK.bend).times(error[18]!)),
    y: x.y + error[18]!,
  };
}

function minus(x: State, from: State) {
  const turn = compose(x.q, conjugate(from.q)).map((value) => 2 * value);
  const of = (name: "p" | "v" | "c" | "a" | "b") => x[name].minus(from[name]).toArray();
  return [...of("p"), ...of("v"), ...turn.slice(1), ...of("c"), ...of("a"), ...of("b"), x.y - from.y];
}

function jacobian(f: (input: number[]) => number[], size: number): Dense {
  const at = (k: number, step: number) => f(Array.from({ length: size }, (_, i) => (i === k ? step : 0)));
  return transpose(Array.from({ length: size }, (_, k) => subtract(at(k, 1e-6), at(k, -1e-6)).map((d) => d / 2e-6)));
}

function cameraOf({ p, q, c, b }: State) {
  const head = new Pose<"team", "torso">(p, q).compose(NECK.head);
  const orientation = compose(exp(b), head.orientation);
  return new Pose<"team", "camera">(head.position.minus(rotate(orientation, c)), orientation);
}

class DenseFilter {
  x = START;
  P = squares([
    ...[BEAM.positionNoise / Math.sqrt(3), BEAM.positionNoise / Math.sqrt(3), nao.BEAM_SIGMA.height],
    ...three(0),
    ...[nao.BEAM_SIGMA.tilt, nao.BEAM_SIGMA.tilt, (BEAM.headingNoise * RAD) / Math.sqrt(3)],
    ...three(CAMERA.calibrationError / Math.sqrt(3)),
    ...three(0),
    ...three(0),
    nao.JOINT_YIELD_SIGMA,
  ]);

  predict(turn: Vector3D<never>, turnSigma: number, guess: Vector3D<never>, guessSigma: number) {
    const step = (x: State, noise: number[]): State => {
      const part = (at: number) => vector(noise[at]!, noise[at + 1]!, noise[at + 2]!);
      const a = guess.plus(part(3));
      const v = x.v.plus(a.times(DT));
      return { ...x, q: compose(x.q, exp(turn.plus(part(0)))), a, v, p: x.p.plus(v.times(DT)), b: part(6) };
    };
    const none = new Array<number>(9).fill(0);
    const next = step(this.x, none);
    const F = jacobian((error) => minus(step(plus(this.x, error), none), next), 19);
    const G = jacobian((noise) => minus(step(this.x, noise), next), 9);
    const Q = squares([...three(turnSigma), ...three(guessSigma), ...three(NECK.sigma)]);
    [this.x, this.P] = [next, add(sandwich(F, this.P), sandwich(G, Q))];
  }

  update(h: (x: State) => number[], z: number[], R: Dense) {
    const H = jacobian((error) => h(plus(this.x, error)), 19);
    const innovation = subtract(z, h(this.x));
    const inverseS = inv(add(sandwich(H, this.P), R));
    const K = multiply(multiply(this.P, transpose(H)), inverseS);
    const kept = subtract(identity(19).valueOf() as Dense, multiply(K, H));
    this.x = plus(this.x, multiply(K, innovation) as unknown as number[]);
    this.P = add(sandwich(kept, this.P), sandwich(K, R));
  }
}

const map = new FieldMap(Field.from(), "left");
const LANDMARKS = ["G1R", "F2R"] as const;
/** Two cut ends on the halfway line, along which they may lie anywhere. */
const CUT_ENDS = [vector(0, 5, 0), vector(0, -3, 0)];
const POINTS = [...LANDMARKS.map((name) => map.landmarks.get(name)!), ...CUT_ENDS];
const polar = (x: State, points: Vector3D<"team">[]) =>
  points.map((point) => cameraOf(x).toLocal(point)).flatMap(({ r, phi, theta }) => [r, phi, theta]);

function see(filter: NaoFilter, dense: DenseFilter, truth: State) {
  const seen = POINTS.map((point) => cameraOf(truth).toLocal(point));
  const view = {
    fixedObjects: new Map(LANDMARKS.map((name, k) => [name, seen[k]])),
    lines: [{ position1: seen[2], position2: seen[3], isRealEnd1: false, isRealEnd2: false }],
  } as unknown as FieldView;
  const fit = new VisionFit(map, CAMERA);
  fit.compare(view, filter.camera, tuning.ROUGH);
  expect(filter.measureView(fit.measurement, tuning.VIEW_GATE)).toBeDefined();

  const withRounding = (sigma: number) => Math.hypot(sigma, CAMERA.resolution / Math.sqrt(12));
  const noise = seen.flatMap(({ r }) =>
    [r * CAMERA.distanceSigma, CAMERA.phiSigma, CAMERA.thetaSigma].map(withRounding),
  );
  const slid = (by: number[]) => POINTS.map((point, k) => point.plus(vector(0, by[k - 2] ?? 0, 0)));
  const alongLine = jacobian((by) => polar(dense.x, slid(by)), 2);
  const R = add(squares(noise), sandwich(alongLine, squares([30, 30])));
  dense.update((x) => polar(x, POINTS), polar(truth, POINTS), R);
}

function expectSame(filter: NaoFilter, { x, P }: DenseFilter) {
  // The views correct the pose by about 1 mm and 0.1°.
  expect(filter.torso.position.distanceTo(x.p)).toBeLessThan(2e-5);
  expect(filter.velocity.distanceTo(x.v)).toBeLessThan(3e-4);
  expect(filter.calibration.distanceTo(x.c)).toBeLessThan(2e-6);
  expect(filter.camera.angleTo(cameraOf(x))).toBeLessThan(0.001);
  expect(filter.jointYield).toBeCloseTo(x.y, 3);
  const { position, velocity } = filter.covariances();
  const ofTurn = (i: number, j: number) =>
    P[6 + i]![6 + j]! + P[6 + i]![15 + j]! + P[15 + i]![6 + j]! + P[15 + i]![15 + j]!;
  for (const [actual, expected] of [
    [position, (i: number, j: number) => P[i]![j]!],
    [velocity, (i: number, j: number) => P[3 + i]![3 + j]!],
    [filter.covariances().orientation, (i: number, j: number) => ofTurn(i, j) / RAD ** 2],
  ] as const) {
    for (const i of [0, 1, 2]) {
      for (const j of [0, 1, 2]) {
        const scale = Math.sqrt(expected(i, i) * expected(j, j));
        expect(Math.abs(actual[i]![j]! - expected(i, j)) / scale).toBeLessThan(0.02);
      }
    }
  }
}

test("predictions, views, the accelerometer and the ground give the dense filter's state and covariance", () => {
  const filter = new NaoFilter();
  const dense = new DenseFilter();
  filter.beam(TARGET);
  const offset = [0.001, -0.0005, 0.0005, 0, 0, 0, 0.0015, -0.001, 0.001, ...new Array<number>(10).fill(0)];
  for (const turnSigma of [0.05, 0.002, 0.002]) {
    const [turn, guess] = [vector(0.01, -0.02, 0.015), vector(1, -2, 0.5)];
    filter.turn(turn, turnSigma);
    filter.move(guess, 4);
    filter.setNeck(NECK);
    dense.predict(turn, turnSigma, guess, 4);
    see(filter, dense, plus(dense.x, offset));
    expectSame(filter, dense);

    const felt = ({ q, a }: State) => rotate(conjugate(q), a.minus(GRAVITY));
    const reading = felt(dense.x).plus(vector(0.05, 0.02, -0.04));
    filter.measureAcceleration(reading, 0.1);
    dense.update((x) => felt(x).toArray().slice(), reading.toArray().slice(), squares(three(0.1)));
    expectSame(filter, dense);
  }

  filter.measureStandstill(0.1);
  dense.update(({ v }) => [...v.toArray()], three(0), squares(three(0.1)));
  const foot = vector(0.1, 0.05, -0.35);
  filter.measureHeight(foot, nao.FOOT_HEIGHT);
  const { mean, sigma } = nao.FOOT_HEIGHT;
  dense.update(({ p, q }) => [p.plus(rotate(q, foot)).z], [mean], [[sigma ** 2]]);
  expectSame(filter, dense);
});
