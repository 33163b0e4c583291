// The T1's ball skills under real physics, judged by the truth. The bounds leave a margin to the guide's figures.
import { Vector3D } from "pitchsight";
import { kickParameters, Motion, saveParameters } from "pitchsight/motion";
import { kickTask, startTraining } from "pitchsight/training";
import { describe, expect, it, onTestFinished } from "vitest";
import { uniformRandom } from "../../src/training/random.js";
import { median } from "../../src/training/statistics.js";
import { tryStrike } from "../../src/training/tasks/strike.js";
import { dribbleSpeed, tryKick } from "../../src/training/trials/kicking.js";
import { keeperOf, trySave } from "../../src/training/trials/saving.js";
import { isTrulyUp, repeat, trueBall } from "../../src/training/trials/truth.js";

const CENTRE = Vector3D.cartesian(0, 0, 0);
const GOAL = [27.5, 0];

async function onPitch(scene) {
  const session = await startTraining("T1", { engine: "embedded", monitor: false });
  onTestFinished(session.close);
  const { agent, arena } = session;
  const { at = [-2, 0], heading = 0, ball = [0, 0] } = scene ?? {};
  await arena.reset({ players: [{ agent, at, heading }], ball, playMode: "PlayOn" });
  const motion = new Motion(agent);
  /** The seconds until `act` returns true, with the eyes on the ball. */
  const until = (limit, act) => repeat(agent, limit, () => (agent.lookAround(), act()));
  return { ...session, session, motion, until, random: uniformRandom(1, 0) };
}

async function each(items, trial) {
  const results = [];
  for (const item of items) results.push(await trial(item));
  return results;
}

describe("the T1's kick", () => {
  it("is quick, long and straight, from behind and from any side", async () => {
    const { session, random } = await onPitch();
    const bearings = [0, 20, -40, 55, -70, 90, -100, 120, -135, 150, -170];
    const kicks = await each(bearings, (bearing) => tryKick(session, {}, random, { bearing }));
    const typical = (name) => median(kicks.map((kick) => kick[name]));
    expect(kicks[0].seconds).toBeLessThan(3);
    expect(typical("seconds")).toBeLessThan(5.2);
    expect(typical("distance")).toBeGreaterThan(18);
    expect(typical("miss")).toBeLessThan(4);
    expect(kicks.filter(({ hasFallen }) => hasFallen).length).toBeLessThanOrEqual(1);
  });

  it("stops the ball at a distance, and beyond its reach has full strength", async () => {
    const { session, motion } = await onPitch();
    const kick = async (distance) =>
      (await tryKick(session, {}, uniformRandom(1, 0), { distance, bearing: 20, from: 1 })).distance;
    const errors = await each([4, 8, 13], async (distance) => Math.abs((await kick(distance)) / distance - 1));
    expect(median(errors)).toBeLessThan(0.2);
    const full = await kick(undefined);
    expect(await kick(1e9)).toBeCloseTo(full, 1);
    expect(motion.estimateKick(GOAL).longest / full).toBeCloseTo(1, 0.3);
  });

  it("stays up after short passes", async () => {
    const { session, random } = await onPitch();
    const strengths = [0.25, 0.3, 0.35, 0.35, 0.4, 0.4, 0.45, 0.5];
    const options = { kick: kickParameters("T1") };
    const passes = await each(strengths, (strength) => tryStrike(session, options, random, { strength }));
    expect(passes.filter(({ metres, hasFallen }) => metres > 2 && !hasFallen)).toHaveLength(strengths.length);
  });

  it.each([
    [[-2, 0], 0],
    [[2, 0.5], 180],
  ])("comes when estimateKick said, from %j", async (at, heading) => {
    const { arena, motion, until } = await onPitch({ at, heading });
    await until(1, () => motion.stand() === "done");
    const { seconds } = motion.estimateKick(GOAL);
    const taken = await until(10, () => (motion.kick(GOAL), trueBall(arena).r > 0.1));
    expect(Math.abs(seconds / taken - 1)).toBeLessThan(0.25);
  });

  it("takes a ball that still rolls", async () => {
    const { arena, agent, motion, until } = await onPitch();
    const balls = [
      { at: [0, 2.5], velocity: [0, -2.1, 0] },
      { at: [0, -2.5], velocity: [0, 2.2, 0] },
      { at: [2, 0.1], velocity: [-2, 0, 0] },
      { at: [1.5, 0.2], velocity: [-1.6, 0, 0] },
    ];
    const kicks = await each(balls, async (ball) => {
      await arena.reset({ players: [{ agent, at: [-0.9, 0] }], ball: ball.at });
      await until(1, () => void motion.stand());
      await arena.reset({ ball });
      const speeds = [];
      await until(6, () => (motion.kick(GOAL), speeds.unshift(arena.truth.ball.velocity.r), speeds[0] > 5));
      return { after: speeds[0], before: speeds[5] };
    });
    expect(kicks.filter(({ after, before }) => after > 5 && before > 0.1).length).toBeGreaterThanOrEqual(3);
  });

  it("goes wide to be sooner when an opponent is near, but only by its leeway", async () => {
    const kick = async (leeway) => {
      const { arena, agent, motion, until } = await onPitch();
      const opponent = await arena.join({ teamName: "Red", unum: 2 }, (agent) => {
        const standing = new Motion(agent);
        return () => void standing.stand();
      });
      const players = [
        { agent, at: [-0.7, -1.2], heading: 60 },
        { agent: opponent, at: [-0.3, 1.3] },
      ];
      await arena.reset({ players, ball: [0, 0] });
      const seconds = await until(8, () => (motion.kick(GOAL, { leeway }), trueBall(arena).r > 1));
      return { seconds, direction: trueBall(arena).phi };
    };
    const [exact, quick] = await each([0, 50], kick);
    expect(Math.abs(exact.direction)).toBeLessThan(8);
    expect(Math.abs(quick.direction - 50)).toBeLessThan(12);
    expect(quick.seconds).toBeLessThan(exact.seconds - 0.3);
  });

  it.each([
    [[27.25, 1.83], GOAL],
    [[27.4, 2.1], GOAL],
    [[-27.3, 1.7], GOAL],
    [[-27.25, -2], GOAL],
  ])("gets at a ball beside a post, at %j", async (ball, target) => {
    const side = Math.sign(ball[0]);
    const { arena, motion, until } = await onPitch({
      at: [ball[0] - 1.5 * side, ball[1]],
      heading: 90 - 90 * side,
      ball,
    });
    const place = trueBall(arena);
    expect(await until(12, () => (motion.kick(target), trueBall(arena).distanceTo(place) > 0.1))).toBeLessThan(12);
    await until(1, () => void motion.stand());
    expect(arena.truth.score.right).toBe(0);
  });

  it("is made from standing by parameters without a strike, and is then weaker for a distance too", async () => {
    const { session, random } = await onPitch();
    const options = { kick: { ...kickParameters("T1"), strike: undefined } };
    const [full, short] = await each([undefined, 6], (distance) =>
      tryKick(session, options, random, { distance, bearing: 0, from: 1 }),
    );
    expect(full.distance).toBeGreaterThan(12);
    expect(short.distance).toBeGreaterThan(2);
    expect(short.distance).toBeLessThan(0.65 * full.distance);
  });
});

