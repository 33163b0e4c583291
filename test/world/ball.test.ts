import { BallEstimate, Field, Vector3D } from "pitchsight";
import { describe, expect, test } from "vitest";
import { SimSparkBall } from "../../src/servers/simspark/ball-physics.js";
import { at, mean, playScene } from "./support.js";

const self = { at: [-6, 0] } as const;
const errorOf = ({ ball, truth }: ReturnType<typeof playScene>[number]) =>
  ball!.position.distanceTo(truth.ball!.position);

test("the motion model repeats three bounces of a real chip", () => {
  // From the server's true positions: the ball at 229.91 s of the reference match, and 0.4, 0.76 and 1 s later.
  const ball = { x: 0, y: 0, z: 0.3402, u: 1, v: 0, w: 1.14, rolling: 0.1, spinX: 0, spinY: 0, spinZ: 0 };
  const physics = new SimSparkBall(Field.from());
  const heights = Array.from({ length: 100 }, () => (physics.step(ball), ball.z));
  expect(heights[19]).toBeCloseTo(0.0635, 3);
  expect(heights[37]).toBeCloseTo(0.0528, 2);
  expect(heights[49]).toBeCloseTo(0.0495, 2);
  expect(heights[99]).toBeCloseTo(0.0403, 4);
});

test("a resting ball is averaged, and stops where it is", () => {
  const last = playScene({ duration: 2, self, ball: [4, 2] }).at(-1)!;
  expect(last.ball!.motion).toBe("resting");
  expect(errorOf(last)).toBeLessThan(0.015);
  expect(last.ball!.stopPosition.distanceTo(last.ball!.position)).toBeLessThan(0.03);
});

test("a flying ball is predicted through its bounces", () => {
  const cycles = playScene({ duration: 2, self, ball: { at: [0, -1, 0.05], velocity: [-2, 1, 4] } });
  const { ball } = at(cycles, 0.48);
  expect(ball!.motion).toBe("flying");
  expect(ball!.predict(0.2).distanceTo(at(cycles, 0.68).truth.ball!.position)).toBeLessThan(0.03);
  expect(ball!.predict(1.5).distanceTo(at(cycles, 1.98).truth.ball!.position)).toBeLessThan(0.2);
  expect(ball!.predict(0)).toEqual(ball!.position);
});

test("a kick shows in the first view after it, and its speed in the second", () => {
  const ball = (t: number) => [-3 + (t > 1.02 ? (4 / 1.063) * (1 - Math.exp(-1.063 * (t - 1.02))) : 0), 0] as const;
  const cycles = playScene({ duration: 1.3, self, ball, players: [{ at: [-3.2, 0] }] });
  expect(errorOf(at(cycles, 1.08))).toBeLessThan(0.02);
  expect(at(cycles, 1.08).ball!.velocity.x).toBeGreaterThan(2);
  expect(Math.abs(at(cycles, 1.14).ball!.velocity.x - 3.52)).toBeLessThan(0.4);
});

test("a teleport is followed at once, and gives no speed", () => {
  const moved = at(playScene({ duration: 1.2, self, ball: (t) => (t < 1.01 ? [-3, 0] : [2, 3]) }), 1.02);
  expect(errorOf(moved)).toBeLessThan(0.06);
  expect(moved.ball!.velocity.r).toBeLessThan(0.1);
});

test("a ball that rolls out of view coasts, and grows older and less sure", () => {
  const cycles = playScene({ duration: 3, self, ball: { at: [-3, 0.5], velocity: [-4.5, 0] } });
  const last = cycles.at(-1)!;
  expect(last.ball!.age).toBeGreaterThan(1.5);
  expect(errorOf(last)).toBeLessThan(0.05);
  expect(last.ball!.covariance[0][0]).toBeGreaterThan(100 * at(cycles, 0.6).ball!.covariance[0][0]);
});

