// One game of 60 s with every call of the referee, which is played on the engine alone and beside the real server.
import { expect } from "vitest";
import type { MujocoEngine } from "../../src/servers/mujoco/engine/engine.js";

export const LINE_UP = [["Blue", 1], ["Blue", 2], ["Blue", 3], ["Red", 2]] as const; // prettier-ignore

/** A game in phase 4 whose `LINE_UP` stands with its arms stretched out. */
export interface Stage {
  readonly engine: MujocoEngine;
  train(commands: string): unknown;
  step(): unknown;
}

const put = (team: string, unum: number, x: number, y: number): string =>
  `(agent (unum ${unum})(team ${team})(move ${x} ${y} 0.6735 0))`;
const ball = (at: number[], velocity = [0, 0, 0]): string => `(ball (pos ${at.join(" ")})(vel ${velocity.join(" ")}))`;
const touch = (team: string, unum: number, x: number, y: number): string =>
  put(team, unum, x, y) + ball([x + 0.4, y + 0.1, 0.11], [-1.5, 0, 0]);
const onHand = (team: string, unum: number, x: number, y: number): string =>
  put(team, unum, x, y) + ball([x + 0.06, y + 0.45, 1.1]);
const SHOT = ball([27, 0, 0.11], [5, 0, 0]);

type Scene = [name: string, commands: string, seconds: number, playMode: string, fouls?: string[], ballAt?: number[]];

// prettier-ignore
const SCENES: Scene[] = [
  ["line-up", put("Blue", 1, -26, 0) + put("Blue", 2, 1, 1) + put("Blue", 3, 2, 2) + put("Red", 2, 3, 0), 0.2, "BeforeKickOff"],
  ["kick-off", "(kickOff Left)", 0.2, "KickOff_Left", ["misplaced left 3", "misplaced right 2"], [0, 0]],
  ["lying down", "(agent (unum 2)(team Right)(move3d 12 9 0.1 0.7071 0 -0.7071 0))", 14.5, "KickOff_Left"],
  ["time-out", "", 1, "PlayOn", ["incapable right 2"], [0, 0]],
  ["goal from the kick-off", put("Blue", 3, 25, 3) + SHOT, 0.5, "goal_kick_right", ["misplaced left 3"], [25.5, 0]],
  ["untaken goal kick", "", 15, "PlayOn", [], [23.5, 3.65]],
  ["goal", put("Blue", 2, -8, 0) + SHOT, 2.9, "Goal_Left"],
  ["pause", "", 0.5, "KickOff_Right", [], [0, 0]],
  ["out untouched", `(dropBall)${ball([9, 18.2, 0.11])}`, 0.2, "PlayOn", [], [9, 18]],
  ["touch", touch("Blue", 2, 8, -12), 0.5, "PlayOn"],
  ["out", ball([9, -18.2, 0.11]) + put("Blue", 2, 9, -14), 0.2, "KickIn_Right", ["misplaced left 2"], [9, -18]],
  ["kick-in", touch("Red", 2, 15, 8), 0.5, "PlayOn"],
  ["out by a defender", ball([27.7, 8, 0.11]), 0.2, "corner_kick_left", [], [27.5, 18]],
  ["corner kick", touch("Blue", 2, 0, 8), 1.5, "PlayOn"],
  ["second touch", touch("Blue", 2, 0, 8), 0.5, "free_kick_right", ["double-touch left 2", "misplaced left 2"]],
  ["goal from the free kick", ball([-27.7, 0, 0.11]), 0.2, "goal_kick_left", [], [-25.5, 0]],
  ["goal kick", ball([-24, 2, 0.11], [3, 0, 0]), 0.5, "PlayOn"],
  ["keeper's hand", onHand("Blue", 1, -26, 0), 0.5, "PlayOn"],
  ["keeper lets go", ball([-24, 5, 0.11]), 0.1, "PlayOn"],
  ["hand", onHand("Blue", 2, -5, 5), 0.5, "direct_free_kick_right", ["hand left 2", "misplaced left 2"]],
  ["two defenders", put("Blue", 3, -26, -2), 0.2, "direct_free_kick_right"],
  ["third defender", put("Blue", 2, -26, 2), 0.2, "direct_free_kick_right", ["illegal-defence left 2"]],
  ["untaken free kick", "", 15, "PlayOn"],
  ["end", "", 6, "GameOver"],
];

export async function playScenes(stage: Stage): Promise<void> {
  const { engine } = stage;
  for (const [name, commands, seconds, playMode, fouls = [], ballAt] of SCENES) {
    const earlier = engine.fouls.length;
    if (commands) await stage.train(commands);
    for (let cycle = 0; cycle < seconds * 50; cycle++) await stage.step();
    const called = engine.fouls.slice(earlier).map(({ type, side, unum }) => `${type} ${side} ${unum}`);
    expect([engine.truth.playMode, called], name).toEqual([playMode, fouls]);
    const { x, y } = engine.truth.ball.position;
    if (ballAt) expect(Math.hypot(x - ballAt[0]!, y - ballAt[1]!), name).toBeLessThan(0.01);
  }
  expect(engine.truth.score).toEqual({ left: 1, right: 0 });
}