describe("the T1's dribble", () => {
  it("drives the ball at over 0.6 m/s", async () => {
    const { session, random } = await onPitch();
    expect(await dribbleSpeed(session, {}, random)).toBeGreaterThan(0.6);
  });

  it("is done with the ball at the target, on a walker that tells nothing of its steps", async () => {
    const { arena, motion, until } = await onPitch({ at: [-1, 0] });
    Object.assign(motion, { footwork: undefined });
    expect(await until(25, () => motion.dribble([2, 1]) === "done")).toBeLessThan(25);
    expect(trueBall(arena).distanceTo(Vector3D.cartesian(2, 1, 0))).toBeLessThan(0.6);
  });

  it("takes the ball from an opponent who stands at it", async () => {
    const { arena, agent, motion, until } = await onPitch();
    const opponent = await arena.join({ teamName: "Red", unum: 2 }, (agent) => {
      const standing = new Motion(agent);
      return () => void standing.stand();
    });
    const dribble = () => (motion.getUp() === "done" && motion.dribble(GOAL), trueBall(arena).x > 1.5);
    // A tackle can end in a fall, so one may fail.
    const times = await each([0.05, -0.1, 0.15, -0.2], async (y) => {
      const players = [
        { agent, at: [-1.2, 0] },
        { agent: opponent, at: [0.35, y], heading: 180 },
      ];
      await arena.reset({ players, ball: [0, 0] });
      return until(10, dribble);
    });
    expect(times.filter(Number.isFinite).length).toBeGreaterThanOrEqual(3);
  });
});

