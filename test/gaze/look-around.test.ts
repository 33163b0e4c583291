import { Agent, type LookAroundOptions } from "pitchsight";
import { replay, startPracticeServer } from "pitchsight/testing";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { coded } from "../support/thrown.js";

/** An agent at (-5, 0) that faces the ball at the centre, and opponents that stand at `places`. */
async function start(places: [number, number][] = []) {
  const server = await startPracticeServer({ mode: "sync" });
  onTestFinished(() => server.close());
  const { port, monitorPort } = server;
  const agent = await Agent.connect({ teamName: "Blue", port, monitor: { port: monitorPort } });
  const all: Agent[] = [agent];
  for (const k of places.keys()) all.push(await Agent.connect({ teamName: "Red", unum: k + 1, port }));
  onTestFinished(async () => void (await Promise.all(all.map((each) => each.close()))));
  const { world } = agent;
  const { trainer } = agent.monitor;
  const step = async () => (await Promise.all(all.map((each) => each.step())))[0]!;
  /** Steps until the server has taken the trainer's commands, of which moving the ball is the last. */
  async function moveBall(x: number, y: number) {
    trainer.moveBall([x, y]);
    while (Math.hypot(server.truth.ball.position.x - x, server.truth.ball.position.y - y) > 0.01) await step();
  }
  /** Gives the greatest age of the ball and of each opponent, and the mean ones. */
  async function look(cycles: number, options?: LookAroundOptions, each = () => {}) {
    const ages: number[][] = [];
    for (let k = 0; k < cycles; k++) {
      each();
      agent.lookAround(options);
      await step();
      const ageOf = (unum: number) => world.players.find((player) => player.unum === unum)?.sightingAge ?? Infinity;
      ages.push([world.ball?.sightingAge ?? Infinity, ...places.map((_, k) => ageOf(k + 1))]);
    }
    const columns = ages[0]!.map((_, column) => ages.map((row) => row[column]!));
    return {
      worst: columns.map((column) => Math.max(...column)),
      mean: columns.map((column) => column.reduce((sum, age) => sum + age) / cycles),
    };
  }
  await step();
  trainer.dropBall();
  trainer.movePlayer(agent, [-5, 0], 0);
  places.forEach((place, k) => trainer.movePlayer(all[k + 1]!, place, 0));
  await moveBall(0.1, 0);
  return { agent, world, trainer, step, moveBall, look };
}

// The players draw the head far from the ball, and the moves come at all moments of such a look.
test.each([
  ["alone", []],
  ["among players", [[-5, 4], [-6, -3], [-2, -3], [-3, 2]]], // prettier-ignore
] as [string, [number, number][]][])(
  "a ball that is moved anywhere around the robot is found within 1.5 s, %s",
  async (_, places) => {
    const { agent, step, moveBall, look } = await start(places);
    let turn = 0;
    for (const distance of [0.2, 1, 2, 8]) {
      for (const bearing of [178, -60, 120, -178, -110, 172]) {
        await look(20 + 2 * turn++);
        const angle = (bearing * Math.PI) / 180;
        await moveBall(-5 + distance * Math.cos(angle), distance * Math.sin(angle));
        let cycles = 0;
        do agent.lookAround();
        while (!(await step()).data.ball && ++cycles < 200);
        expect(cycles * 0.02, `${distance} m at ${bearing}°`).toBeLessThanOrEqual(1.5);
      }
    }
  },
  60_000,
);

test("it finds landmarks when the view has none", async () => {
  const { agent, world, trainer, step, look } = await start();
  trainer.movePlayer(agent, [5, 12], 90);
  while (world.self && world.self.age < 0.3) await step();
  await look(50);
  expect(world.self!.torso.position.y).toBeCloseTo(12, 0);
});

test("it refreshes players on all sides, and leaves the ball less while somebody is at it", async () => {
  const lookWithOpponentAt = async (x: number) => {
    const { look } = await start([[-7, 4], [-9, -2], [x, 0]]); // prettier-ignore
    await look(100);
    return look(150);
  };
  const [alone, contested] = [await lookWithOpponentAt(3), await lookWithOpponentAt(0.4)];
  expect(alone.worst[0]).toBeLessThan(1);
  expect(Math.max(...alone.worst)).toBeLessThan(2.5);
  expect(contested.mean[0]).toBeLessThan(0.7 * alone.mean[0]!);
}, 60_000);

test("weights say what matters most", async () => {
  const { agent, world, look } = await start([[-8, 3], [-8, -3]]); // prettier-ignore
  await look(150);
  const marked = await look(200, { players: ({ unum }) => (unum === 1 ? 10 : 0.1) });
  expect(marked.mean[1]).toBeLessThan(0.75 * marked.mean[2]!);
  await look(40, { ball: Infinity });
  expect((await look(100, { ball: Infinity })).worst[0]).toBeLessThan(0.05);
  await look(30, { players: 0 });
  expect(world.body.jointAngles.hj1).toBeCloseTo(-agent.truePose!.torso.heading, 0);
}, 60_000);

test("a player that teammates report gets fewer looks", async () => {
  // With a robot at the ball, every look behind has its price.
  const { world, look } = await start([[-8, 2.5], [-8, -2.5], [0.4, 0]]); // prettier-ignore
  await look(80, { ball: 0 });
  const told = { kind: "player", teammate: false, unum: 1, source: "radio", positionSigma: 0.05 } as const;
  const { mean } = await look(250, { players: () => 10 }, () => world.observe({ ...told, position: [-8, 2.5] }));
  expect(mean[1]).toBeGreaterThan(1.5 * mean[2]!);
}, 60_000);

test("a replay repeats it", async () => {
  const folder = mkdtempSync(join(tmpdir(), "pitchsight-gaze-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const record = join(folder, "run.msgs");
  const server = await startPracticeServer({ mode: "sync" });
  onTestFinished(() => server.close());
  const agent = await Agent.connect({ teamName: "Blue", port: server.port, record });
  let cycles = 0;
  await agent.run(() => (++cycles > 100 ? agent.close() : agent.lookAround()));
  const { differences, compared } = await replay(record, (again) => () => again.lookAround());
  expect(differences).toEqual([]);
  expect(compared).toBeGreaterThanOrEqual(100);
});

test("wrong options are refused by name", async () => {
  const { agent } = await start();
  for (const [options, words] of [
    [{ ball: -1 }, "ball, not -1"],
    [{ players: NaN }, "players, not NaN"],
    [{ ball: "2" }, "ball, not string"],
    [{ opponents: 2 }, '"opponents"'],
    [null, "an object"],
  ] as const)
    expect(() => agent.lookAround(options as never)).toThrow(coded("INVALID_OPTIONS", words));
});
