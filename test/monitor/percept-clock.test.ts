import type { ParsedData } from "pitchsight";
import type { SimulationState } from "pitchsight/monitor";
import { expect, it } from "vitest";
import { PerceptClock } from "../../src/monitor/link/percept-clock.js";

/** Percept k has `now` 50 + k. */
function nowOf(gameTimes: number[], time: number, playMode = "PlayOn") {
  const clock = new PerceptClock();
  gameTimes.forEach((time, k) => clock.add({ time: 50 + k, gameState: { time } } as ParsedData));
  return clock.nowOf({ gameState: { time, playMode } } as SimulationState);
}

it("dates a frame by the game time only where that is certain", () => {
  expect(nowOf([0, 0.02, 0.04, 0.06], 0.0400001)).toBe(52);
  expect(nowOf([0, 0.02, 0.04], 0.06)).toBeUndefined();
  expect(nowOf([0, 0, 0, 0.02], 0)).toBeUndefined();
  expect(nowOf([299.98, 300], 300, "BeforeKickOff")).toBeUndefined();
  // Ahead of the percepts, with a time that the episode before had.
  expect(nowOf([0.02, 0.04, 0.06, 0.08, 0.02, 0.04], 0.06)).toBeUndefined();
});

it("dates a frame by the server's clock, which percepts truncate", () => {
  const clock = new PerceptClock();
  for (const time of [1.48, 1.5, 1.51, 1.53]) clock.add({ time } as ParsedData);
  const nows = [1.48, 1.5, 1.52, 1.54, 1.56].map((serverTime) => clock.nowOf({ serverTime } as SimulationState));
  expect(nows).toEqual([1.48, 1.5, 1.51, 1.53, undefined]);
});
