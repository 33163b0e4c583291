import { Agent, type GoalEvent, type Phase, type Triple } from "pitchsight";
import { describe, expect, onTestFinished, test } from "vitest";
import { type RealServerOptions, startRealServer } from "./real-server.js";

/** One agent on the left, whose team frame is the global one. */
async function start(soccer: RealServerOptions["soccer"] = {}) {
  const server = await startRealServer({ sync: true, soccer });
  onTestFinished(server.stop);
  const agent = await Agent.connect({
    teamName: "Blue",
    port: server.agentPort,
    monitor: { port: server.monitorPort },
  });
  onTestFinished(() => agent.close());
  const { world, monitor } = agent;
  async function stepUntil(isDone: () => boolean) {
    for (let k = 0; !isDone(); k++) {
      if (k > 1000) throw new Error("Nothing happened in 1000 cycles");
      await agent.step();
    }
  }
  const wait = (cycles: number) => stepUntil(() => cycles-- === 0);
  const reach = (phase: Phase) => stepUntil(() => world.game.phase === phase);
  const trueBall = () => monitor.getSimulationState().getScene().ballLocation!;
  const ballError = () => Math.hypot(world.ball!.position.x - trueBall().x, world.ball!.position.y - trueBall().y);
  // A robot that has had no command is not simulated.
  agent.setJointTarget("hj2", -10);
  await wait(10);
  return { agent, world, trainer: monitor.trainer, wait, reach, trueBall, ballError };
}

describe("the referee and the goals of the real server", () => {
  test("every restart puts the ball where the world model expects it, unseen", async () => {
    const { agent, world, trainer, wait, reach, ballError } = await start();
    expect(ballError()).toBeLessThan(0.02);
    const restarts: [Phase, Triple, Triple][] = [
      ["kickIn", [11, 8, 0.042], [2, 5, 0]],
      ["cornerKick", [-13, -4, 0.042], [-5, 0, 0]],
      ["goal", [13, 0, 0.042], [5, 0, 0]],
      ["goalKick", [13, 4, 0.042], [5, 0, 0]],
    ];
    for (const [phase, from, velocity] of restarts) {
      const [x, y] = [from[0] - 0.4 * velocity[0], from[1] - 0.4 * velocity[1]];
      const heading = (Math.atan2(velocity[1], velocity[0]) * 180) / Math.PI;
      trainer.setPlayMode("PlayOn");
      await wait(4);
      trainer.movePlayer(agent, [x, y, 0.385], heading);
      await wait(10);
      // The referee calls a ball out only once somebody has touched it.
      trainer.moveBall([x + 0.3, y, 0.042], [-1.2, 0, 0]);
      await wait(25);
      trainer.moveBall(from, velocity);
      await reach(phase);
      await wait(10);
      trainer.movePlayer(agent, [-8, 5, 0.385], 135);
      if (phase === "goal") await reach("kickOff");
      await wait(phase === "goal" ? 5 : 50);
      expect(world.ball?.source, phase).toBe("referee");
      expect(ballError(), phase).toBeLessThan(0.05);
    }
    // Nobody takes the goal kick.
    await reach("playOn");
    await wait(5);
    expect(world.ball!.source).toBe("referee");
    expect(ballError()).toBeLessThan(0.02);
  });

  test("shots at post, bar and net are predicted to come back", async () => {
    const { agent, world, trainer, wait, trueBall } = await start({ RuleGoalPauseTime: 1000 });
    trainer.setPlayMode("Goal_Right");
    trainer.movePlayer(agent, [-13, -2, 0.385], 110);
    const shots: [Triple, Triple][] = [
      [
        [-12, 1.07, 0.042],
        [-6.5, 0, 0],
      ],
      [
        [-12, 0, 0.042],
        [-7.5, 0, 0],
      ],
      [
        [-13, 0, 0.5],
        [-4, 0, 3.45],
      ],
    ];
    for (const [from, velocity] of shots) {
      await wait(10);
      trainer.moveBall(from, velocity);
      await wait(24);
      const predicted = world.ball!.predict(2);
      await wait(100);
      expect(Math.min(predicted.x, trueBall().x)).toBeGreaterThan(-15.6);
      expect(Math.abs(predicted.x - trueBall().x)).toBeLessThan(0.7);
    }
  });

  test.each([
    { swaps: true, score: [2, 0] },
    { swaps: true, score: [1, 1] },
    { swaps: false, score: [1, 1] },
  ] as const)("half time with %j", async ({ swaps, score: [ours, theirs] }) => {
    const { agent, world, trainer, wait, reach } = await start({ ChangeSidesInSecondHalf: swaps });
    trainer.setScore(ours, theirs);
    trainer.setPlayMode("PlayOn");
    trainer.setTime(299);
    await wait(6);
    trainer.movePlayer(agent, [swaps ? -6 : 6, 2, 0.385], 0);
    const goals: GoalEvent[] = [];
    world.onGoal((goal) => goals.push(goal));
    await reach("beforeKickOff");
    await wait(12);
    expect(world.game).toMatchObject({ side: swaps ? "right" : "left", half: 2, ourScore: ours, theirScore: theirs });
    expect(world.self!.torso.position.x).toBeCloseTo(-2.5, 0);
    expect(goals).toEqual([]);
  });
});
