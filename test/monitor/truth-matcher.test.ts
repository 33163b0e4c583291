import { describe, expect, it } from "vitest";
import { TruthMatcher } from "../../src/monitor/link/truth-matcher.js";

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
  const matcher = new TruthMatcher<number>((now, cycle) => {
    expect(now).toBe(cycle);
    matched.push(cycle);
  });
  const events = clock.flatMap((time, cycle) => [
    ...(dropsPercept?.(cycle) ? [] : [{ at: cycle, run: () => matcher.addPercept(cycle, Number(time.toFixed(2))) }]),
    ...(cycle % 2 || dropsFrame?.(cycle)
      ? []
      : [{ at: cycle + delay(cycle), run: () => matcher.addFrame(Number(time.toPrecision(6)), cycle) }]),
  ]);
  for (const { run } of events.sort((a, b) => a.at - b.at)) run();
  matcher.finish();
  return matched;
}

const evens = (from: number, to: number) => Array.from({ length: (to - from) / 2 + 1 }, (_, k) => from + 2 * k);

describe("TruthMatcher", () => {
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
