import { expect, it } from "vitest";
import { Detour } from "../../src/motion/detour.js";

const FROM = { x: 0, y: 0 };
const GOAL = { x: 4, y: 0 };
const angle = (...obstacles) => new Detour().angle(FROM, GOAL, obstacles);

it("goes straight past what is aside, behind or beyond the goal", () => {
  expect(angle({ x: 2, y: 0.6, radius: 0.5 }, { x: -1, y: 0, radius: 0.5 }, { x: 5, y: 0, radius: 1.1 })).toBe(0);
});

it("takes the nearer tangent", () => {
  const tangent = (Math.asin(0.5 / Math.hypot(1, 0.1)) - Math.atan(0.1)) * (180 / Math.PI);
  expect(angle({ x: 1, y: 0.1, radius: 0.5 })).toBeCloseTo(-tangent);
  expect(angle({ x: 1, y: -0.1, radius: 0.5 })).toBeCloseTo(tangent);
});

it("goes round a wall of players, not between them", () => {
  const wall = [-1.6, -0.8, 0, 0.8].map((y) => ({ x: 1.5, y, radius: 0.5 }));
  expect(angle(...wall)).toBeCloseTo((Math.atan(0.8 / 1.5) + Math.asin(0.5 / 1.7)) * (180 / Math.PI));
});

it("keeps to its side while the other is only a little better", () => {
  const detour = new Detour();
  expect(detour.angle(FROM, GOAL, [{ x: 1, y: -0.05, radius: 0.5 }])).toBeGreaterThan(0);
  expect(detour.angle(FROM, GOAL, [{ x: 1, y: 0.05, radius: 0.5 }])).toBeGreaterThan(0);
  expect(detour.angle(FROM, GOAL, [{ x: 1, y: 0.4, radius: 0.5 }])).toBeLessThan(0);
});

it("leads out of a circle, and to a goal within one", () => {
  expect(Math.abs(angle({ x: 0.3, y: 0, radius: 0.5 }))).toBeGreaterThan(90);
  expect(new Detour().angle({ x: 3.7, y: 0 }, GOAL, [{ x: 4.2, y: 0, radius: 1 }])).toBe(0);
});
