import { Parser, type Side, WorldModel, type WorldModelOptions } from "pitchsight";
import { buildSequence, type SequenceOptions } from "pitchsight/testing";
import { describe, expect, test } from "vitest";
import { FIFA_PITCH } from "../../src/servers/mujoco/field.js";
import { fixture, linesOf } from "../support/files.js";
import { exactRun, newWorld, noisyRun, parser, teamOn } from "./mujoco/support.js";
import { REAL_MESSAGES, withoutSee } from "./support.js";

/** Plays a scene to a model that is told only `options`. `answer` acts after each message. */
function play(
  scene: SequenceOptions,
  options: Partial<WorldModelOptions> = {},
  answer?: (world: WorldModel, cycle: number) => void,
  edit: (message: string, cycle: number) => string = String,
) {
  const frames = buildSequence({ teamNames: { left: "Blue", right: "Red" }, ...scene });
  const { team, robotType } = frames[0]!.truth.global.self;
  const { server } = scene;
  const [parser, world] = [new Parser({ server }), new WorldModel({ server, teamName: team, robotType, ...options })];
  return frames.map(({ message }, cycle) => {
    const { self, ball, players, game, field, teleports } = world.update(parser.parse(edit(message, cycle)));
    answer?.(world, cycle);
    return { self, ball, players, game, field, teleports };
  });
}

