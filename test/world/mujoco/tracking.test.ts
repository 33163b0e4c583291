import fc from "fast-check";
import { Field, type WorldModel } from "pitchsight";
import { toEstimateLine } from "../../../src/world/estimate-line.js";
import { describe, expect, test } from "vitest";
import { holds } from "../../support/properties.js";
import { exactRun, groundDistance, newWorld, noisyRun, parser, pointOf, scoreRuns } from "./support.js";

function play(world: WorldModel, messages: string[]) {
  for (const message of messages) world.update(parser.parse(message));
  return world;
}

describe("with exact vision", () => {
  const run = exactRun();

  test("ball and players are known to millimetres, and the agent is no player", () => {
    const scores = scoreRuns([run], {}, 2);
    expect(scores.median("ballPosition")).toBeLessThan(0.003);
    expect(scores.mean("playerPosition")).toBeLessThan(0.004);
    expect(scores.mean("ghostPlayers")).toBe(0);
  });

  test("other players may wear 0 to 99", () => {
    const renumber = (text: string) =>
      text.replace("Beta)(id 1)", "Beta)(id 0)").replace("Beta)(id 2)", "Beta)(id 99)");
    const opponents = play(newWorld(), run.messages.map(renumber)).players.filter(({ teammate }) => !teammate);
    expect(opponents.map(({ unum }) => unum)).toEqual(expect.arrayContaining([0, 99]));
  });

  test.each([
    [20, "0.02"],
    [0.3, "0.0"],
  ])("a clock that restarts after %d s restarts the estimates", (seconds, now) => {
    const timed = run.messages.slice(0, 4).map((text, k) => text.replace(/now [\d.]+/, `now ${seconds + 0.02 * k}`));
    const world = play(newWorld(), timed);
    expect([world.ball !== undefined, world.players.length > 0]).toEqual([true, true]);
    const blind = run.messages.findLast((text) => !text.includes("(See "))!.replace(/now [\d.]+/, `now ${now}`);
    play(world, [blind]);
    expect([world.ball, world.relativeBall, world.players]).toEqual([undefined, undefined, []]);
    expect(world.self!.torso.position.distanceTo(parser.parse(blind).torsoPosition as never)).toBeLessThan(0.001);
    expect(world.self!.velocity.r).toBe(0);
  });
});

describe("with noisy vision", () => {
  const run = noisyRun();
  const beta = () => newWorld({ teamName: "Beta" });

  test("teams 0 and 1 are told apart, and the ball is followed through a chip from a new place", () => {
    const scores = scoreRuns([run], {}, 10);
    expect(scores.median("playerPosition")).toBeLessThan(0.14);
    expect(scores.mean("ballWithin50cm")).toBeGreaterThan(85);
    expect([scores.mean("ghostPlayers"), scores.mean("selfFalse")]).toEqual([0, 0]);
  });

  test("an image is used even if the percept before it is missing", () => {
    const images = run.messages.filter((text) => text.includes("(See "));
    expect(scoreRuns([{ ...run, messages: images }], {}, 5).median("playerPosition")).toBeLessThan(0.16);
  });

  const BALL = /\(B \(pol [^)]*\)\)/g;
  const asBall = (text: string) => /\([LT] (\(pol [^)]*\))/.exec(text)![1];
  const falseBalls: Record<string, (text: string) => string> = {
    "a phantom before the ball": (text) => text.replace("(See ", "(See (B (pol 3.14159 -20.5 -8.25))"),
    "a phantom after the ball": (text) => `${text.slice(0, -1)}(B (pol 3.14159 -20.5 -8.25)))`,
    "a misnamed landmark": (text) => `${text.slice(0, -1)}(B ${asBall(text)}))`,
  };
  describe.each([
    ["beside the real one", (text: string) => text],
    ["while the real one is overlooked", (text: string) => text.replace(BALL, "")],
  ])("a false ball %s moves no estimate", (_, prepare) => {
    test.each(Object.entries(falseBalls))("%s", (_, falsify) => {
      const beliefs = (change: (text: string) => string) => {
        const world = beta();
        let images = 0;
        return run.messages.map((text) => {
          play(world, [text.includes("(See ") && ++images % 9 === 0 ? change(prepare(text)) : text]);
          return [toEstimateLine(world).ball, world.relativeBall];
        });
      };
      expect(beliefs(falsify)).toEqual(beliefs((text) => text));
    });
  });

  test("a ball that is overlooked twice is kept, and one that stays away is given up", () => {
    const world = play(beta(), run.messages.slice(0, 200));
    const without = run.messages.slice(200).map((text) => text.replace(BALL, ""));
    play(world, without.slice(0, 4));
    expect(groundDistance(world.ball?.position, pointOf(run.truth[204]!.ball, "right"))).toBeLessThan(0.4);
    expect(play(world, without.slice(4, 14)).ball).toBeUndefined();
  });
});

