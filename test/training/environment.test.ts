import { Motion, Policy } from "pitchsight/motion";
import { Environment, kickLearningTask, walkLearningTask } from "pitchsight/training";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { onnx } from "../motion/onnx.js";

const walk = walkLearningTask("T1");
const ZEROS = new Float32Array(12);

async function start(task, options?) {
  const environment = await Environment.start(task, options);
  onTestFinished(() => environment.close());
  return environment;
}

/** The steps of one episode, or its first `most`. */
async function play(environment, seed, action = ZEROS, most = Infinity) {
  await environment.reset(seed);
  const steps = [await environment.step(action)];
  while (steps.length < most && !steps.at(-1).terminated && !steps.at(-1).truncated) {
    steps.push(await environment.step(action));
  }
  return steps;
}

describe("an episode", () => {
  it("is truncated when its time is up and terminated by a fall, and then needs a reset", async () => {
    const environment = await start({ ...walk, seconds: 2 });
    await expect(environment.step(ZEROS)).rejects.toThrow(/Call reset/);
    const standing = await play(environment, 1);
    expect(standing).toHaveLength(100);
    expect(standing.at(-1)).toMatchObject({ terminated: false, truncated: true, info: { rewards: { fall: 0 } } });

    const last = (await play(environment, 1, ZEROS.with(4, 1).with(10, 1))).at(-1);
    expect(last).toMatchObject({ terminated: true, truncated: false, info: { rewards: { fall: -10 } } });
    expect(last.reward).toBeCloseTo(Object.values(last.info.rewards).reduce((sum, term) => sum + term));
    await expect(environment.step(ZEROS)).rejects.toThrow(/Call reset/);
  });

  it("depends on its seed and not on the one before, with every disturbance", async () => {
    const environment = await start(walk, { pushes: 10, lateAnswers: 0.2, randomStarts: 3, noise: true });
    const first = await play(environment, 5, ZEROS, 40);
    expect(await play(environment, 6, ZEROS.with(0, 1), 33)).not.toEqual(first.slice(0, 33));
    expect(await play(environment, 5, ZEROS, 40)).toEqual(first);
  });

  it("draws a new goal when the last has had its time, and scores a step by the goal that it saw", async () => {
    let drawn = 0;
    const goal = () => ({ forward: ++drawn, left: 0, turn: 0 });
    const environment = await start({
      ...walk,
      goal,
      goalSeconds: 0.04,
      rewards: { goal: ({ goal }) => goal.forward },
    });
    drawn = 0;
    const steps = await play(environment, 1, ZEROS, 4);
    expect(steps.map(({ reward }) => reward)).toEqual([1, 1, 2, 2]);
    expect(steps.map(({ observation }) => observation[42])).toEqual([1, 2, 2, 3]);
  });

  it("stands beneath a control that leaves the legs free", async () => {
    const control = () => ({ actionSize: 12, freeLimbs: ["legs"], observe: () => [0], act() {} });
    const environment = await start({ robotType: "T1", seconds: 1, control, rewards: { one: () => 1 } });
    await play(environment, 1);
    expect(environment.agent.world.body.jointAngles.llj4).toBeGreaterThan(10);
  });
});

describe("disturbances", () => {
  it("push the robot, hold answers back and scatter the start", async () => {
    const task = { ...walk, seconds: 2 };
    const pushed = await start(task, { pushes: 500 });
    const ends = [];
    for (const seed of [1, 2, 3, 4]) ends.push((await play(pushed, seed)).at(-1).terminated);
    expect(ends).toContain(true);

    // Every other answer is late, starting with the first.
    const kneeMovesAt = async (lateAnswers) =>
      (await play(await start(task, { lateAnswers }), 1, ZEROS.with(3, 1), 9)).findIndex(
        ({ observation }) => observation[6] > 0.02,
      );
    expect(await kneeMovesAt(0.5)).toBe((await kneeMovesAt(0)) + 1);

    const { observation } = await (await start(task, { randomStarts: 10 })).reset(1);
    const offsets = [...observation.slice(0, 24)].filter((_, k) => k % 2 === 0).map((x) => Math.abs(x) * 57.3);
    expect(Math.max(...offsets)).toBeGreaterThan(5);
    expect(Math.max(...offsets)).toBeLessThan(12);
  });
});

