// The example team with its radio, on the practice server. Its robots cannot walk, so the trainer moves the ball to them.
import { readdirSync } from "node:fs";
import { RobocupMonitor } from "pitchsight/monitor";
import "pitchsight/testing/vitest";
import { expect, onTestFinished, test, vi } from "vitest";
import { connectPlayer, player } from "../../examples/soccer-team.js";
import { scratchFolder } from "../support/files.js";
import { startScript } from "../support/run-script.js";
import { practice } from "../testing/practice-fixture.js";

/** A keeper at (-14.4, 0), the kick-off's taker by the ball, and number 3 at (-0.45, 3.5). */
async function lineUp() {
  const { server } = await practice();
  const agents = await Promise.all(
    [1, 2, 3].map((unum) => connectPlayer({ teamName: "Blue", unum, port: server.port })),
  );
  const monitor = await RobocupMonitor.getMonitorInstance({ port: server.monitorPort });
  onTestFinished(async () => void (await Promise.all([monitor, ...agents].map((each) => each.close()))));
  const handlers = agents.map(player);
  const decisions = agents.map((agent) => {
    const values = {};
    vi.spyOn(agent, "debug").mockImplementation((name, value) => void (values[name] = value));
    return values;
  });
  async function play(cycles: number) {
    for (let cycle = 0; cycle < cycles; cycle++) {
      await Promise.all(agents.map(async (agent, k) => handlers[k](await agent.step())));
    }
    return decisions.map(({ role, intent }) => (["pass", "dribble"].includes(intent) ? `${role} plays` : role));
  }
  await play(50);
  return { server, agents, trainer: monitor.trainer, play };
}

test("it lines up in its own half, with one player by the ball for its kick-off", async () => {
  const { server, trainer, play } = await lineUp();
  const [keeper, taker, wing] = server.truth.players.map(({ torso }) => torso);
  expect(keeper).toBeNearPosition([-14.4, 0], 0.1);
  expect(taker).toBeNearPosition([-0.4, 0], 0.1);
  expect(wing).toBeNearPosition([-0.45, 3.5], 0.1);
  trainer.kickOff("left");
  expect(await play(100)).toEqual(["keeper", "striker plays", "forward"]);
});

test("it lines up anew when the kick-off changes hands in a pause", async () => {
  const { server, trainer, play } = await lineUp();
  trainer.setPlayMode("Goal_Left");
  await play(20);
  expect(server.truth.players[1].torso).toBeNearPosition([-3.3, 0], 0.1);
});

test("the nearest player takes the ball, and the keeper only in its penalty area", async () => {
  const { trainer, play } = await lineUp();
  trainer.setPlayMode("PlayOn");
  trainer.moveBall([1, 4]);
  expect(await play(150)).toEqual(["keeper", "forward", "striker plays"]);
  trainer.moveBall([-10, -8]);
  expect(await play(300)).toEqual(["keeper", "striker plays", "forward"]);
  trainer.moveBall([-13.6, 0.5]);
  expect((await play(150)).sort()).toEqual(["forward", "striker plays", "sweeper"]);
  expect((await play(1))[0]).toBe("striker plays");
});

test("at the opponent's kick-off nobody plays the ball", async () => {
  const { trainer, play } = await lineUp();
  trainer.kickOff("right");
  expect((await play(100)).sort()).toEqual(["forward", "keeper", "striker"]);
});

test("as a program it takes its flags, and leaves in order on Ctrl-C", async () => {
  const { server } = await practice();
  const folder = scratchFolder(onTestFinished);
  const flags = ["--team", "Green", "--size", "2", "--port", `${server.port}`, "--record", folder, "--inspect", "2"];
  const { printed, child, done } = startScript("examples/soccer-team.ts", flags);
  await printed(/Number 1 plays on the left\.\n/);
  await printed(/Number 2 plays on the left\. http:\/\/127\.0\.0\.1:\d+/);
  child.kill("SIGINT");
  expect(await done).toMatchObject({ status: 0, stderr: "" });
  expect(readdirSync(folder).sort()).toEqual(["1.msgs.gz", "2.msgs.gz"]);
});
