import fc from "fast-check";
import { Vector3D } from "pitchsight";
import { Arena } from "pitchsight/arena";
import { assignRoles, goalOpenings, knownPlayers, passLane, timesToBall, timeToReach } from "pitchsight/tactics";
import { buildWorld } from "pitchsight/testing";
import { describe, expect, onTestFinished, test } from "vitest";

const player = (x, y, rest = {}) => ({ teammate: false, unum: 4, position: Vector3D.cartesian(x, y, 0), ...rest });
const alone = buildWorld({ self: { unum: 7, at: [-5, 0] } });
const metres = (limit) => fc.integer({ min: -100 * limit, max: 100 * limit }).map((centimetres) => centimetres / 100);

describe("times to the ball", () => {
  test("a player gets up, turns and walks", () => {
    const pace = { speed: 1, turnRate: 90, getUpSeconds: 3, reach: 0.5 };
    expect(timeToReach(alone, player(0, 0), [4.5, 0], pace)).toBe(4);
    expect(timeToReach(alone, player(0, 0, { heading: 180 }), [4.5, 0], pace)).toBe(6);
    expect(timeToReach(alone, player(0, 0, { heading: 180, fallen: true }), [4.5, 0], pace)).toBe(9);
    // A step back is quicker than a turn.
    expect(timeToReach(alone, player(0, 0, { heading: 180 }), [0.75, 0], pace)).toBe(0.5);
  });

  test("a rolling ball belongs to the player whom it comes to, and not to the nearer one", () => {
    const players = [{ side: "right", unum: 4, at: [5, 0.5], heading: 180 }];
    const world = buildWorld({ self: { unum: 7, at: [-1.5, 0] }, ball: { at: [0, 0], velocity: [6, 0] }, players });
    const arrivals = timesToBall(world);
    expect(arrivals.map(({ player }) => [player.teammate, player.unum])).toEqual([
      [false, 4],
      [true, 7],
    ]);
    expect(arrivals[1].position.x).toBeCloseTo(world.ball.stopPosition.x, 1);
  });

  test.each(["simspark", "mujoco"])("they agree with ball.intercept on %s", (server) => {
    const world = buildWorld({ server, self: { at: [-5, 0] }, ball: { at: [0, 0], velocity: [4, 1] } });
    const agrees = fc.property(metres(9), metres(9), (x, y) => {
      const [{ seconds }] = timesToBall(world, { players: [player(x, y)], speed: 0.8, reach: 0.6 });
      const lateness = seconds - world.ball.intercept([x, y], 0.8, { distance: 0.6 }).seconds;
      return lateness > -0.001 && lateness < 0.101;
    });
    fc.assert(agrees, { seed: 1, numRuns: 40 });
  });

  test("there are none without a ball, and a pace that is none is refused", () => {
    expect(timesToBall(alone)).toEqual([]);
    expect(knownPlayers(alone)).toMatchObject([{ teammate: true, unum: 7, fallen: false }]);
    for (const pace of [{ speed: 0 }, { speed: NaN }, { reach: -1 }]) {
      expect(() => timesToBall(alone, pace)).toThrow(expect.objectContaining({ code: "INVALID_OPTIONS" }));
    }
  });
});

test("input that has no right answer is refused", () => {
  const world = buildWorld({ self: { at: [0, 0] }, ball: [1, 0] });
  const calls = [
    () => goalOpenings(world, [9, 0], { goal: "own" }),
    () => goalOpenings(world, [9, 0], { players: [player(12, 0)], cover: () => NaN }),
    () => assignRoles([], [], NaN),
    ...[undefined, player(NaN, 0), player(1, 0, { heading: NaN }), player(0, 0, { position: [9, 9] })].flatMap(
      (bad) => [
        () => timeToReach(world, bad, [1, 1]),
        () => timesToBall(world, { players: [bad] }),
        () => goalOpenings(world, [9, 0], { players: [bad] }),
        () => passLane(world, [0, 0], [5, 0], { players: [bad] }),
      ],
    ),
  ];
  for (const call of calls) expect(call).toThrow(expect.objectContaining({ code: "INVALID_OPTIONS" }));
});