describe("the T1's save", () => {
  it("keeps out most ground shots, and gets up after a dive", async () => {
    const { session, arena, random } = await onPitch();
    const keeper = { arena, agent: await keeperOf(session) };
    const shots = await each([0.05, -0.2, 0.35, -0.5, 0.65, -0.8], (place) => trySave(keeper, {}, random, place));
    expect(shots.filter(({ isSaved }) => isSaved).length).toBeGreaterThanOrEqual(5);
    expect(isTrulyUp(keeper.agent)).toBe(false);
    expect(await shots.at(-1).getsUp()).toBe(true);
  });

  it("stays ready while a shot goes wide", async () => {
    const { arena, motion, until } = await onPitch({ at: [-27, 0], ball: [-20, 0] });
    await until(1, () => void motion.save());
    await arena.reset({ ball: { at: [-20, 0], velocity: [-8, 3.5, 0] } });
    await until(1.5, () => void motion.save());
    expect(motion.save()).toBe("done");
    expect(Math.abs(arena.truth.players[0].torso.position.y)).toBeLessThan(0.05);
  });
});

describe("a ball skill", () => {
  const SKILLS = {
    kick: { at: [-1, 0], act: (motion) => motion.kick(GOAL), isAtIt: ({ ball }) => ball.velocity.r > 1 },
    dribble: { at: [-1, 0], act: (motion) => motion.dribble(GOAL), isAtIt: ({ ball }) => ball.velocity.r > 0.3 },
    save: {
      at: [-27, 0],
      ball: { at: [-18.5, 0], velocity: [-10, 1.5, 0] },
      act: (motion) => motion.save(),
      isAtIt: ({ players }) => Math.abs(players[0].torso.roll) > 20,
    },
  };

  it.each(
    Object.keys(SKILLS).flatMap((name) => [
      [name, "push"],
      [name, "move"],
    ]),
  )("%s leaves the robot able to go on after a %s", async (name, upset) => {
    const { act, isAtIt, ...scene } = SKILLS[name];
    const { arena, agent, motion, until } = await onPitch({ ...scene, ball: scene.ball?.at });
    await until(0.6, () => void motion.stand());
    if (scene.ball) await arena.reset({ ball: scene.ball });
    expect(await until(5, () => (act(motion), isAtIt(arena.truth)))).toBeLessThan(5);
    if (upset === "push") arena.push(agent, [-60, 0, 0]);
    else await arena.reset({ players: [{ agent, at: [-5, 5] }] });
    await until(1, () => void act(motion));
    expect(await until(12, () => motion.getUp() === "done" && motion.stand() === "done")).toBeLessThan(12);
    expect(isTrulyUp(agent)).toBe(true);
  });

  it("refuses a distance that is not a positive finite number, other bad goals, and bad parameters", async () => {
    const { agent, motion } = await onPitch();
    for (const distance of [0, -3, NaN, Infinity, "5", null]) {
      expect(() => motion.kick(GOAL, { distance })).toThrow(/kick\(\) needs a finite distance above 0/);
    }
    expect(() => motion.kick(GOAL, 5)).toThrow(/distance, leeway/);
    expect(() => motion.kick(GOAL, { distanse: 5 })).toThrow(/distanse/);
    expect(() => motion.kick(GOAL, { leeway: -1 })).toThrow(/leeway/);
    expect(() => motion.dribble([NaN, 0])).toThrow(/dribble\(\)/);
    expect(() => motion.estimateKick([0, Infinity])).toThrow(/estimateKick\(\)/);
    const kick = kickParameters("T1");
    const strike = { ...kick.strike, speeds: { knee: 1 } };
    expect(() => new Motion(agent, { kick: { ...kick, strike } }).kick(CENTRE)).toThrow(/no joint "knee"/);
    expect(() => kickTask("T1", { kick: { ...kick, strike } })).toThrow(/no joint "knee"/);
    const hasty = { ...kick, strike: { ...kick.strike, weak: { seconds: { recover: -1 } } } };
    expect(() => new Motion(agent, { kick: hasty }).kick(CENTRE)).toThrow(/leaves no time/);
    const stray = { ...kick, strike: { ...kick.strike, weak: { recovery: { knee: 1 } } } };
    expect(() => new Motion(agent, { kick: stray }).kick(CENTRE)).toThrow(/names a joint that recovery does not/);
    expect(kickTask("T1").bounds["strike.seconds.recover"][0] + kick.strike.weak.seconds.recover).toBeGreaterThan(0);
    const save = { ...saveParameters("T1"), dive: { lead: 1 } };
    expect(() => new Motion(agent, { save }).save()).toThrow(/dive\.keyframes/);
  });
});
