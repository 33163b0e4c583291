import { Parser, type ServerName, type Side, WorldModel } from "pitchsight";
import { expect, test } from "vitest";

/** Plays each mode for so many seconds, from the game time `start`. */
function play(
  modes: [string, number][],
  { side = "left" as Side, server = "simspark" as ServerName, start = 10 } = {},
) {
  const world = new WorldModel({ teamName: "Blue", side, server });
  const parser = new Parser({ server });
  let [now, time] = [100, start];
  for (const [mode, seconds] of modes) {
    for (let cycle = 0; cycle <= seconds * 50; cycle++) {
      world.update(parser.parse(`(time (now ${now.toFixed(2)}))(GS (t ${time.toFixed(2)}) (pm ${mode}))`));
      now += 0.02;
      if (mode !== "BeforeKickOff") time += 0.02;
    }
  }
  return world;
}
const after = (mode: string, seconds: number, options = {}) =>
  play([["PlayOn", 0], [mode, seconds]], options).game; // prettier-ignore

test("a mode is timed from its call, also while the game clock stands", () => {
  expect(after("KickIn_Left", 4)).toMatchObject({ timeInMode: 4, timeLeftInMode: 11, timeLeftInHalf: 285.98 });
  expect(after("BeforeKickOff", 2, { start: 10.3 })).toMatchObject({ timeInMode: 2, timeLeftInMode: undefined });
  expect(after("KickIn_Left", 1, { start: 295 }).timeLeftInMode).toBe(3.98);
});

test("an agent that joins in mid-mode knows only what it has seen for long enough", () => {
  const unknown = { timeInMode: undefined, timeLeftInMode: undefined, mayTouchBall: undefined };
  expect(play([["KickIn_Left", 0.5]]).game).toMatchObject(unknown);
  expect(play([["KickIn_Left", 1.5]]).game).toMatchObject({ ...unknown, mayTouchBall: true });
  expect(play([["KickIn_Right", 2]]).game).toMatchObject({ mayTouchBall: false, keepOut: undefined });
  expect(play([["PlayOn", 9]]).game).toMatchObject({ mayTouchBall: true, passScoreWait: undefined });
  expect(play([["PlayOn", 10]]).game.passScoreWait).toBe(0);
});

test("a mode that began in a gap between messages has no known start", () => {
  const world = play([["PlayOn", 1]]);
  world.update(new Parser().parse("(time (now 106))(GS (t 16) (pm KickIn_Left))"));
  expect(world.game.timeInMode).toBeUndefined();
});

test("only SimSpark pauses before a set piece", () => {
  expect([0.9, 1.1].map((seconds) => after("free_kick_left", seconds).mayTouchBall)).toEqual([false, true]);
  expect(after("free_kick_left", 0, { server: "mujoco" }).mayTouchBall).toBe(true);
});

test("the MuJoCo server's later halves are timed too", () => {
  const leftAt = (start: number) => play([["BeforeKickOff", 0]], { server: "mujoco", start }).game.timeLeftInHalf;
  expect([0, 300, 600, 800].map(leftAt)).toEqual([300, 300, 180, 160]);
});

test("our pass mode starts a wait that theirs cancels", () => {
  const ours: [string, number][] = [["PlayOn", 0], ["pass_left", 1], ["PlayOn", 2]]; // prettier-ignore
  expect(play(ours).game).toMatchObject({ passScoreWait: 8, canPass: false });
  expect(play([...ours, ["pass_right", 1], ["PlayOn", 0]]).game.passScoreWait).toBe(0); // prettier-ignore
});

test("a restart that somebody may have taken leaves a blind agent in doubt, and one that ran out does not", () => {
  const mayTouchAfter = (seconds: number) =>
    play([["PlayOn", 0], ["KickIn_Left", seconds], ["PlayOn", 1]]).game.mayTouchBall; // prettier-ignore
  expect([3, 15].map(mayTouchAfter)).toEqual([undefined, true]);
});

test("the area around their free kick is in the team frame, and follows what is observed", () => {
  const world = play([["free_kick_left", 2]], { side: "right" });
  expect(world.game.keepOut).toBeUndefined();
  world.observe({ kind: "ball", source: "coach", position: [4, 3], positionSigma: 0.01 });
  const area = world.game.keepOut!;
  expect([area.contains([2.1, 3]), area.contains([1.9, 3]), area.contains([1.9, 3], 0.2)]).toEqual([true, false, true]);
  expect(area.wayOut([4, 2], 0.5).distanceTo(area.wayOut([4, 0.5], 0))).toBeLessThan(0.01);
});

test.each(["KickOff_Left", "KickOff_Right", "goal_kick_right", "BeforeKickOff"])("%s has a way out", (mode) => {
  const area = after(mode, 0).keepOut!;
  for (let x = -3; x <= 16; x += 0.5) {
    for (let y = -4; y <= 4; y += 0.5) {
      const out = area.wayOut([x, y], 0.3);
      expect(area.contains(out, 0.3)).toBe(false);
      expect(Math.hypot(out.x - x, out.y - y)).toBeLessThan(Math.max(x, 0) + 2.4);
    }
  }
});
