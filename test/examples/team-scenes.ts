// The example team's keeper and shoot-out kicker, judged by the truth of an installed server.
import { Arena } from "pitchsight/arena";
import { expect, onTestFinished, test } from "vitest";
import team from "../../examples/soccer-team.js";

/** Where shots start and how fast, the goal line, and a shoot-out's ball. */
const SCENES = {
  mujoco: { from: 9, speed: 10, goalLine: 27.5, post: 1.83, spot: 20.18 },
  simspark: { from: 4, speed: 8, goalLine: 15, post: 1.05, spot: 5.5 },
};

export function playsInGoalAndFromTheSpot(server: keyof typeof SCENES) {
  const { from, speed, goalLine, post, spot } = SCENES[server];
  async function start() {
    const arena = await Arena.start({ server, engine: "installed", trustedNetwork: true });
    onTestFinished(() => arena.close());
    const join = (teamName, unum, options = {}) =>
      arena.join({ ...team.options(unum, server), teamName, unum, ...options }, team.player);
    return { arena, join };
  }

  test("the keeper keeps most shots out", async () => {
    const { arena, join } = await start();
    const agent = await join("Blue", 1);
    // It stays at home only if there is someone else to play the ball.
    const other = await join("Blue", 2);
    const players = [
      { agent, at: [0.35 * post - goalLine, 0] },
      { agent: other, at: [0, 5] },
    ];
    let goals = 0;
    for (const share of [-0.7, -0.35, 0, 0.35, 0.7]) {
      await arena.reset({ players, ball: [from - goalLine, 0], playMode: "PlayOn" });
      await arena.step(100);
      await arena.reset({ ball: { at: [from - goalLine, 0], velocity: [-speed, (speed * share * post) / from] } });
      const before = arena.truth.score.right;
      await arena.step(125);
      goals += arena.truth.score.right - before;
    }
    expect(goals).toBeLessThanOrEqual(2);
  });

  test("in a shoot-out the kicker shoots in time, and the keeper stays by its goal", async () => {
    const { arena, join } = await start();
    const kicker = await join("Blue", 2, { shootOut: true });
    const keeper = await join("Red", 1, { shootOut: true });
    const players = [
      { agent: kicker, at: [spot - 1, 0] },
      { agent: keeper, at: [goalLine - 0.35 * post, 0], heading: 180 },
    ];
    await arena.reset({ players, ball: [spot, 0], playMode: "PlayOn" });
    let cycles = 0;
    for (; cycles < 25 * 50 && arena.truth.ball.position.x < goalLine - post; cycles++) {
      await arena.step();
      expect(keeper.truePose.torso.position.x).toBeLessThan(1.5 - goalLine);
    }
    expect(cycles).toBeLessThan(25 * 50);
    expect(Math.abs(arena.truth.ball.position.y)).toBeLessThan(1.5 * post);
  });
}
