import { type Agent, toTeamFrame } from "pitchsight";
import type { Arena, ArenaOptions } from "pitchsight/arena";
import { Motion } from "pitchsight/motion";
import { describe, expect, test } from "vitest";
import { FIFA_PITCH } from "../../../src/servers/mujoco/field.js";
import { SeededRandom } from "../../../src/simulation/vision/seeded-random.js";
import { startArena } from "../../arena/checks.js";
import { fixture } from "../../support/files.js";
import { playGame } from "./game.js";
import { exactRun, jsonLinesOf, newWorld, noisyRun, parser, pointOf, scoreRuns, teamOn } from "./support.js";

const BLIND = { teamName: "Blue", sentPose: false } as const;
const noisyArena = (options: ArenaOptions = {}) => startArena({ server: "mujoco", noise: true, ...options });

function errorOf(agent: Agent): number {
  return agent.world.self?.torso.position.distanceTo(agent.truePose!.torso.position) ?? Infinity;
}

async function beam(arena: Arena, agent: Agent, x: number, y: number, heading = 0): Promise<void> {
  agent.beam(x, y, heading);
  await arena.step(10);
}

describe("on real percepts", () => {
  test("named landmarks give the pose from nothing, whether the sent one is ignored or absent", () => {
    const run = exactRun();
    const messages = run.messages.map((message) => message.replace(/\((quat|pos) \(n \w+\) ?\([^()]*\)\)/g, ""));
    const ignored = scoreRuns([run], { sentPose: false }, 5).mean("headPosition");
    expect(ignored).toBeLessThan(0.002);
    expect(scoreRuns([{ ...run, messages }], {}, 5).mean("headPosition")).toBe(ignored);
  });

  test("nameless ones leave it ambiguous in open play, until a teammate has seen the agent", () => {
    const { messages, truth, side, unum } = noisyRun();
    const world = newWorld({ teamName: teamOn(side), unum, sentPose: false });
    const own = (k: number) => pointOf(truth[k]!.players[`${side}-${unum}`]!.head, side);
    for (const message of messages.slice(0, 50)) expect(world.update(parser.parse(message)).self).toBeUndefined();
    expect([world.lostReason, world.ball, world.players, world.body.posture]).toEqual([
      "ambiguous",
      undefined,
      [],
      "upright",
    ]);
    for (let k = 50; k < 53; k++) {
      world.update(parser.parse(messages[k]!));
      world.observe({ kind: "player", source: "radio", teammate: true, unum, position: own(k), positionSigma: 0.2 });
    }
    expect(world.self!.head.position.distanceTo(own(52))).toBeLessThan(0.06);
  });

  test("a noisy gyro and accelerometer leave it within honest sigmas", () => {
    const run = exactRun();
    const random = new SeededRandom(1);
    const noisy = (message: string, tag: string, sigma: number) =>
      message.replace(new RegExp(`\\(${tag} ([^()]*)\\)`), (_, values: string) => {
        const shaken = values.split(" ").map((value) => (Number(value) + random.gaussian(sigma)).toFixed(2));
        return `(${tag} ${shaken.join(" ")})`;
      });
    const messages = run.messages.map((message) => noisy(noisy(message, "rt", 3), "a", 1));
    const scores = scoreRuns([{ ...run, messages }], { sentPose: false });
    expect(scores.mean("headPositionBetweenImages")).toBeLessThan(0.004);
    expect(scores.mean("selfFalse")).toBe(0);
  });

  test.each([
    ["T1", "left"],
    ["K1", "right"],
  ] as const)("a %s keeps it while it steps and falls", (robotType, side) => {
    const world = newWorld({ robotType, teamName: teamOn(side), sentPose: false });
    const errors = jsonLinesOf<{ message: string; head: number[] }>(fixture(`mujoco/body-${robotType}.jsonl.gz`)).map(
      ({ message, head }) =>
        world.update(parser.parse(message)).self?.head.position.distanceTo(pointOf(head, side)) ?? Infinity,
    );
    expect(Math.max(...errors.slice(5))).toBeLessThan(0.1);
  });
});

