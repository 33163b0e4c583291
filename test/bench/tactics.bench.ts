// The tactical queries and the example team's decision, with all players known and a rolling ball.
import { decide } from "../../examples/soccer-team/decide.js";
import { buildWorld } from "../../src/testing/index.js";
import { knownPlayers, timesToBall } from "../../src/world/tactics/index.js";
import { report, timeSideBySide } from "./measure.js";

for (const [server, size] of [
  ["simspark", 11],
  ["mujoco", 7],
] as const) {
  const [self, ...players] = Array.from({ length: 2 * size }, (_, k) => ({
    side: k < size ? ("left" as const) : ("right" as const),
    unum: size - (k % size),
    at: [0.6 * k * Math.cos(2.4 * k), 0.4 * k * Math.sin(2.4 * k)] as const,
  }));
  const world = buildWorld({ server, self, players, ball: { at: [1, 0], velocity: [1, 1] }, playMode: "PlayOn" });
  const claims = Array.from({ length: size }, (_, k) => ({ unum: k + 1, cost: size - k }));
  const situation = { world, claims, estimateKick: () => ({ seconds: 3, shortest: 3, longest: 9 }) };
  if (decide(situation).intent.kind !== "pass") throw new Error("The striker rates no plays.");

  const ms = timeSideBySide({
    together: () => timesToBall(world),
    apart: () => knownPlayers(world).map(({ position }) => world.ball!.intercept(position, 0.9)),
    decide: () => decide(situation),
  });
  const micros = (value: number) => `${(1000 * value).toFixed(0)} µs`;
  report(`${server}: timesToBall / ball.intercept for each player`, ms.together / ms.apart, 0.5, micros(ms.together));
  report(`${server}: the example striker's decision / a 20 ms cycle`, ms.decide / 20, 0.05, micros(ms.decide));
}
