import { type GoalEvent, Parser, type Side, WorldModel } from "pitchsight";
import { describe, expect, test } from "vitest";
import { at, playScene } from "./support.js";

function play(side: Side, ...states: string[]) {
  const world = new WorldModel({ teamName: "Blue", side });
  const heard: GoalEvent[] = [];
  world.onGoal((goal) => heard.push(goal));
  for (const state of states) world.update(new Parser().parse(`(GS ${state})`));
  return { ...world.game, heard };
}

test("scores and play mode are told from the agent's side", () => {
  const state = "(sl 2) (sr 1) (t 12.00) (pm corner_kick_left)";
  expect(play("left", state)).toMatchObject({
    ourScore: 2,
    theirScore: 1,
    phase: "cornerKick",
    owner: "ours",
    goals: [],
  });
  expect(play("right", state)).toMatchObject({
    ourScore: 1,
    theirScore: 2,
    playMode: "corner_kick_left",
    owner: "theirs",
  });
});

test.each([
  ["BeforeKickOff", "beforeKickOff", undefined],
  ["KickIn_Right", "kickIn", "theirs"],
  ["direct_free_kick_left", "directFreeKick", "ours"],
  ["penalty_shoot_left", "penaltyShoot", "ours"],
  ["drinks_break_right", "other", "theirs"],
])("%s is the phase %s", (mode, phase, owner) => {
  expect(play("left", `(pm ${mode})`)).toMatchObject({ phase, owner });
});

test("nothing is 0 before the server has said it", () => {
  expect(play("left")).toMatchObject({ time: undefined, half: undefined, ourScore: undefined, playMode: undefined });
});

test("a goal is one event, however long its play mode lasts and whichever comes first", () => {
  const goal = "(sl 0) (sr 1) (t 5.00) (pm Goal_Right)";
  const { goals, heard } = play(
    "right",
    "(sl 0) (sr 0) (t 4.98) (pm PlayOn)",
    "(sl 0) (sr 0) (t 5.00) (pm Goal_Right)",
    goal,
    goal,
  );
  expect(goals).toEqual([{ team: "ours", time: 5 }]);
  expect(heard).toEqual(goals);
});

test("goals whose play mode was missed still count, also past a damaged score", () => {
  const { goals } = play(
    "left",
    "(sl 0) (sr 0) (pm PlayOn)",
    "(sl nan) (sr nan) (pm PlayOn)",
    "(sl 1) (sr 2) (pm PlayOn)",
  );
  expect(goals.map(({ team }) => team)).toEqual(["ours", "theirs", "theirs"]);
});

test("a server that reports no scores gives goals by the play mode", () => {
  const { goals } = play(
    "left",
    "(pm PlayOn)",
    "(pm Goal_Right)",
    "(pm Goal_Right)",
    "(pm KickOff_Left)",
    "(pm Goal_Left)",
  );
  expect(goals.map(({ team }) => team)).toEqual(["theirs", "ours"]);
});

test("the second half starts with its pause, or is taken from the clock by a late joiner", () => {
  expect(play("left", "(t 0.00) (pm BeforeKickOff)", "(t 9.00) (pm PlayOn)").half).toBe(1);
  expect(play("left", "(t 299.99) (pm PlayOn)", "(t 300.01) (pm BeforeKickOff)", "(t 301.00) (pm PlayOn)").half).toBe(
    2,
  );
  expect(play("left", "(t 400.00) (pm PlayOn)").half).toBe(2);
  expect(play("left", "(t 400.00) (pm PlayOn)", "(t 0.00) (pm BeforeKickOff)").half).toBe(1);
});

test("a phase that is spelt wrong does not compile", () => {
  // @ts-expect-error It is `kickIn`.
  expect(play("left", "(pm KickIn_Left)").phase === "kickin").toBe(false);
});

test("a pause that a trainer calls is not half time", () => {
  expect(play("left", "(t 2.00) (pm BeforeKickOff)").half).toBe(1);
  expect(play("left", "(t 1.98) (pm PlayOn)", "(t 2.00) (pm BeforeKickOff)").half).toBe(1);
  expect(play("left", "(t 73.44) (pm PlayOn)", "(t 73.46) (pm BeforeKickOff)").half).toBe(1);
});

test("goals that a trainer takes back are no longer listed", () => {
  const scores = (...lefts: number[]) => play("left", ...lefts.map((left) => `(sl ${left}) (sr 0) (pm PlayOn)`));
  expect(scores(0, 3, 0).goals).toEqual([]);
  expect(scores(2, 3, 4, 3).goals).toHaveLength(1);
  expect(scores(0, 1, 20, 1).goals).toHaveLength(1);
});

describe("when the sides swap at half time", () => {
  test("unequal scores tell at once, and bring no goals", () => {
    const states = ["(sl 2) (sr 0) (t 299.99) (pm PlayOn)", "(sl 0) (sr 2) (t 300.01) (pm BeforeKickOff)"];
    expect(play("left", ...states)).toMatchObject({ side: "right", half: 2, ourScore: 2, theirScore: 0, heard: [] });
    const { heard, owner } = play("left", ...states, "(sl 0) (sr 3) (t 310.00) (pm Goal_Right)");
    expect([heard, owner]).toEqual([[{ team: "ours", time: 310 }], "ours"]);
  });

  /** The referee moves the agent from `before` to `after`, in the global frame, one cycle into a pause at 0:0. */
  const pause = (time: number, before: number, after: number) =>
    playScene({
      duration: 1,
      time: time - 0.5,
      self: (t) => ({ at: [t <= 0.52 ? before : after, 2] }),
      playMode: (t) => (t <= 0.5 ? "PlayOn" : "BeforeKickOff"),
    });

  test("at equal scores, the half that the referee keeps the agent in tells", () => {
    for (const [before, after] of [
      [-6, 2.5],
      [6, 6],
    ] as const) {
      const { game, self, ball } = at(pause(300, before, after), 300.16);
      expect(game).toMatchObject({ side: "right", half: 2 });
      expect(self!.torso.position).toMatchObject({ x: expect.closeTo(-after, 1), y: expect.closeTo(-2, 1) });
      expect(ball!.position.x).toBe(0);
    }
  });

  test("no swap is seen in an attacker that is sent back, or in a trainer's pause", () => {
    expect(pause(300, 6, -2.5).map(({ game }) => game.side)).not.toContain("right");
    expect(pause(73.46, 6, 6).map(({ game }) => game.side)).not.toContain("right");
  });
});