test("a ball that is not where it should show is unknown from the first such view", () => {
  const cycles = playScene({ duration: 2, self, ball: (t) => (t < 1.01 ? [-3, 0] : [-10, 0]) });
  expect(at(cycles, 1).ball).toBeDefined();
  expect(at(cycles, 1.02).ball).toBeUndefined();
  expect(cycles.at(-1)!.ball).toBeUndefined();
});

test("a damaged view does not count as one without the ball", () => {
  const cycles = playScene({ duration: 1, self, ball: [-3, 0] }, ({ message, data }) =>
    data.time! > 0.5 ? message.replace(/\(B \(pol [^ ]+/, "(B (pol nan") : message,
  );
  expect(cycles.at(-1)!.ball!.age).toBeGreaterThan(0.4);
});

test("a ball with no robot near is not suspected of being touched", () => {
  const speedSigma = (players: { at: [number, number] }[]) => {
    const views = playScene({ duration: 2, self, ball: [0, 0], players }).filter(({ data }) => data.hasVision);
    return mean(views.slice(15).map(({ ball }) => Math.sqrt(ball!.velocityCovariance[1][1])));
  };
  expect(speedSigma([])).toBeLessThan(speedSigma([{ at: [0.3, 0] }]) / 2);
});

test("only the world model makes estimates", () => {
  // @ts-expect-error The constructor is private.
  expect(() => new BallEstimate()).toThrow();
});

describe("the relative ball", () => {
  const withoutField = ({ message }: { message: string }) =>
    message.replace(/\([FG][12][LR] \(pol[^)]*\)\)|\(L \(pol[^)]*\) \(pol[^)]*\)\)/g, "");

  test("turns with the gyro while it is out of view and there is no pose", () => {
    const turning = (t: number) => ({ ...self, heading: 120 * t });
    const last = playScene({ duration: 1, self: turning, ball: [-4, 0] }, withoutField).at(-1)!;
    expect(last.self).toBeUndefined();
    expect(last.relativeBall!.age).toBeGreaterThan(0.4);
    expect(last.relativeBall!.position.phi).toBeCloseTo(-120, 0);
  });

  test("states that it may be anywhere once the ball has gone", () => {
    const cycles = playScene({ duration: 1.1, self, ball: (t) => (t < 1.01 ? [-3, 0] : [-10, 0]) });
    expect(at(cycles, 1).relativeBall!.positionSigma).toBeLessThan(0.02);
    expect(at(cycles, 1.02).relativeBall!.positionSigma).toBeGreaterThan(7);
  });
});

describe("intercept", () => {
  const ball = at(playScene({ duration: 0.6, self, ball: { at: [0, 2], velocity: [-3, 0] } }), 0.6).ball!;
  const from = Vector3D.cartesian(-2.5, 1, 0.4);
  const way = (seconds: number) => Math.hypot(ball.predict(seconds).x - from.x, ball.predict(seconds).y - from.y);

  test("gives the first moment at which the player can be there", () => {
    const { seconds, position } = ball.intercept(from, 1)!;
    expect(position.distanceTo(ball.predict(seconds))).toBeLessThan(0.002);
    expect(way(seconds)).toBeLessThanOrEqual(seconds + 0.002);
    for (let earlier = 0; earlier < seconds - 0.03; earlier += 0.02) expect(way(earlier)).toBeGreaterThan(earlier);
  });

  test("a slow player meets the ball where it stops, and a standing one never", () => {
    expect(ball.intercept(from, 0.05)).toEqual({
      position: ball.stopPosition,
      seconds: expect.closeTo(way(Infinity) / 0.05),
    });
    expect(ball.intercept(from, 0)).toBeUndefined();
    expect(ball.intercept(from, 0, { distance: 1.1 })).toBeDefined();
  });

  test("takes a start as an array", () => {
    expect(ball.intercept([-2.5, 1], 1)).toEqual(ball.intercept(from, 1));
    expect(ball.intercept([-2.5, 1, 0.4], 1)).toEqual(ball.intercept(from, 1));
  });

  test("refuses numbers that mean nothing", () => {
    expect(() => ball.intercept(from, NaN)).toThrow(/speed/);
    expect(() => ball.predict(-1)).toThrow(/seconds/);
  });
});
