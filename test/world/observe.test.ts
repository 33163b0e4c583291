import fc from "fast-check";
import { type Observation, Parser, WorldModel } from "pitchsight";
import { buildSequence } from "pitchsight/testing";
import { describe, expect, test } from "vitest";
import { REAL_MESSAGES } from "./support.js";

const parser = new Parser();
/** A world that has no side and never sees anything. */
function blindWorld() {
  const world = new WorldModel({ teamName: "Blue", unum: 7 });
  let cycle = -1;
  const wait = (cycles: number) => {
    while (cycles-- > 0) world.update(parser.parse(`(time (now ${(10 + 0.02 * ++cycle).toFixed(2)}))`));
  };
  wait(1);
  return { world, wait };
}
const ball = { kind: "ball", source: "radio", position: [2, 1], positionSigma: 0.1 } as const;
const player = { ...ball, kind: "player", teammate: false, unum: 4 } as const;
const sigmaOf = (world: WorldModel, kind: Observation["kind"]) =>
  kind === "ball" ? Math.sqrt(world.ball!.covariance[0][0]) : world.players[0]!.positionSigma;
const estimateOf = (world: WorldModel, kind: Observation["kind"]) => (kind === "ball" ? world.ball : world.players[0]);

describe("a rolling ball that only others see", () => {
  const path = buildSequence({ duration: 3, self: { at: [-9, 0] }, ball: { at: [0, 0], velocity: [4, -1] } }).map(
    ({ truth }) => truth.team.ball!,
  );

  test("is brought up to now from one late observation with a velocity, and can be predicted and met", () => {
    const { world, wait } = blindWorld();
    wait(25);
    const { position, velocity } = path[10]!;
    expect(world.observe({ ...ball, time: 10.2, position, positionSigma: 0.01, velocity, velocitySigma: 0.1 })).toBe(
      true,
    );
    expect(world.ball).toMatchObject({ source: "radio", age: expect.closeTo(0.3), sightingAge: undefined });
    expect(world.ball!.position.distanceTo(path[25]!.position)).toBeLessThan(0.01);
    expect(world.ball!.predict(2).distanceTo(path[125]!.position)).toBeLessThan(0.02);
    expect(world.ball!.intercept([3, 0], 1)!.seconds).toBeLessThan(1.5);
    expect(world.ball!.covariance[0][0]).toBeGreaterThan(0.01 ** 2 + (0.1 * 0.25) ** 2);
  });

  test("gets its velocity from late positions alone", () => {
    const { world, wait } = blindWorld();
    wait(10);
    for (let k = 0; k <= 50; k += 5, wait(5)) {
      const { x, y } = path[k]!.position;
      world.observe({ ...ball, time: 10 + 0.02 * k, position: [x, y], positionSigma: 0.02 });
    }
    expect(world.ball!.position.distanceTo(path[65]!.position)).toBeLessThan(0.03);
    expect(world.ball!.predict(1).distanceTo(path[115]!.position)).toBeLessThan(0.08);
  });
});

describe.each([ball, player])("an observed $kind", (observation) => {
  const { kind } = observation;

  test("shows at once, and changes no estimate that was read before", () => {
    const { world, wait } = blindWorld();
    expect(estimateOf(world, kind)).toBeUndefined();
    world.observe(observation);
    const first = estimateOf(world, kind)!;
    wait(1);
    world.observe({ ...observation, position: [-5, 3] });
    expect(first).toMatchObject({ position: { x: 2, y: 1 }, source: "radio", age: 0 });
    expect(estimateOf(world, kind)!.position).toMatchObject({ x: expect.closeTo(-5), y: expect.closeTo(3) });
  });

  test.each([{}, { velocity: [0, 0], velocitySigma: 0.1 } as const])("is no surer for being repeated, %o", (more) => {
    const { world, wait } = blindWorld();
    for (let k = 0; k < 100; k++) {
      wait(1);
      for (const source of ["left", "right"]) world.observe({ ...observation, ...more, source });
      expect(sigmaOf(world, kind)).toBeGreaterThan(0.0999);
    }
    expect(sigmaOf(world, kind)).toBeLessThan(0.11);
  });

  test("goes on ageing while the same observation is repeated", () => {
    const { world, wait } = blindWorld();
    expect(world.observe({ ...observation, time: 10 })).toBe(true);
    wait(100);
    expect(world.observe({ ...observation, time: 10 })).toBe(false);
    expect(estimateOf(world, kind)!.age).toBeCloseTo(2);
    expect(sigmaOf(world, kind)).toBeGreaterThan(0.5);
  });

  test("out of order counts only if it is much sharper", () => {
    const { world, wait } = blindWorld();
    wait(10);
    world.observe({ ...observation, time: 10.1, positionSigma: 0.5 });
    expect(world.observe({ ...observation, time: 10.08, position: [2.3, 1], positionSigma: 0.5 })).toBe(false);
    expect(world.observe({ ...observation, time: 10.08, position: [2.3, 1], positionSigma: 0.01 })).toBe(true);
    expect(estimateOf(world, kind)!.position.x).toBeCloseTo(2.3, 1);
  });

  test("from before a reset, or over 5 s old, is not used", () => {
    const { world, wait } = blindWorld();
    expect(world.observe({ ...observation, time: 4 })).toBe(false);
    world.reset();
    wait(3);
    expect(world.observe({ ...observation, time: 9.9 })).toBe(false);
    expect(world.observe({ ...observation, time: 10.04 })).toBe(true);
  });

  test("yields to the agent's own sightings, unless it is newer and contradicts them", () => {
    const world = new WorldModel({ teamName: "Blue" });
    const scene = { duration: 1, self: { at: [-1, 0] }, ball: [2, 1], players: [{ at: [2, 1], unum: 4 }] } as const;
    for (const { data } of buildSequence({ ...scene, noise: { seed: 1 } })) world.update(data);
    expect(world.observe({ ...observation, time: 0.8, position: [5, 5] })).toBe(false);
    expect(world.observe({ ...observation, position: [2.1, 1] })).toBe(false);
    expect(estimateOf(world, kind)).toMatchObject({ source: "vision", sightingAge: expect.closeTo(0.04) });
    expect(world.observe({ ...observation, position: [5, 5] })).toBe(true);
    expect(estimateOf(world, kind)).toMatchObject({ source: "radio", age: 0, sightingAge: expect.closeTo(0.04) });
  });

  test("is dropped by a view that lacks it, and older news does not bring it back", () => {
    const world = new WorldModel({ teamName: "Blue" });
    for (const { data } of buildSequence({ duration: 0.12, self: { at: [-3, 0] } })) {
      if (data.time === 0.12) world.observe(observation);
      world.update(data);
    }
    expect(estimateOf(world, kind)).toBeUndefined();
    expect(world.observe({ ...observation, time: 0.1 })).toBe(false);
  });
});