describe("the mirror is settled", () => {
  test("by the place where the server builds a robot, and by its own beam at once", async () => {
    const arena = await noisyArena();
    const agents = [await arena.join(BLIND), await arena.join({ ...BLIND, teamName: "Red" })];
    await arena.step(25);
    for (const agent of agents) expect(errorOf(agent)).toBeLessThan(0.1);
    for (const agent of agents) agent.beam(-0.1, 4, 70);
    await arena.step(3);
    for (const agent of agents) expect([errorOf(agent) < 0.02, agent.world.teleports]).toEqual([true, 1]);
  });

  test("not by a trainer's move, but by the penalty that follows at the kick-off", async () => {
    const arena = await noisyArena();
    const agent = await arena.join(BLIND, (agent) => {
      const motion = new Motion(agent);
      return () => void motion.walk({ turn: 30 });
    });
    await arena.reset({ players: [{ agent, at: [12, 3], heading: 150 }] });
    await arena.step(100);
    expect([agent.world.lostReason, agent.world.body.posture]).toEqual(["ambiguous", "upright"]);
    expect(Math.abs(agent.truePose!.torso.heading - 150)).toBeGreaterThan(20);
    const { teleports } = agent.world;
    await arena.reset({ playMode: "KickOff_Right" });
    for (let cycle = 0; cycle < 25; cycle++) {
      await arena.step();
      if (agent.world.self) expect(errorOf(agent)).toBeLessThan(0.2);
    }
    expect([errorOf(agent) < 0.05, agent.world.teleports]).toEqual([true, teleports + 1]);
  });

  test("not by a trainer who picks a place like a penalty's, in the other half", async () => {
    const arena = await noisyArena();
    const agent = await arena.join(BLIND);
    const beside = agent.world.field.dimensions.width / 2 + 3;
    await arena.reset({ players: [{ agent, at: [12, beside], heading: -90 }], playMode: "PlayOn" });
    await arena.step(25);
    expect(agent.world.lostReason).toBe("ambiguous");
  });

  test("not by a beam from before the trainer's move", async () => {
    const arena = await noisyArena();
    const agent = await arena.join(BLIND);
    await arena.step(10);
    agent.beam(-9, -4, 0);
    await arena.step();
    await arena.reset({ players: [{ agent, at: [9, 4], heading: 180 }], playMode: "PlayOn" });
    await arena.step(25);
    expect(agent.world.lostReason).toBe("ambiguous");
  });

  test("by the ball on a restart's spot", async () => {
    const arena = await noisyArena();
    const agent = await arena.join(BLIND);
    await arena.reset({ players: [{ agent, at: [14, 2] }], playMode: "PlayOn" });
    await arena.step(20);
    expect(agent.world.lostReason).toBe("ambiguous");
    await arena.reset({ playMode: "goal_kick_right" });
    await arena.step(20);
    expect(errorOf(agent)).toBeLessThan(0.1);
  });

  test.each([
    ["sees it", 0, 0],
    ["it sees", 180, 180],
  ])("over the radio, by a teammate that %s, whom it tells nothing until then", async (_, mateHeading, ownHeading) => {
    const arena = await noisyArena();
    const [mate, agent] = [await arena.join({ ...BLIND, radio: true }), await arena.join({ ...BLIND, radio: true })];
    await beam(arena, mate, -8, 0, 90);
    await arena.reset({ players: [{ agent, at: [9, -12], heading: 0 }], playMode: "PlayOn" });
    await arena.step(60);
    expect(agent.world.lostReason).toBe("ambiguous");
    expect(mate.world.players.filter(({ age }) => age < 1)).toEqual([]);

    await arena.reset({ players: [{ agent, at: [9, 1], heading: ownHeading }], playMode: "BeforeKickOff" });
    await beam(arena, mate, -8, 0, mateHeading);
    await arena.step(50);
    expect(errorOf(agent)).toBeLessThan(0.1);
  });
});

test.each([
  ["the server's other pitch, with noisy vision", FIFA_PITCH, true],
  ["a fork's pitch, with names", { length: 40, width: 26, ringRadius: 4 }, false],
])("the landmarks alone show %s", async (_, field, noise) => {
  const arena = await noisyArena({ field, noise });
  const agent = await arena.join({ ...BLIND, field: undefined });
  await beam(arena, agent, -12, 0);
  await arena.step(30);
  expect(agent.world.field.dimensions).toMatchObject({ length: field.length, width: field.width });
  expect(errorOf(agent)).toBeLessThan(0.1);
  expect(agent.world.ball!.position.distanceTo(toTeamFrame(arena.truth.ball.position, "left"))).toBeLessThan(0.2);
});

test("a trainer who was seen to take the ball out of view widens its sigma from then on", async () => {
  async function sigmaUnseen(isTakenAway: boolean): Promise<number> {
    const arena = await noisyArena();
    const agent = await arena.join({ teamName: "Blue" });
    await arena.reset({ players: [{ agent, at: [-12, 0] }], ball: [-2, 0], playMode: "PlayOn" });
    await arena.step(25);
    if (isTakenAway) {
      await arena.reset({ ball: [-20, 0] });
      await arena.step(40);
      await arena.reset({ ball: [-2, 6] });
      await arena.step(10);
    }
    const { ball } = agent.world.update(parser.parse(`(time (now ${(agent.world.time! + 0.5).toFixed(2)}))`));
    return Math.sqrt(ball!.covariance[0][0]);
  }
  expect(await sigmaUnseen(false)).toBeLessThan(0.5);
  expect(await sigmaUnseen(true)).toBeGreaterThan(2);
});

test("in a game with falls and penalties, no player states a mirrored pose", async () => {
  const { cycles, mirrored, within5cm, teleports, counted, slowestReturn } = await playGame(1, 2, 10);
  expect([mirrored, counted]).toEqual([0, teleports]);
  expect(teleports).toBeGreaterThan(0);
  expect(slowestReturn).toBeLessThan(0.5);
  expect(within5cm / cycles).toBeGreaterThan(0.9);
});
