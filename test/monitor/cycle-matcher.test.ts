import { describe, expect, it } from "vitest";
import type { ParsedData } from "pitchsight";
import type { SimulationState } from "pitchsight/monitor";
import { CycleMatcher } from "../../src/monitor/link/cycle-matcher.js";

const running = (cycles: number, from = 0) => Array.from({ length: cycles }, (_, k) => from + 0.02 * (k + 1));
const frozen = (cycles: number, at = 0) => Array<number>(cycles).fill(at);

interface Delivery {
  /** How many cycles after its percept the frame of a cycle arrives. */
  delay?: (cycle: number) => number;
  dropsFrame?: (cycle: number) => boolean;
  dropsPercept?: (cycle: number) => boolean;
}

/** Plays a game clock with a frame on every even cycle. Returns the cycles matched, and throws on a wrong pair. */
function play(clock: number[], { delay = () => 0, dropsFrame, dropsPercept }: Delivery = {}) {
  const matched: number[] = [];
  const matcher = new CycleMatcher((now, state) => {
    const { cycle } = state as SimulationState & { cycle: number };
    expect(now).toBe(cycle);
    matched.push(cycle);
  });
  const events = clock.flatMap((time, cycle) => [
    ...(dropsPercept?.(cycle)
      ? []
      : [
          {
            at: cycle,
            run: () => matcher.addPercept({ time: cycle, gameState: { time: Number(time.toFixed(2)) } } as ParsedData),
          },
        ]),
    ...(cycle % 2 || dropsFrame?.(cycle)
      ? []
      : [
          {
            at: cycle + delay(cycle),
            run: () => matcher.addState({ cycle, gameState: { time: Number(time.toPrecision(6)) } } as never),
          },
        ]),
  ]);
  for (const { run } of events.sort((a, b) => a.at - b.at)) run();
  matcher.finish();
  return matched;
}

const evens = (from: number, to: number) => Array.from({ length: (to - from) / 2 + 1 }, (_, k) => from + 2 * k);

describe("pairing by the game time", () => {
  it.each([-30, -0.5, 0.5, 7, 400])("matches frames that come %d cycles after their percepts", (cycles) => {
    const matched = play([...frozen(40), ...running(600)], { delay: () => cycles });
    expect(matched).toEqual(evens(40, 638));
  });

  it("allows for the two roundings of a clock that was set to an odd time", () => {
    expect(play(running(100, 123.4549))).toEqual(evens(2, 98));
  });

  it("leaves out every cycle whose game time another cycle shares", () => {
    const matched = play([...frozen(11), ...running(20), ...frozen(1, 0.4), ...running(21, 0.4), ...frozen(99, 0.82)]);
    expect(matched).toEqual([...evens(12, 28), ...evens(32, 50)]);
  });

  it.each([25, 50, 51])("keeps episodes of %i cycles apart while frames come in late bursts", (length) => {
    const clock = Array.from({ length: 20 }, () => running(length)).flat();
    const matched = play(clock, { delay: (cycle) => (cycle < 20 ? 0 : 80 - (cycle % 80)) });
    expect(matched.length).toBeGreaterThan(0.4 * clock.length);
  });

  it("skips the times that a short rewind shows twice", () => {
    expect(play([...running(30), ...running(30, 0.52)])).toEqual([...evens(2, 24), ...evens(34, 58)]);
  });

  it("goes on after lost frames and percepts", () => {
    const matched = play(running(400), {
      dropsFrame: (n) => n > 50 && n < 150,
      dropsPercept: (n) => n > 200 && n < 260,
    });
    expect(matched).toEqual([...evens(2, 50), ...evens(150, 200), ...evens(260, 398)]);
  });

  it("does not pair the frames from before the agent came with a later episode", () => {
    expect(play([...running(200), ...running(200)], { dropsPercept: (n) => n < 201 })).toEqual(evens(202, 398));
  });

  it("holds only the latest of a stream whose other half has stopped", () => {
    const clock = running(5000);
    const framesAhead = play(clock, { delay: (cycle) => (cycle === 0 ? 0.5 : 0.5 - cycle) });
    expect(framesAhead).toEqual([]);
    const framesLate = play(clock, { delay: (cycle) => 5000 - cycle });
    expect(framesLate).toEqual(evens(4500, 4998));
  });
});

/** Percept k has `now` 50 + k. */
function nowOf(gameTimes: number[], time: number, playMode = "PlayOn") {
  const clock = new CycleMatcher();
  gameTimes.forEach((time, k) => clock.addPercept({ time: 50 + k, gameState: { time } } as ParsedData));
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
  const clock = new CycleMatcher();
  for (const time of [1.48, 1.5, 1.51, 1.53]) clock.addPercept({ time } as ParsedData);
  const nows = [1.48, 1.5, 1.52, 1.54, 1.56].map((serverTime) => clock.nowOf({ serverTime } as SimulationState));
  expect(nows).toEqual([1.48, 1.5, 1.51, 1.53, undefined]);
});
