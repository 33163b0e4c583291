import { expect, it } from "vitest";
import { GoalNets } from "../../src/motion/goal-nets.js";
import { uniformRandom, within } from "../../src/training/random.js";

const nets = new GoalNets({ length: 30, goalDepth: 1, goalWidth: 4 }, 0.5);
const at = (x, y) => ({ x, y });

it("goes straight on the pitch, into a goal's mouth and past its side", () => {
  for (const to of [at(-14, 3), at(15.5, 0), at(18, 9)]) expect(nets.route(at(10, 0), to).next).toBe(to);
});

it("leaves a goal by its mouth to get behind it, at both ends", () => {
  for (const end of [1, -1]) {
    const { next, metres } = nets.route(at(end * 15.5, 0.5), at(end * 16.5, 1));
    expect(next).toEqual(at(end * 14.5, 1.5));
    expect(metres).toBeCloseTo(Math.SQRT2 + 1 + 2 + 1.5);
  }
});

it("moves a point out of a net and out of a corner, and no other", () => {
  expect(nets.clearOf(at(15.5, 2.125), 0.25)).toEqual(at(15.5, 2.25));
  expect(nets.clearOf(at(16, 2), 0.25)).toEqual(at(15.75, 1.75));
  expect(nets.clearOf(at(15, 0), 0.25)).toEqual(at(15, 0));
});

it("leads from anywhere to anywhere without touching a net", () => {
  const random = uniformRandom(1, 0);
  const somewhere = () => nets.clearOf(at(15.5 + within(random, 1.5), within(random, 3)), 0.25);
  for (let trial = 0; trial < 60; trial++) {
    let here = somewhere();
    const to = somewhere();
    let [walked, nearest] = [0, Infinity];
    const { metres } = nets.route(here, to);
    for (; Math.hypot(to.x - here.x, to.y - here.y) > 0.05 && walked < 20; walked += 0.05) {
      const { next } = nets.route(here, to);
      const share = 0.05 / Math.hypot(next.x - here.x, next.y - here.y);
      here = at(here.x + share * (next.x - here.x), here.y + share * (next.y - here.y));
      const net = nets.nearest(here);
      nearest = Math.min(nearest, Math.hypot(net.x - here.x, net.y - here.y));
    }
    expect(walked).toBeLessThan(metres + 0.1);
    expect(nearest).toBeGreaterThan(0.18);
  }
});
