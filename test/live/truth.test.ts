import { join } from "node:path";
import { Agent, Parser, Vector3D } from "pitchsight";
import { evaluate } from "pitchsight/analysis";
import { describe, expect, it, onTestFinished } from "vitest";
import { linesOf, messagesOf, scratchFolder } from "../support/files.js";
import { startRealServer } from "./real-server.js";

/** Odd, so that the same game time falls on a monitor frame in one episode and between two in the next. */
const EPISODE_CYCLES = 101;
const EPISODES = 8;

describe.each([
  ["real-time mode", { sync: false }],
  ["sync mode", { sync: true }],
  ["sync mode at full speed", { sync: true, uncapped: true }],
])("truth from the real server's monitor in %s", (_, mode) => {
  it("belongs to the right cycle, while the trainer stops and rewinds the clock", async () => {
    const server = await startRealServer(mode);
    onTestFinished(() => server.stop());
    const folder = scratchFolder(onTestFinished);
    const record = join(folder, "run.msgs.gz");
    const agent = await Agent.connect({
      teamName: "Blue",
      port: server.agentPort,
      monitor: { port: server.monitorPort },
      record,
    });
    onTestFinished(() => agent.close());
    const { trainer } = agent.monitor;
    const pass = async (cycles: number) => {
      while (cycles > 0) cycles -= 1 + (await agent.step()).skipped.length;
    };

    await pass(30);
    for (let episode = 0; episode < EPISODES; episode++) {
      trainer.setTime(0);
      trainer.setPlayMode("PlayOn");
      trainer.movePlayer(agent, [-8, 0, 0.385], 0);
      // Straight away from the camera, and from another place each time, so that its distance tells the cycle.
      trainer.moveBall([-6 + 0.5 * episode, 0, 0.042], [9, 0, episode % 2 ? 4 : 0]);
      await pass(EPISODE_CYCLES);
      if (episode !== 3) continue;
      trainer.setPlayMode("BeforeKickOff");
      await pass(25);
    }
    await agent.close();

    const truth = new Map(
      linesOf(join(folder, "run.truth.jsonl.gz")).map((line) => [JSON.parse(line).time, JSON.parse(line)]),
    );
    const percepts = messagesOf(record).map((message) => new Parser().parse(message));
    /** How far each seen distance of the ball is from the truth of the cycle `shift` later. */
    const misses = (shift: number) =>
      percepts.flatMap(({ ball }, n) => {
        const line = truth.get(percepts[n + shift]?.time);
        return ball && line
          ? [Math.abs(Vector3D.from(line.ball).distanceTo(Vector3D.from(line.players["left-1"].head)) - ball.r)]
          : [];
      });
    expect(truth.size).toBeGreaterThan(0.4 * EPISODES * EPISODE_CYCLES);
    expect(Math.max(...misses(0))).toBeLessThan(0.07);
    for (const shift of [-1, 1]) expect(misses(shift).filter((miss) => miss > 0.07).length).toBeGreaterThan(10);
    const frozen = percepts.filter(({ gameState }, n) => gameState!.time === percepts[n - 1]?.gameState!.time);
    expect(frozen.length).toBeGreaterThan(40);
    expect(frozen.filter(({ time }) => truth.has(time))).toEqual([]);

    const { metrics, fits, notes } = await evaluate(record);
    expect(metrics.ballPosition.median).toBeLessThan(0.03);
    expect(metrics.ballVelocityMoving.n).toBeGreaterThan(50);
    expect(fits.flightDrag.value).toBeCloseTo(0.386, 2);
    expect(fits.rollingDrag.value).toBeCloseTo(1.063, 1);
    expect(Math.abs(fits.horizontalNoise.value! / 0.148 - 1)).toBeLessThan(0.25);
    expect(notes.join()).toContain("5 mm");
  });
});
