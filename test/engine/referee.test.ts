import { expect, test } from "vitest";
import { MessageInterpreter } from "../../src/monitor/message-interpreter.js";
import { LINE_UP, playScenes } from "./referee-scenes.js";
import { holding, join, run, startEngine } from "./support.js";

test("the referee makes every call, and a monitor hears of each foul", async () => {
  const engine = await startEngine({ halfSeconds: 60 });
  for (const [team, unum] of LINE_UP) engine.answer(join(engine, team, unum), holding());
  const [feed, monitor] = [engine.createFeed(), new MessageInterpreter()];
  function step(): void {
    engine.step();
    const frame = feed.nextFrame();
    if (frame) monitor.interpret(frame);
  }
  await playScenes({ engine, train: (commands) => engine.train(commands), step });
  const { gameState, issues } = monitor.getSimulationState();
  expect(issues).toEqual([]);
  expect(gameState).toMatchObject({ playMode: "GameOver", time: 60, teamLeft: "Blue", teamRight: "Red", scoreLeft: 1 });
  expect(gameState.fouls.map(({ type }) => type)).toEqual(["incapable", "double-touch", "hand", "illegal-defence"]);
});

test.for([
  [{ halfSeconds: 1 }, "(t 1.0)(pm GameOver)"],
  [{ halfSeconds: Infinity }, "(t 2.0)(pm PlayOn)"],
] as const)("a half of %o", async ([options, state]) => {
  const engine = await startEngine(options);
  const player = join(engine, "Blue", 1);
  engine.reset({ playMode: "PlayOn" });
  run(engine, 100);
  expect(engine.percept(player)).toContain(state);
});

test("an arm at the body is no hand ball", async () => {
  const engine = await startEngine();
  const players = [{ player: join(engine, "Blue", 2), at: [0, 0], joints: { laj2: -85 } }] as const;
  engine.reset({ players, ball: { at: [0.06, 0.4, 0.7], velocity: [0, -2, 0] }, playMode: "KickIn_Left" });
  run(engine, 10);
  expect([engine.truth.playMode, engine.fouls]).toEqual(["PlayOn", []]);
});
