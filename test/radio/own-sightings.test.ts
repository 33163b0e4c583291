import { expect, test } from "vitest";
import { OwnSightings } from "../../src/agent/radio/own-sightings.js";
import { exactRun, newWorld, parser } from "../world/mujoco/support.js";

test("the reported course does not outlast a teleport", () => {
  const world = newWorld();
  const sightings = new OwnSightings(world);
  const percepts = exactRun().messages.map((message) => parser.parse(message));
  const seen = percepts.findLastIndex(({ hasVision }, k) => hasVision && k < 100);
  percepts.slice(0, seen + 1).forEach((data, cycle) => (world.update(data), sightings.update(data, cycle)));
  const speed = () => Math.hypot(sightings.pose(3, seen)!.u, sightings.pose(3, seen)!.v);
  expect(speed()).toBeGreaterThan(0.1);

  const moved = exactRun().messages[seen + 1]!.replace(/(\(pos \(n \w+\) ?\(\w+ )\S+/, "$1-20");
  const data = parser.parse(moved);
  world.update(data);
  sightings.update(data, seen + 1);
  expect([world.teleports, speed()]).toEqual([1, 0]);
});