describe("the MuJoCo server's pitch", () => {
  test("comes from two corners, and places a goal kick", () => {
    const world = newWorld({ teamName: "Otters" });
    for (const message of linesOf(fixture("mujoco/pitch-105x68.log"))) world.update(parser.parse(message));
    expect(world.field.dimensions).toEqual(FIFA_PITCH);
    expect(world.ball!.position).toMatchObject({ x: -49.75, y: 0 });
  });

  test("moves a ball that was placed before the first landmark was seen", () => {
    const world = newWorld({ teamName: "Otters" });
    const messages = linesOf(fixture("mujoco/pitch-105x68.log"));
    messages.forEach((message, k) => world.update(parser.parse(k < 6 ? message.replace(/\(See .*/, "") : message)));
    expect(world.ball!.position.x).toBe(-49.75);
  });

  test.each([undefined, { seed: 1 }])("is found with the noise %j, and sets the areas", (noise) => {
    const self = { at: [10, -3], heading: 180, side: "right" } as const;
    const scene = { server: "mujoco", field: FIFA_PITCH, duration: 0.3, playMode: "KickOff_Left" } as const;
    const { field, game } = play({ ...scene, self, noise }).at(-1)!;
    expect(field.dimensions).toEqual(FIFA_PITCH);
    expect([9, 9.3].map((x) => game.keepOut!.contains([-x, 0]))).toEqual([true, false]);
    expect(game.timeLeftInHalf).toBeUndefined();
  });

  test("is measured if it is none of the server's own", () => {
    const areas = { goalAreaLength: 1, goalAreaWidth: 4, penaltyAreaLength: 3, penaltyAreaWidth: 6 };
    const field = { length: 14, width: 9, goalWidth: 2.6, goalHeight: 1.8, ringRadius: 1.5, penaltySpotDistance: 2.1 };
    const scene = { server: "mujoco", field: { ...field, ...areas }, duration: 0.1, self: { at: [-6, 1] } } as const;
    expect(play(scene).at(-1)!.field.dimensions).toMatchObject(scene.field);
  });

  test.each([exactRun(), noisyRun()])("stays in a real match, and wins over a wrong option", ({ messages, side }) => {
    for (const field of [undefined, FIFA_PITCH]) {
      const world = newWorld({ teamName: teamOn(side), field });
      const fields = messages.map((message) => world.update(parser.parse(message)).field);
      expect([...new Set(fields.slice(field ? 10 : 0))].map(({ dimensions }) => dimensions.length)).toEqual([55]);
    }
  });
});

test("a SimSpark pitch that the views contradict gives no areas and no placed ball", () => {
  const playMode = (t: number) => (t < 1 ? "PlayOn" : "goal_kick_right");
  const field = { length: 21, width: 14 };
  const { game, ball } = play({ field, duration: 2.2, self: { at: [-3, 1] }, playMode }).at(-1)!;
  expect([game.phase, game.keepOut, ball]).toEqual(["goalKick", undefined, undefined]);
});

describe("a half", () => {
  /** Each state is a game time and a mode. The clock passes through every second between them. */
  function after(states: [number, string][], options: Partial<WorldModelOptions> = {}) {
    const world = new WorldModel({ teamName: "Blue", side: "left", ...options });
    const parser = new Parser({ server: options.server });
    const tell = (time: number, mode: string) => world.update(parser.parse(`(GS (t ${time}) (pm ${mode}))`));
    states.forEach(([time, mode], k) => {
      const [from, before] = states[k - 1] ?? [time, mode];
      for (let t = from + 0.5; t < time; t += 0.5) tell(t, before);
      tell(time, mode);
    });
    const { half, timeLeftInHalf } = world.game;
    return [half, timeLeftInHalf];
  }
  const paused: [number, string][] = [[41, "PlayOn"], [41.02, "BeforeKickOff"]]; // prettier-ignore

  test("goes on after a trainer's pause, which stops the clock before its next tick", () => {
    expect(after([[41.02, "PlayOn"], [41.02, "BeforeKickOff"]])).toEqual([1, 258.98]); // prettier-ignore
    expect(after(paused, { server: "mujoco" })).toEqual([1, 258.98]);
  });

  test("is in doubt after a pause that comes with the tick to a whole second, until the clock has ruled half time out", () => {
    expect(after(paused)).toEqual([undefined, undefined]);
    expect(after([...paused, [41.04, "PlayOn"], [100, "PlayOn"]])).toEqual([1, 200]); // prettier-ignore
  });

  test("of a known length is not", () => {
    expect(after(paused, { halfSeconds: 300 })).toEqual([1, 258.98]);
    expect(after(paused, { halfSeconds: 41 })).toEqual([2, 40.98]);
  });

  test.each(["simspark", "mujoco"] as const)("that runs past 300 s on %s has no known end", (server) => {
    for (const time of [server === "mujoco" ? 300 : 300.04, 301, 700]) {
      const states: [number, string][] = [[299, "PlayOn"], [time, "PlayOn"]]; // prettier-ignore
      expect(after(states, { server })).toEqual([1, undefined]);
      expect(after(states, { server, halfSeconds: 2700 })).toEqual([1, expect.closeTo(2700 - time)]);
    }
  });

  test("that ends the MuJoCo server's run is still the first", () => {
    expect(after([[299.98, "PlayOn"], [300, "GameOver"]], { server: "mujoco" })).toEqual([1, 0]); // prettier-ignore
  });

  test("of a shoot-out on the MuJoCo server lasts 60 s", () => {
    expect(after([[59.98, "PlayOn"]], { server: "mujoco", shootOut: true })).toEqual([1, 0.02]);
  });

  test("of a lone player on the MuJoCo server may be such a shot, for its first minute", () => {
    const leftAt = (time: number, shootOut?: boolean) => after([[time, "PlayOn"]], { server: "mujoco", shootOut })[1];
    expect([leftAt(59.98), leftAt(60), leftAt(59.98, false)]).toEqual([undefined, 240, 240.02]);
  });
});

test.each([
  ["a teammate", [{ at: [0, 1], side: "left", unum: 2 }]],
  ["two opponents", [{ at: [0, 1], side: "right", unum: 1 }, { at: [0, -1], side: "right", unum: 2 }]], // prettier-ignore
] as const)("a MuJoCo player that has once seen %s is in no penalty shot", (_, players) => {
  const scene = { server: "mujoco", time: 1, duration: 0.2, self: { at: [-5, 0] }, players } as const;
  const world = newWorld({ teamName: "Blue" });
  for (const { message } of buildSequence({ ...scene, teamNames: { left: "Blue", right: "Red" } }))
    world.update(parser.parse(message));
  world.reset();
  expect([world.players, world.game.timeLeftInHalf]).toEqual([[], expect.closeTo(299, 0)]);
});

describe("a pause at level scores on a whole second", () => {
  const pause = (placeAt: (t: number) => [number, number], beam?: [number, number], clock = "41.02") =>
    play(
      {
        duration: 1,
        time: 40.52,
        self: (t) => ({ at: placeAt(t) }),
        playMode: (t) => (t < 0.49 ? "PlayOn" : "BeforeKickOff"),
      },
      {},
      (world, cycle) => beam && cycle === 34 && world.expectBeam(...beam, 0),
      (message) => message.replace("(t 41.00) (pm Before", `(t ${clock}) (pm Before`),
    ).at(-1)!.game;

  test("is no swap of sides just because the robot is in the other half", () => {
    expect(pause(() => [6, 2])).toMatchObject({ side: "left", half: undefined });
  });

  test("that a trainer calls is none, wherever the robot is put", () => {
    expect(pause((t) => [t < 0.53 ? -6 : 2.5, 2], undefined, "41.00")).toMatchObject({ side: "left", half: 1 });
  });

  test("is one if the referee moves it there, or a beam lands there", () => {
    const swapped = { side: "right", half: 2, timeLeftInHalf: expect.closeTo(41, -0.5) };
    expect(pause((t) => [t < 0.53 ? -6 : 2.5, 2])).toMatchObject(swapped);
    expect(pause((t) => (t < 0.71 ? [6, 2] : [3, -1]), [-3, 1])).toMatchObject(swapped);
  });
});

describe("a shoot-out", () => {
  const kickOff = (t: number) => (t < 0.5 ? "BeforeKickOff" : "KickOff_Left");
  const kicker = (options = {}) =>
    play(
      { duration: 1, self: (t) => ({ at: [t < 0.19 ? -5 : 4.9, 0] }), playMode: kickOff },
      options,
      (world, cycle) => cycle === 8 && world.expectBeam(4.9, 0, 0),
    );

  test("is learnt from a beam that the server obeys, and the kicker is never sure of a wrong place", () => {
    const cycles = kicker();
    for (const { self } of cycles.slice(10))
      expect(Math.abs(self!.torso.position.x - 4.9)).toBeLessThan(0.01 + 4 * self!.positionSigma.x);
    expect([cycles[0]!.game.isShootOut, cycles[13]!.game.isShootOut]).toEqual([false, true]);
    expect(cycles[13]!.game.keepOut!.contains([4.9, 0])).toBe(false);
    expect(cycles.at(-1)).toMatchObject({ ball: undefined, game: { keepOut: { shapes: [] } } });
  });

  test("that is told of places the kicker at once", () => {
    const cycles = kicker({ shootOut: true });
    const { self } = cycles[10]!;
    expect(cycles[0]!.game.isShootOut).toBe(true);
    expect([self!.torso.position.x, self!.positionSigma.x]).toEqual([expect.closeTo(4.9, 1), expect.closeTo(0.03, 1)]);
  });

  test("is learnt by the keeper from the kicker's place, and keeps it in its area", () => {
    const self = { at: [14.3, 0], heading: 180, side: "right" } as const;
    const players = [{ at: [4.9, 0], side: "left" }] as const;
    const { keepOut } = play({ duration: 1, self, players, ball: [5.2, 0], playMode: kickOff }).at(-1)!.game;
    const places = [[-14, 2], [-13, 0], [-14, 3.2], [-14, -3.2]] as const; // prettier-ignore
    expect(places.map((place) => keepOut!.contains(place))).toEqual([false, true, true, true]);
    expect(keepOut!.wayOut([-10, 5], 0.3)).toMatchObject({ x: expect.closeTo(-13.5), y: expect.closeTo(2.7) });
  });

  test("on the MuJoCo server leaves ball, areas and time unknown, unless a teammate shows a match", () => {
    const scene = { server: "mujoco", duration: 0.4, self: { at: [19, 0] }, playMode: "BeforeKickOff" } as const;
    const unknown = { ball: undefined, game: { keepOut: undefined, timeLeftInHalf: undefined } };
    expect(play(scene).at(-1)).toMatchObject(unknown);
    const players = [{ at: [23, 0], side: "left", unum: 2 }] as const;
    expect(play({ ...scene, players }).at(-1)!.game.timeLeftInHalf).toBeGreaterThan(299);
  });
});

describe("SimSpark's referee moves players that the agent does not see", () => {
  /** The agent sees the ball and two players near it and one far from it until `blindFrom` seconds. */
  function sigmas(playMode: SequenceOptions["playMode"], duration: number, blindFrom: number) {
    const player = (side: Side, unum: number, x: number) => ({ at: [x, 0.3] as const, side, unum });
    const players = [player("left", 2, 0.2), player("left", 3, 4), player("right", 2, 2.3)];
    const cycles = play(
      { duration, self: { at: [-6, 0] }, ball: [0, 0], players, playMode },
      {},
      undefined,
      (text, k) => (k < blindFrom * 50 ? text : withoutSee(text)),
    );
    return cycles.at(-1)!.players.map(({ positionSigma }) => positionSigma);
  }

  test("of both teams at a drop ball, but not when the kick is taken", () => {
    const [near, far, opponent] = sigmas(
      (t) => (t < 0.1 ? "PlayOn" : t < 15.11 ? "free_kick_left" : "PlayOn"),
      15.2,
      15,
    );
    expect(Math.min(near!, opponent!)).toBeGreaterThan(2);
    expect(far).toBeLessThan(0.3);
    expect(sigmas((t) => (t < 0.1 ? "PlayOn" : t < 2 ? "free_kick_left" : "PlayOn"), 2.1, 1.9)[0]).toBeLessThan(0.3);
  });

  test("of our team from the ball of our set piece", () => {
    const [near, far] = sigmas((t) => (t < 0.1 ? "PlayOn" : "free_kick_left"), 1.2, 1);
    expect(near).toBeGreaterThan(0.5);
    expect(far).toBeLessThan(0.3);
  });
});

describe("world.teleports and world.cycle", () => {
  test.each(["simspark", "mujoco"] as const)("count a move and a beam once each on %s", (server) => {
    const self = (t: number) => ({ at: [t < 0.2 ? -5 : t < 0.59 ? -8 : -4, 1] as const });
    const cycles = play({ server, duration: 1, self, playMode: "BeforeKickOff" }, {}, (world, cycle) => {
      if (cycle === 28) world.expectBeam(-4, 1, 0);
    });
    expect([9, 20, 29, 30, 49].map((k) => cycles[k]!.teleports)).toEqual([0, 1, 1, 2, 2]);
  });

  test("count no move in a real match, and the cycles of messages that are missing", () => {
    const [parser, world] = [new Parser(), new WorldModel({ teamName: "Alpha", robotType: 3, side: "left" })];
    REAL_MESSAGES.forEach((message, k) => k % 7 !== 3 && world.update(parser.parse(message)));
    expect([world.teleports, world.cycle]).toEqual([0, REAL_MESSAGES.length]);
  });
});
