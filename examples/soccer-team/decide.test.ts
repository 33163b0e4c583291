// A decision is a pure function, so a test builds a scene and looks at the intent. No server is needed.
import { buildWorld, type SceneOptions } from "pitchsight/testing";
import { describe, expect, test } from "vitest";
import { decide } from "./decide.js";
import { apart, type Claim, type Decision, type Point } from "./situation.js";

/** What the scene's player decides on SimSpark's pitch, on the left. By default it alone has named a cost. */
function decision(scene: SceneOptions, claims?: Claim[], shootOut = false, last?: Decision) {
  const world = buildWorld({ playMode: "PlayOn", ...scene });
  world.configure({ shootOut });
  const teammates = world.players.filter(({ teammate }) => teammate).map(({ unum }) => ({ unum }));
  // A stand-in for `motion.estimateKick`: a second for the kick, one for each metre, and two for walking round the ball.
  function estimateKick(target: Point) {
    const [ball, self] = [world.ball!.stopPosition, world.self!.torso.position];
    const cosine = target.minus(ball).dot(ball.minus(self)) / (apart(target, ball) * apart(ball, self));
    return { seconds: 1 + apart(ball, self) + (1 - cosine), shortest: 2.5, longest: 7.5 };
  }
  return decide({ world, estimateKick, last, claims: claims ?? [{ unum: world.unum!, cost: 1 }, ...teammates] });
}
const mate = (unum: number, x: number, y: number) => ({ side: "left", unum, at: [x, y] }) as const;
const opponent = (unum: number, x: number, y: number) => ({ side: "right", unum, at: [x, y], heading: 180 }) as const;
const targetOf = ({ intent }: Decision): Point => (intent as { target: Point }).target;

describe("the striker", () => {
  test.each([0.5, -0.5])("shoots at the corner that a keeper at y = %f leaves open", (y) => {
    const decided = decision({ self: mate(9, 10, 0), ball: [11, 0], players: [opponent(1, 14.5, y)] });
    expect(decided).toMatchObject({ role: "striker", intent: { kind: "shoot" } });
    expect(targetOf(decided).y * y).toBeLessThan(0);
  });

  test.each([1, -1])("passes to the side of the teammate who is free (%i)", (side) => {
    const players = [mate(7, 5, 3.5), mate(8, 5, -3.5), opponent(4, 6.5, -3.5 * side), opponent(5, 7, 0)];
    const decided = decision({ self: mate(9, -1, 0), ball: [0, 0], players });
    expect(decided.intent.kind).toBe("pass");
    expect(side * targetOf(decided).y).toBeGreaterThan(1);
  });

  test("does not kick into a teammate", () => {
    const { x, y } = targetOf(decision({ self: mate(9, -6, 0), ball: [-5, 0], players: [mate(7, -4, 0)] }));
    expect(Math.abs(y) / (x + 5)).toBeGreaterThan(0.2);
  });

  test("does not shoot where a goal would not count", () => {
    const scene = { self: mate(9, 10, 0), ball: [11, 0], players: [mate(7, 12, 3)] } as const;
    expect(decision({ ...scene, playMode: "free_kick_left" }).intent.kind).not.toBe("shoot");
    expect(decision(scene).intent.kind).toBe("shoot");
  });

  test("calls pass mode when an opponent is about to come", () => {
    const scene = { self: mate(9, -0.4, 0), ball: [0, 0] } as const;
    expect(decision({ ...scene, players: [opponent(4, 1.2, 0)] }).intent).toMatchObject({ callsPassMode: true });
    expect(decision({ ...scene, players: [opponent(4, 6, 5)] }).intent).toMatchObject({ callsPassMode: false });
  });

  test("calls no pass mode in a shoot-out, where its goal would then not count", () => {
    const scene = { self: mate(2, -0.4, 0), ball: [0, 0], players: [opponent(1, 1.2, 0)] } as const;
    expect(decision(scene, undefined, true).intent).toMatchObject({ callsPassMode: false });
  });

  test("keeps its distance at their free kick", () => {
    const decided = decision({ self: mate(9, -1, 0), ball: [0, 0], playMode: "free_kick_right" });
    expect(decided.intent.kind).toBe("move");
    expect(targetOf(decided).x).toBeLessThan(-2);
  });
});

describe("the team", () => {
  test("sends one of two equally near players to the ball", () => {
    const [left, right] = [mate(4, -2, 1), mate(5, -2, -1)];
    const claims = [4, 5].map((unum) => ({ unum, cost: 3 }));
    expect(decision({ self: left, ball: [0, 0], players: [right] }, claims).role).toBe("striker");
    expect(decision({ self: right, ball: [0, 0], players: [left] }, claims).role).toBe("forward");
  });

  test("does not leave the ball to teammates who are silent", () => {
    const players = [2, 3, 4, 5].map((unum) => mate(unum, -1, unum - 3.5));
    expect(decision({ self: mate(9, -6, 0), ball: [0, 0], players }, [{ unum: 9 }]).cost).toBeDefined();
  });

  test("marks an opponent who waits near our goal, from the goal's side", () => {
    const others = [mate(2, -1, 0), mate(3, 6, 2), mate(4, -6, 0), mate(5, 7, -1), mate(6, 2, 2)];
    const claims = [{ unum: 8 }, ...others.map(({ unum }) => ({ unum, cost: unum }))];
    const decided = decision({ self: mate(8, -8, 7), ball: [0, 0], players: [...others, opponent(9, -8, 5)] }, claims);
    expect(decided.role).toBe("marker");
    expect(Math.hypot(targetOf(decided).x + 8, targetOf(decided).y - 5)).toBeLessThan(1.5);
    expect(targetOf(decided).x).toBeLessThan(-8);
  });
});

describe("the keeper", () => {
  const scene = { self: mate(1, -14.4, 0), players: [mate(2, 0, 0), opponent(9, -9, 0)] };

  test("saves a shot, even as the nearest player", () => {
    const decided = decision({ ...scene, ball: { at: [-10, 0], velocity: [-8, 1] } });
    expect(decided).toMatchObject({ role: "keeper", intent: { kind: "save" } });
    expect(decided.cost).toBeUndefined();
  });

  test("offers to play a ball in its area, and no other", () => {
    expect(decision({ ...scene, ball: [-13.6, 1] }).cost).toBeLessThan(4);
    expect(decision({ ...scene, ball: [-12, 4] }).cost).toBeUndefined();
  });

  test("does not set off for a ball on its area's line", () => {
    expect(decision({ ...scene, ball: [-13.25, 0] }).cost).toBeUndefined();
  });

  test("stays at the ball in the pass mode that it has called", () => {
    const pressed = {
      self: mate(1, -14.2, 0.5),
      ball: [-13.8, 0.5],
      players: [mate(2, -8, 0), opponent(9, -12.3, 0.8)],
    } as const;
    const claims = [
      { unum: 1, cost: 1.5 },
      { unum: 2, cost: 7 },
    ];
    const calling = decision(pressed, claims);
    expect(calling.intent).toMatchObject({ callsPassMode: true });
    expect(decision({ ...pressed, playMode: "pass_left" }, claims, false, calling).cost).toBeLessThan(7);
  });

  test("fetches a ball that nobody else may play, unless an opponent is about", () => {
    const claims = [{ unum: 1 }, { unum: 2 }];
    expect(decision({ ...scene, ball: [3, 0], players: [mate(2, 0, 0)] }, claims).cost).toBeDefined();
    expect(decision({ ...scene, ball: [3, 0] }, claims).cost).toBeUndefined();
  });
});