describe("goal openings", () => {
  test("a keeper off centre leaves the far corner widest", () => {
    const world = buildWorld({ self: { at: [9, 0] }, players: [{ side: "right", unum: 1, at: [14.5, 0.4] }] });
    const [wide, narrow] = goalOpenings(world, [10, 0]);
    expect(wide.target.x).toBe(15);
    expect(wide.target.y).toBeCloseTo(-0.37, 2);
    expect(narrow.minY).toBeGreaterThan(0.4);
    expect(goalOpenings(world, [10, 0], { cover: () => 1.5 })).toEqual([]);
    expect(goalOpenings(world, [15.2, 3])).toEqual([]);
  });

  test("the agent covers its own goal, and not the one that it shoots at", () => {
    expect(goalOpenings(alone, [-6, 0])).toHaveLength(1);
    expect(goalOpenings(alone, [0, 0], { goal: "ours" })).toHaveLength(2);
  });

  test("a point of the goal line is open if a ball on its way there touches nobody", () => {
    const radius = 0.35 * alone.robot.standingHeight + 0.042;
    const places = fc.array(fc.tuple(metres(1.5), metres(1.5)), { maxLength: 4 });
    const matchesRays = fc.property(places, metres(2), metres(1), (places, ballY, y) => {
      const players = places.map(([dx, dy]) => player(13 + dx, dy));
      const ray = Array.from({ length: 1001 }, (_, k) => [10 + 0.005 * k, ballY + ((y - ballY) * k) / 1000]);
      const gaps = players.flatMap(({ position }) => ray.map(([x, y]) => Math.hypot(x - position.x, y - position.y)));
      const nearest = Math.min(...gaps);
      fc.pre(Math.abs(nearest - radius) > 0.002);
      const isOpen = goalOpenings(alone, [10, ballY], { players }).some(({ minY, maxY }) => minY < y && y < maxY);
      return isOpen === nearest > radius;
    });
    fc.assert(matchesRays, { seed: 1, numRuns: 150 });
  });
});

describe("pass lanes", () => {
  test("an opponent by the lane intercepts a soft pass, and not a hard one", () => {
    const players = [player(4, 1.2)];
    const soft = passLane(alone, [0, 0], [5, 0], { players });
    expect(soft.margin).toBeLessThan(0);
    expect(soft.interceptor).toBe(players[0]);
    expect(passLane(alone, [0, 0], [5, 0], { players, distance: 12 }).margin).toBeGreaterThan(0);
  });

  test("a teammate is an obstacle and no interceptor, but only between the ends", () => {
    const mate = (x, y) => passLane(alone, [0, 0], [5, 0], { players: [player(x, y, { teammate: true })] });
    expect(mate(2, 0.1)).toMatchObject({ margin: Infinity, obstacle: { unum: 4 } });
    expect(mate(2, 0.1).clearance).toBeLessThan(0);
    expect(mate(2, 2).clearance).toBeCloseTo(45 - 3.6, 0);
    expect(mate(-1, 0).obstacle).toBeUndefined();
    expect(mate(6, 0).obstacle).toBeUndefined();
    expect(passLane(alone, [-6, 0], [0, 0]).obstacle).toBeUndefined();
  });

  test("the ball takes as long as it does in MuJoCo's physics", async () => {
    const arena = await Arena.start({ server: "mujoco" });
    onTestFinished(() => arena.close());
    const { world } = await arena.join({ teamName: "Blue" });
    await arena.reset({ ball: { at: [-5, 3], velocity: [6, 0] }, playMode: "PlayOn" });
    const places = [];
    for (let cycle = 0; cycle < 450; cycle++) {
      await arena.step();
      places.push(arena.truth.ball.position.x);
    }
    // From when it has stopped sliding, for 3 s.
    const lane = passLane(world, [places[50], 3], [places[200], 3], { distance: places.at(-1) - places[50] });
    expect(lane.seconds).toBeCloseTo(3, 1);
  });
});
