import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { robotModel } from "pitchsight";
import { Motion, Policy } from "pitchsight/motion";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { scratchFolder } from "../support/files.js";
import { coded } from "../support/thrown.js";
import { DOUBLE, echo, floats, onnx } from "./onnx.js";
import { puppet } from "./puppet.js";

const WEIGHTS = { shape: [3, 2], values: [1, 10, 2, 20, 3, 30] };
const linear = (w = WEIGHTS) =>
  onnx({
    inputs: { x: ["batch", 3] },
    outputs: { y: ["batch", 2] },
    nodes: [["y", "MatMul", "x", "w"]],
    weights: { w },
  });

/** Its action is the sum of its earlier observations. Between that and its memory stands a critic's value. */
const SUMMING = {
  inputs: { x: [1, 1], h: [1, 1, 1] },
  outputs: { y: [1, 1, 1], value: [], next: [1, 1, 1] },
  nodes: [
    ["y", "Identity", "h"],
    ["value", "Identity", "zero"],
    ["next", "Add", "h", "x"],
  ],
  weights: { zero: { shape: [], values: [0] } },
};

/** A policy that observes its goal, and a way to run it for a cycle. */
async function load(source, control, names?) {
  const held = [];
  const agent = Object.assign(puppet(robotModel("T1")), { answerAfter: (work) => held.push(work) });
  const actions = [];
  const act = (action) => actions.push([...action]);
  const policy = await Policy.load(agent, source, { observe: (goal) => goal, act, ...control }, names);
  onTestFinished(() => policy.close());
  const answer = async () => (await Promise.all(held.splice(0)), agent.step());
  const play = async (...goals) => {
    for (const goal of goals) await answer(policy.step(goal));
  };
  return { agent, policy, actions, answer, play };
}

describe("a Policy", () => {
  it("acts once in each cycle, on that cycle's observation and its last action", async () => {
    const observe = (goal, lastAction) => [goal, ...lastAction];
    const { policy, actions, play } = await load(linear(), { actionSize: 2, observe });
    policy.step(1);
    await play(1, 2);
    expect(actions).toEqual([
      [1, 10],
      [34, 340],
    ]);
  });

  it("reads a file, and the weights that PyTorch saves beside it", async () => {
    const file = join(scratchFolder(onTestFinished), "my walk.onnx");
    writeFileSync(file, linear({ ...WEIGHTS, location: "my walk.onnx.data" }));
    writeFileSync(`${file}.data`, floats(WEIGHTS.values));
    for (const source of [file, pathToFileURL(file)]) {
      const { actions, play } = await load(source, { actionSize: 2 });
      await play([1, 1, 1]);
      expect(actions).toEqual([[6, 60]]);
    }
  });

  it("carries a recurrent network's memory, until it is started again or teleported", async () => {
    const { agent, policy, actions, play } = await load(onnx(SUMMING), { actionSize: 1 });
    await play([1], [2], [4]);
    policy.start();
    await play([8], [1]);
    agent.teleport([3, 0]);
    await play([1]);
    expect(actions.flat()).toEqual([0, 1, 3, 0, 8, 0]);
  });

  it("starts its control's clock when it knows which way is up, as an Environment does", async () => {
    let first;
    const control = {
      actionSize: 1,
      start: () => (first = agent.world.cycle),
      observe: () => [agent.world.cycle - first],
    };
    const { agent, actions, play } = await load(echo(1), control);
    agent.world.body.up = undefined;
    await play(0, 0, 0);
    expect(actions.flat()).toEqual([0, 1]);
  });

  it("takes inputs and outputs by name", async () => {
    const shuffled = {
      ...SUMMING,
      inputs: { h: [1, 1, 1], x: [1, 1] },
      outputs: { next: [1, 1, 1], y: [1, 1, 1], value: [] },
    };
    const names = { observation: "x", action: "y", state: { h: "next" } };
    const { actions, play } = await load(onnx(shuffled), { actionSize: 1 }, names);
    await play([1], [2], [4]);
    expect(actions.flat()).toEqual([0, 1, 3]);
  });

  it("keeps apart the networks of players that step at once", async () => {
    const players = await Promise.all([1, 2, 3].map((size) => load(echo(size), { actionSize: size })));
    await Promise.all(players.map(({ play }, k) => play(Array(k + 1).fill(k), Array(k + 1).fill(k + 5))));
    expect(players.map(({ actions }) => actions.flat().join(""))).toEqual(["05", "1166", "222777"]);
  });

  it("drops its action when another skill takes over within the cycle", async () => {
    const { agent, policy, actions, answer } = await load(echo(1), { actionSize: 1 });
    const motion = new Motion(agent);
    motion.run(policy, [1]);
    await answer(motion.stand());
    expect(actions).toEqual([]);
  });

  it("fails while the robot is down, unless its control says how it stands", async () => {
    const plain = await load(echo(1), { actionSize: 1 });
    const getUp = await load(echo(1), { actionSize: 1, status: ([goal]) => (goal ? "running" : "done") });
    for (const { agent } of [plain, getUp]) agent.step((agent.isDown = true));
    expect([plain.policy.step([1]), getUp.policy.step([0]), getUp.policy.step([1])]).toEqual([
      "failed",
      "done",
      "running",
    ]);
    await Promise.all([plain.answer(), getUp.answer()]);
    expect([plain.actions, getUp.actions]).toEqual([[], [[1]]]);
  });
});

