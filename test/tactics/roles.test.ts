import fc from "fast-check";
import { Arena } from "pitchsight/arena";
import { assignRoles } from "pitchsight/tactics";
import { expect, onTestFinished, test } from "vitest";

const point = fc.tuple(fc.integer({ min: -9, max: 9 }), fc.integer({ min: -9, max: 9 }));
const points = fc.array(point, { minLength: 5, maxLength: 5 });
const named = (places) => places.map((place, k) => ({ name: `role ${k}`, place }));
const names = (assigned) => Object.fromEntries([...assigned].map(([unum, { name }]) => [unum, name]));
const orders = (items) =>
  items.length === 0 ? [[]] : items.flatMap((item, k) => orders(items.toSpliced(k, 1)).map((rest) => [item, ...rest]));

test("no other matching has shorter ways, and the players' order does not matter", () => {
  const isBest = fc.property(points, points, (positions, places) => {
    const players = positions.map((position, k) => ({ unum: k + 1, position }));
    const sum = (places) =>
      positions.reduce((sum, [x, y], k) => sum + (x - places[k][0]) ** 2 + (y - places[k][1]) ** 2, 0);
    const assigned = assignRoles(players, named(places));
    expect(sum(players.map(({ unum }) => assigned.get(unum).place))).toBe(Math.min(...orders(places).map(sum)));
    expect(names(assignRoles(players.toReversed(), named(places)))).toEqual(names(assigned));
  });
  fc.assert(isBest, { seed: 1, numRuns: 40 });
});

test("a role with a cost goes to the lowest, a tie to the lower number, and a small team fills the first", () => {
  const roles = [
    { name: "striker", place: [0, 0], cost: ({ cost }) => cost },
    ...named([
      [9, 9],
      [0, 0],
      [1, 1],
    ]),
  ];
  const assign = (a, b) => {
    const players = [
      { unum: 5, position: [0, 0], cost: a },
      { unum: 3, position: [8, 8], cost: b },
    ];
    return names(assignRoles(players, roles));
  };
  expect(assign(2, 3)).toEqual({ 5: "striker", 3: "role 0" });
  expect(assign(3, 3)).toEqual({ 3: "striker", 5: "role 0" });
  expect(assign(NaN, 3)).toEqual({ 3: "striker", 5: "role 0" });
  expect(assign(undefined, Infinity)).toEqual({ 5: "role 1", 3: "role 0" });
  expect(assignRoles([], roles).size).toBe(0);
});

test("teammates who see each other a little differently still agree, and a clear gain still swaps", () => {
  const roles = named([
    [5, 1],
    [5, -1],
  ]);
  const assign = (y, told) => {
    const players = [
      { unum: 2, position: [0, y], role: told[0] },
      { unum: 3, position: [0, 0], role: told[1] },
    ];
    return assignRoles(players, roles).get(2).name;
  };
  expect([assign(0.1, []), assign(-0.1, [])]).toEqual(["role 0", "role 1"]);
  const told = ["role 0", "role 1"];
  expect([assign(0.1, told), assign(-0.1, told), assign(-9, told)]).toEqual(["role 0", "role 0", "role 1"]);
});

test("of two players with costs of 3.1 and 3.2, which the radio rounds, one and the same takes the ball", async () => {
  const arena = await Arena.start({ server: "simspark" });
  onTestFinished(() => arena.close());
  const radio = { fields: { cost: { min: 0, max: 20, step: 0.5 } } };
  const agents = [
    await arena.join({ teamName: "Blue", unum: 2, radio }),
    await arena.join({ teamName: "Blue", unum: 3, radio }),
  ];
  const strikers = () =>
    agents.map(({ unum, radio }) => {
      const team = [{ unum, fields: radio.sentFields }, ...radio.teammates];
      const players = team.map(({ unum, fields }) => ({ unum, position: [0, 0], ...fields }));
      return [...assignRoles(players, [{ name: "striker", place: [0, 0], cost: ({ cost }) => cost }]).keys()];
    });
  agents[0].radio.set("cost", 3.2);
  agents[1].radio.set("cost", 3.1);
  expect(agents[0].radio.sentFields).toEqual({});
  await arena.step(100);
  expect(agents[0].radio.sentFields).toEqual({ cost: 3 });
  expect(strikers()).toEqual([[2], [2]]);

  // Both change their minds in the same cycle.
  agents[1].radio.set("cost", 1);
  for (let cycle = 0; cycle < 40; cycle++) {
    await arena.step();
    const [first, second] = strikers();
    expect(first).toEqual(second);
  }
  expect(strikers()).toEqual([[3], [3]]);
});