test("a player has a posture only with a height, and the agent itself is no player", () => {
  const { world } = blindWorld();
  world.observe(player);
  world.observe({ ...player, unum: 5, position: [0, 0, 0.1] });
  expect(world.observe({ ...player, teammate: true, unum: 7 })).toBe(false);
  expect(world.players.map(({ fallen }) => fallen)).toEqual([undefined, true]);
});

test("an exact observation, such as the monitor's, keeps every number finite", () => {
  const { world, wait } = blindWorld();
  for (let k = 0; k < 5; k++, wait(1)) world.observe({ ...ball, position: [k / 50, 0, 0], positionSigma: 0 });
  expect(world.ball!.stopPosition.x).toBeGreaterThan(0.5);
});

test.each([
  [{ position: [NaN, 0] }, /position/],
  [{ position: undefined }, /position: needs/],
  [{ positionSigma: undefined }, /either positionSigma or covariance/],
  [
    {
      positionSigma: undefined,
      covariance: [
        [1, 2, 0],
        [2, 1, 0],
        [0, 0, 1],
      ],
    },
    /semi-definite/,
  ],
  [{ velocity: [1, 0] }, /velocitySigma/],
  [{ source: "vision" }, /another name/],
  [{ time: 11 }, /future/],
  [{ kind: "player", teammate: true, unum: 12 }, /1 to 11/],
  [{ kind: "goal" }, /kind/],
])("%j is refused", (wrong, message) => {
  expect(() => blindWorld().world.observe({ ...ball, ...wrong } as never)).toThrow(message);
});

test("a player's heading shows with its sigma, fades, and needs that sigma", () => {
  const { world, wait } = blindWorld();
  world.observe({ ...player, heading: 200, headingSigma: 5 });
  expect(world.players[0]).toMatchObject({ heading: expect.closeTo(-160), headingSigma: expect.closeTo(5) });
  wait(25);
  expect(world.players[0]!.headingSigma).toBeGreaterThan(10);
  wait(500);
  expect(world.players[0]!.heading).toBeUndefined();
  expect(() => world.observe({ ...player, heading: 10 })).toThrow(/heading and headingSigma together/);
});

test("any mix of observations and real percepts keeps every estimate finite", () => {
  const metres = fc.oneof(fc.integer({ min: -16, max: 16 }), fc.double({ min: -2000, max: 2000, noNaN: true }));
  const point = fc.oneof(fc.tuple(metres, metres), fc.tuple(metres, metres, metres));
  const sigma = fc.constantFrom(0, 0.01, 0.5, 2000);
  const step = fc.record({
    subject: fc.constantFrom(ball, player),
    wait: fc.nat(4),
    late: fc.nat(8),
    position: point,
    positionSigma: sigma,
    velocity: fc.option(point, { nil: undefined }),
    velocitySigma: sigma,
  });
  const percepts = REAL_MESSAGES.slice(0, 200).map((message) => parser.parse(message));
  const property = fc.property(fc.array(step, { minLength: 20, maxLength: 40 }), (steps) => {
    const world = new WorldModel({ teamName: "Alpha", robotType: 3, side: "left", unum: 6 }).update(percepts[0]!);
    let next = 1;
    for (const { subject, wait, late, ...values } of steps) {
      world.observe({ ...subject, ...values, time: world.time! - 0.02 * late });
      for (let k = 0; k < wait; k++) world.update(percepts[next++]!);
      const { ball, players } = world;
      const crossing = ball?.crossing([0, -10], [0, 10]);
      expect(JSON.stringify({ ball, players, crossing, stop: ball?.stopPosition })).not.toContain("null");
    }
  });
  fc.assert(property, { seed: 1, numRuns: 60 });
});