describe("the referee", () => {
  const { length, width } = Field.from({}, "mujoco").dimensions;
  /** A right player that sees nothing, with the ball and an opponent as given in the global frame. */
  function blindWorld(ball: [number, number], opponent: [number, number] = [0, -15]) {
    const world = newWorld({ teamName: "Beta" });
    let cycle = 500;
    const pass = (mode: string, cycles = 2) => {
      for (let k = 0; k < cycles; k++) {
        const time = (0.02 * cycle++).toFixed(2);
        play(world, [`(time (now ${time}))(GS (t ${time})(pm ${mode})(tl Alpha)(tr Beta)(sl 0)(sr 0))`]);
      }
    };
    pass("PlayOn");
    const told = { source: "coach", positionSigma: 0.01 };
    world.observe({ ...told, kind: "ball", position: pointOf([...ball, 0.11], "right") });
    world.observe({ ...told, kind: "player", teammate: false, unum: 2, position: pointOf([...opponent, 1], "right") });
    return { world, pass };
  }

  test.each<[string, [number, number], [number, number]]>([
    ["KickOff_Left", [4, 4], [0, 0]],
    ["KickIn_Right", [4, -18.05], [4, -width / 2]],
    ["corner_kick_left", [27.55, -6], [length / 2, -width / 2]],
    ["corner_kick_right", [-27.55, 6], [-length / 2, width / 2]],
    ["goal_kick_left", [-27.55, 6], [-25.5, 0]],
    ["direct_free_kick_right", [-26, 1], [-26, 1]],
  ])("puts the ball in its place for %s", (mode, ball, spot) => {
    const { world, pass } = blindWorld(ball);
    pass(mode);
    expect(world.ball!.source).toBe("referee");
    expect(groundDistance(world.ball!.position, pointOf(spot, "right"))).toBeLessThan(0.01);
  });

  test("drops the ball at the goal area's corner when a goal kick is not taken", () => {
    const { world, pass } = blindWorld([27.55, -6]);
    pass("goal_kick_right", 751);
    pass("PlayOn");
    expect(groundDistance(world.ball!.position, pointOf([23.5, 3.65], "right"))).toBeLessThan(0.01);
  });

  test("may have removed a player that has lain for 15 s and is no longer watched", () => {
    const { world, pass } = blindWorld([0, 0]);
    const sigmaAfterLying = (seconds: number) => {
      for (let k = 0; k < 2 * seconds; k++, pass("PlayOn", 25))
        world.observe({
          kind: "player",
          source: "coach",
          teammate: false,
          unum: 2,
          position: [0, 15, 0.1],
          positionSigma: 0.01,
        });
      return world.players[0]!.positionSigma;
    };
    expect(sigmaAfterLying(13)).toBeLessThan(0.5);
    expect(sigmaAfterLying(3)).toBeGreaterThan(10);
  });

  test("disproves a ball in midfield by calling a goal", () => {
    const [inGoal, elsewhere] = [blindWorld([27.55, 1]), blindWorld([3, 1])];
    for (const { pass } of [inGoal, elsewhere]) pass("Goal_Left");
    expect([inGoal.world.ball !== undefined, elsewhere.world.ball]).toEqual([true, undefined]);
  });

  test.each<[string, [number, number], boolean]>([
    ["KickIn_Right", [4, -15], true],
    ["KickIn_Right", [4, -10], false],
    ["KickIn_Left", [4, -15], false],
    ["KickOff_Left", [2, 0], false],
    ["KickOff_Left", [8, 0], true],
    ["KickOff_Right", [-2, 0], true],
    ["goal_kick_right", [25, 2], true],
    ["goal_kick_right", [20, 2], false],
  ])("at %s, a left player at %j may have been sent off the pitch: %s", (mode, place, isMoved) => {
    const { world, pass } = blindWorld([4, -18.05], place);
    pass(mode);
    expect(world.players[0]!.positionSigma > 5).toBe(isMoved);
  });
});

test.each([
  ["exact", exactRun(), "Alpha"],
  ["noisy", noisyRun(), "Beta"],
])("any numbers in a real message with %s vision give finite estimates", (_, { messages }, teamName) => {
  const junk = fc.constantFrom("0.0", "-0.0", "1e-9", "90", "-359", "1999", "1e30", "-1e308", "nan");
  holds(
    fc.property(fc.nat(200), fc.array(fc.tuple(fc.nat(220), junk), { maxLength: 60 }), (start, changes) => {
      const world = newWorld({ teamName });
      const numbers = new Map(changes);
      messages.slice(start, start + 12).forEach((text, k) => {
        let count = 0;
        play(world, [k < 4 || k > 7 ? text : text.replace(/-?\d+\.\d+/g, (number) => numbers.get(count++) ?? number)]);
        const { self, ball, relativeBall, players } = world;
        expect(JSON.stringify([self ?? 0, ball ?? 0, ball?.predict(1) ?? 0, relativeBall ?? 0, players])).not.toContain(
          "null",
        );
      });
    }),
    60,
  );
});