describe("the shipped tasks", () => {
  it("pay the gait more for walking as asked than for standing", async () => {
    const goal = { forward: 0.5, left: 0, turn: 20 };
    const control = (agent) => {
      const motion = new Motion(agent);
      return { actionSize: 1, observe: () => [0], act: ([go]) => (go ? motion.walk(goal) : motion.stand()) };
    };
    const environment = await start({ ...walk, seconds: 4, control, goal: () => goal });
    const earned = async (go) => {
      const steps = (await play(environment, 1, [go])).slice(100);
      return steps.reduce((sum, { info }) => sum + info.rewards.speed, 0) / steps.length;
    };
    expect(await earned(1)).toBeGreaterThan(0.6);
    expect(await earned(0)).toBeLessThan(0.3);
  });

  it("show the kicker its ball, and pay for the ball's speed toward the target", async () => {
    const kick = kickLearningTask("T1");
    const environment = await start(kick);
    const steps = await play(environment, 1);
    expect(steps.at(-1)).toMatchObject({ terminated: true, info: { rewards: { standing: 50, shot: 0 } } });
    const { ball, players } = environment.arena.truth;
    const seen = [...steps.at(-1).observation.slice(42, 45)].map((x) => x * environment.agent.robot.standingHeight);
    expect(seen).toEqual(
      players[0].torso
        .toLocal(ball.position)
        .toArray()
        .map((x) => expect.closeTo(x, 1)),
    );

    const rolled = await start({
      ...kick,
      start: () => ({ ball: { at: [1, 0], velocity: [3, 0] } }),
      goal: () => [10, 0],
    });
    expect((await play(rolled, 1, ZEROS, 1))[0].info.rewards.shot).toBeGreaterThan(2);
  });

  it("let a learned kick finish its swing, whatever is asked of Motion meanwhile", async () => {
    const kick = kickLearningTask("T1");
    const environment = await start(kick);
    const { agent } = environment;
    const weights = { w: { shape: [48, 12], values: Array(48 * 12).fill(0) } };
    const network = onnx({
      inputs: { x: [1, 48] },
      outputs: { y: [1, 12] },
      weights,
      nodes: [["y", "MatMul", "x", "w"]],
    });
    const control = kick.control(agent);
    const act = vi.spyOn(control, "act");
    const motion = new Motion(agent);
    motion.run(await Policy.load(agent, network, control), [10, 0]);
    for (let cycle = 0; cycle < 110; cycle++) {
      await agent.step();
      motion.stand();
    }
    expect(act).toHaveBeenCalledTimes(100);
  });

  it("show a Policy, number for number, what they show a learner", async () => {
    const goal = { forward: 0.3, left: 0.1, turn: 10 };
    const environment = await start({ ...walk, goal: () => goal });
    const { agent } = environment;
    // Each action is an eighth of one observed number, which is exact in floats.
    const values = Array.from({ length: 47 * 12 }, (_, k) => (Math.floor(k / 12) === 35 + (k % 12) ? 0.125 : 0));
    const learnt = [(await environment.reset(1)).observation];
    while (learnt.length < 20) {
      learnt.push(
        (
          await environment.step(
            learnt
              .at(-1)
              .slice(35)
              .map((x) => x / 8),
          )
        ).observation,
      );
    }

    const control = walk.control(agent);
    const observe = vi.spyOn(control, "observe");
    const shapes = { inputs: { x: [1, 47] }, outputs: { y: [1, 12] }, weights: { w: { shape: [47, 12], values } } };
    const policy = await Policy.load(agent, onnx({ ...shapes, nodes: [["y", "MatMul", "x", "w"]] }), control);
    await environment.reset(1);
    for (let cycle = 0; cycle < 20; cycle++) {
      policy.step(goal);
      await agent.step();
    }
    expect(observe.mock.results.map(({ value }) => new Float32Array(value))).toEqual(learnt);
  });
});

describe("bad input", () => {
  it("keeps a bad action from the motors, and the episode goes on", async () => {
    const act = vi.fn();
    const environment = await start({ ...walk, control: (agent) => ({ ...walk.control(agent), act }) });
    await environment.reset(1);
    await expect(environment.step(ZEROS.with(3, NaN))).rejects.toThrow(/Number 3 of the action .* "NaN"/);
    await expect(environment.step([0, 0])).rejects.toThrow(/12 numbers, not 2/);
    expect(act).not.toHaveBeenCalled();
    const step = environment.step(ZEROS);
    await expect(environment.step(ZEROS)).rejects.toMatchObject({ code: "AGENT_BUSY" });
    expect((await step).terminated).toBe(false);
  });

  it.each([
    [() => undefined, /reward "mine" is "undefined"/],
    [() => 1 / 0, /reward "mine" is "Infinity"/],
    [({ ball }) => ball.x, /reward "mine" threw: Cannot read/],
  ])("names a reward that is %s", async (mine, message) => {
    await expect(play(await start({ ...walk, rewards: { mine } }), 1)).rejects.toThrow(message);
  });

  it.each([
    [{ rewards: {} }, {}, /rewards/],
    [{ robotType: "T2" }, {}, /robotType.*T1/],
    [{ control: () => ({ actionSize: 1, observe: () => [NaN], act() {} }) }, {}, /Number 0 of the observation/],
    [{}, { lateAnswers: 5 }, /lateAnswers/],
    [{}, { engine: "installed", pushes: 5 }, /Only the embedded engine can push/],
    [{ robotType: 0 }, { engine: "embedded" }, /no physics for robot type 0/],
    [{ robotType: 0 }, {}, /every network interface/],
  ])("refuses a task with %o and the options %j", async (change, options, message) => {
    await expect(Environment.start({ ...walk, ...change }, options)).rejects.toThrow(message);
  });
});
