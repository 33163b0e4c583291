import { expect, it } from "vitest";
import { Progress } from "../../src/motion/progress.js";

/** The seconds at which it reports, of 13. `at` gives the goal's x and the metres left, and may change the world. */
function reports(at) {
  const world = { cycle: 0, teleports: 0 };
  const progress = new Progress({ world });
  const seconds = [];
  for (; world.cycle < 650; world.cycle++) {
    const [x, remaining] = at(world.cycle / 50, world);
    if (progress.isStuck({ x, y: 0 }, remaining)) seconds.push(Math.round(world.cycle / 50));
  }
  return seconds;
}

it("reports once in every 6 s without a gain, however the robot sways", () => {
  expect(reports((t) => [0, 1.2 - 0.2 * Math.cos(9 * t)])).toEqual([6, 12]);
});

it("is content with a slow gain, and with a goal that runs away", () => {
  expect(reports((t) => [0, 2 - 0.01 * t])).toEqual([]);
  expect(reports((t) => [0.2 * t, 2])).toEqual([]);
});

it("starts afresh after a beam and after a gap", () => {
  expect(reports((t, world) => [0, ((world.teleports = +(t >= 4)), 1)])).toEqual([10]);
  expect(reports((t, world) => [0, ((world.cycle += t === 3 ? 50 : 0), 1)])).toEqual([10]);
});