describe("bad input", () => {
  it.each([
    ["missing.onnx", {}, "FILE_UNREADABLE", "missing.onnx"],
    [Buffer.from("version https://git-lfs.github.com/spec/v1"), {}, "INVALID_DATA", "no ONNX network"],
    [linear(), {}, "INVALID_DATA", '"y" is float32 [1, 2], but an action is 1 floats'],
    [linear(), { action: "a" }, "INVALID_DATA", 'no output named "a". Its inputs are [x] and its outputs [y]'],
    [
      onnx(SUMMING),
      { state: { h: "value" } },
      "INVALID_DATA",
      '"h" is float32 [1, 1, 1], but the output "value" is float32 []',
    ],
    [onnx({ ...SUMMING, outputs: { next: [1, 1, 1] } }), {}, "INVALID_DATA", 'no output for its input "h"'],
    [
      onnx({ inputs: { x: [1] }, outputs: { y: [1] }, nodes: [["y", "Neg", "x"]], type: DOUBLE }),
      {},
      "INVALID_DATA",
      "not float64",
    ],
    [echo(1), { actions: "y" }, "INVALID_OPTIONS", "actions"],
  ])("refuses to load case %#", async (source, names, code, message) => {
    await expect(load(source, { actionSize: 1 }, names)).rejects.toEqual(coded(code, message));
  });

  it("refuses a control that lacks a part", async () => {
    await expect(load(echo(1), {})).rejects.toEqual(coded("INVALID_OPTIONS", "actionSize"));
  });

  it.each([
    [[1, 2], "has the shape [1, 3], but observe() gave 2 numbers"],
    [[1, NaN, 3], 'Number 1 of the observation of the network is "NaN"'],
    [[1, 2, undefined], "Number 2 of the observation"],
    [[1e39, 2, 3], "finite 32-bit float"],
    [undefined, "must be an array"],
  ])("refuses the observation %j, and goes on working", async (observation, message) => {
    const { policy, actions, play } = await load(linear(), { actionSize: 2 });
    expect(() => policy.step(observation)).toThrow(coded("INVALID_DATA", message));
    await play([1, 0, 0]);
    expect(actions).toEqual([[1, 10]]);
  });

  it("keeps an action that is not finite from the motors", async () => {
    const { actions, play } = await load(linear(), { actionSize: 2 });
    await expect(play([1e38, 0, 0])).rejects.toEqual(
      coded("INVALID_DATA", 'Number 1 of the action of the network is "Infinity"'),
    );
    expect(actions).toEqual([]);
  });

  it("refuses to step once it is closed", async () => {
    const { policy } = await load(echo(1), { actionSize: 1 });
    await policy.close();
    expect(() => policy.step([1])).toThrow(coded("INVALID_COMMAND", "closed"));
  });

  it("says how to install a missing runtime", async () => {
    vi.doMock("onnxruntime-web", () => Promise.reject(new Error("Cannot find package")));
    onTestFinished(() => vi.doUnmock("onnxruntime-web"));
    await expect(load(echo(1), { actionSize: 1 })).rejects.toEqual(
      coded("MISSING_DEPENDENCY", "npm install onnxruntime-web"),
    );
  });
});
