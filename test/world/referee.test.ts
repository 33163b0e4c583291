import type { KnownPlayMode } from "pitchsight";
import { describe, expect, test } from "vitest";
import { at, onGround, playScene } from "./support.js";

type Point = readonly [number, number];

/** The agent sees the ball until a call at 0.3 s, and nothing after it. Places are global. */
function blindAfter(
  call: KnownPlayMode,
  ball: Point,
  side: "left" | "right" = "left",
  before: KnownPlayMode = "PlayOn",
) {
  const self = {
    side,
    at: [ball[0] / 2, ball[1] / 2],
    heading: (Math.atan2(ball[1], ball[0]) * 180) / Math.PI,
  } as const;
  return playScene({ duration: 3, self, ball, playMode: (t) => (t < 0.3 ? before : call) }, ({ message, data }) =>
    data.time! < 0.3 ? message : message.replace(/\(See .*?\)(?=\(HJ)/, ""),
  );
}

describe("an unseen ball goes where the restart puts it", () => {
  test.each<[KnownPlayMode, Point, Point]>([
    ["KickIn_Left", [-4, -10.05], [-4, -9.958]],
    ["corner_kick_right", [-15.05, 6.4], [-14.958, 5.483]],
    ["corner_kick_left", [15.05, -2], [14.958, -5.483]],
    ["goal_kick_right", [15.05, 4], [14, 0]],
    ["free_kick_left", [6, 2], [6, 2]],
    ["direct_free_kick_right", [-14, -1], [-13.2, -3]],
    // Called by a trainer.
    ["corner_kick_left", [6, 2], [6, 2]],
  ])("%s with the ball at %j", (call, from, spot) => {
    for (const [side, flip] of [
      ["left", 1],
      ["right", -1],
    ] as const) {
      const cycles = blindAfter(call, from, side);
      expect(at(cycles, 1.3).ball!.source).toBe("vision");
      const { position, source, covariance } = at(cycles, 1.34).ball!;
      expect(source).toBe("referee");
      expect(onGround(position, [flip * spot[0], flip * spot[1]])).toBeLessThan(0.03);
      expect(covariance[0][0]).toBeLessThan(0.1 ** 2);
    }
  });

  test("a kick-off after a goal, but not one that a trainer calls in play", () => {
    expect(
      onGround(at(blindAfter("KickOff_Left", [-15.3, 0], "left", "Goal_Right"), 0.32).ball!.position, [0, 0]),
    ).toBe(0);
    expect(onGround(at(blindAfter("KickOff_Left", [6, 2]), 2).ball!.position, [6, 2])).toBeLessThan(0.05);
  });

  test("it stays sure while a touch would end the mode, which a goal kick's does not", () => {
    expect(blindAfter("corner_kick_left", [15.05, 4]).at(-1)!.ball!.covariance[0][0]).toBeLessThan(0.02 ** 2);
    expect(blindAfter("goal_kick_right", [15.05, 4]).at(-1)!.ball!.covariance[0][0]).toBeGreaterThan(0.5 ** 2);
  });
});

test("a call that contradicts an old belief ends it", () => {
  const self = (t: number) => ({ at: [-3, 0], head: { pan: Math.min(110, 300 * t) } }) as const;
  const cycles = playScene({ duration: 2.2, self, ball: [0, 0], playMode: (t) => (t < 1 ? "PlayOn" : "KickIn_Left") });
  expect(at(cycles, 0.98).ball).toBeDefined();
  expect(cycles.filter(({ data, ball }) => data.time! >= 1 && ball)).toEqual([]);
});

test("the camera overrules the rules", () => {
  const cycles = playScene({ duration: 0.5, self: { at: [-6, 0] }, ball: [-3, 1], playMode: "BeforeKickOff" });
  expect(onGround(cycles.at(-1)!.ball!.position, [-3, 1])).toBeLessThan(0.02);
});

describe("a player out of view", () => {
  const self = (t: number) => ({ at: [-3, 0], head: { pan: Math.min(110, 300 * t) } }) as const;
  const players = [
    { at: [-1, 0], unum: 2 },
    { at: [5, -1], unum: 3 },
    { at: [-1, -0.5], unum: 4, side: "left" },
  ] as const;
  const sigmasAfter = (call: KnownPlayMode) =>
    playScene({ duration: 0.7, self, players, playMode: (t) => (t < 0.5 ? "PlayOn" : t < 0.6 ? call : "PlayOn") })
      .at(-1)!
      .players.map(({ positionSigma }) => positionSigma > 2);

  test("may be anywhere after a goal or a pause, until it is seen again", () => {
    expect(sigmasAfter("PlayOn")).toEqual([false, false, false]);
    expect(sigmasAfter("Goal_Left")).toEqual([true, true, true]);
    expect(sigmasAfter("BeforeKickOff")).toEqual([true, true, true]);
  });

  test("is moved at a kick-off only from where it may not be", () => {
    expect(sigmasAfter("KickOff_Left")).toEqual([false, true, false]);
  });
});
