import { copyFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setImmediate as nextTurn } from "node:timers/promises";
import { PitchsightError } from "pitchsight";
import { tune } from "pitchsight/training";
import { afterAll, describe, expect, test } from "vitest";
import { fixture } from "../support/files.js";

const folder = mkdtempSync(join(tmpdir(), "pitchsight-tune-"));
afterAll(() => rmSync(folder, { recursive: true }));

/** Stands in for the servers, and counts them. */
function servers() {
  const count = { opened: 0, running: 0, most: 0 };
  const connect = async () => {
    count.opened++;
    count.most = Math.max(count.most, ++count.running);
    return { agent: { world: { time: 0 } }, close: async () => void count.running-- };
  };
  return { count, connect };
}

const task = {
  robotType: 0,
  parameters: { lean: 0, name: "kept", frames: [{ seconds: 1, fixed: 7 }] },
  steps: { lean: 2, "frames.0.seconds": 0.2 },
  async episode(_, { lean, frames }, random) {
    await nextTurn();
    return random() - (lean - 5) ** 2 - 100 * (frames[0].seconds - 0.4) ** 2;
  },
};

describe("tune", () => {
  test("finds the best values under noise that all candidates share, and leaves the others", async () => {
    const { parameters } = await tune(task, { generations: 50, connect: servers().connect });
    const frames = [{ seconds: expect.closeTo(0.4, 2), fixed: 7 }];
    expect(parameters).toEqual({ lean: expect.closeTo(5, 1), name: "kept", frames });
    expect(task.parameters.lean).toBe(0);
  });

  test("never tries a value outside its bounds, and ends on the bound", async () => {
    const tried = [];
    const episode = (agent, parameters, random) => (
      tried.push(parameters.lean),
      task.episode(agent, parameters, random)
    );
    const bounded = { ...task, bounds: { lean: [-1, 3] }, episode };
    const { parameters } = await tune(bounded, { generations: 40, connect: servers().connect });
    expect(parameters.lean).toBeCloseTo(3, 1);
    expect(tried.filter((lean) => lean < -1 || lean > 3)).toEqual([]);
  });

  test("depends on the seed and not on the number of servers", async () => {
    const { count, connect } = servers();
    const run = (options) => tune(task, { generations: 5, episodes: 2, connect, ...options });
    const alone = await run({ seed: 4 });
    expect(await run({ seed: 4, servers: 3 })).toEqual(alone);
    expect(await run({ seed: 5 })).not.toEqual(alone);
    expect(count).toMatchObject({ most: 3, running: 0 });
  });

  test("ends its servers when stopped, and resumes as if it never had been", async () => {
    const { count, connect } = servers();
    const checkpoint = join(folder, "resumed.json");
    const stop = new AbortController();
    const seen = [];
    const onProgress = ({ generation }) => seen.push(generation) === 3 && stop.abort();
    const options = { generations: 6, connect, checkpoint, onProgress };
    await expect(tune(task, { ...options, signal: stop.signal })).rejects.toMatchObject({ code: "ABORTED" });
    expect(count.running).toBe(0);

    const resumed = await tune(task, options);
    expect(seen).toEqual([1, 2, 3, 4, 5, 6]);
    expect(resumed).toEqual(await tune(task, { generations: 6, connect }));
    expect(JSON.parse(readFileSync(checkpoint, "utf8")).parameters).toEqual(resumed.parameters);
    await expect(tune(task, { ...options, seed: 2 })).rejects.toThrow(/from another task/);
  });

  test.each(["notes", '{"name":"my-team"}'])("does not overwrite a file that holds %s", async (text) => {
    const checkpoint = join(folder, "other.json");
    writeFileSync(checkpoint, text);
    await expect(tune(task, { checkpoint, connect: servers().connect })).rejects.toThrow(/other\.json/);
    expect(readFileSync(checkpoint, "utf8")).toBe(text);
  });

  test("keeps the start if fresh episodes show that the search only fitted its own", async () => {
    // The search meets two trials, in which more is better. In nearly all others, 0 is best.
    const lucky = new Set();
    const episode = async (_, { lean }, random) => {
      const trial = random();
      if (lucky.size < 2) lucky.add(trial);
      return lucky.has(trial) ? lean : -Math.abs(lean);
    };
    const seen = [];
    const options = { generations: 1, connect: servers().connect, onProgress: (progress) => seen.push(progress) };
    const result = await tune({ ...task, episode }, options);
    expect(seen[0].score).toBeGreaterThan(0);
    expect(result).toEqual({ parameters: task.parameters, score: -0, startScore: -0, generation: 1 });
  });

  test("refuses a checkpoint of another episode, even if only what it closes over has changed", async () => {
    const aimingAt = (target) => ({
      ...task,
      robotType: "T1",
      episode: async (_, { lean }) => -Math.abs(lean - target),
    });
    const options = { generations: 5, connect: servers().connect, checkpoint: join(folder, "changed.json") };
    const result = await tune(aimingAt(5), options);
    expect(await tune(aimingAt(5), options)).toEqual(result);
    await expect(tune(aimingAt(-5), options)).rejects.toThrow(/differs in its scores/);
    await expect(tune({ ...task, robotType: "T1" }, options)).rejects.toThrow(/differs in its episode/);
    await expect(tune(aimingAt(5), { ...options, engine: "installed" })).rejects.toThrow(/engine/);
  });

  test("goes on from a checkpoint of release 0.2.1 as that release would", async () => {
    const checkpoint = join(folder, "old.json");
    copyFileSync(fixture("tuner/0.2.1-own.checkpoint.json"), checkpoint);
    const seen = [];
    const onProgress = ({ generation }) => seen.push(generation);
    const { parameters } = await tune(task, { generations: 6, connect: servers().connect, checkpoint, onProgress });
    expect(seen).toEqual([4, 5, 6]);
    expect(parameters).toEqual({ lean: 6.11, name: "kept", frames: [{ seconds: 0.616, fixed: 7 }] });
  });

  test.each(["absent/run.json", "."])("refuses the checkpoint %j before any episode", async (path) => {
    const { count, connect } = servers();
    await expect(tune(task, { checkpoint: join(folder, path), connect })).rejects.toMatchObject({
      code: "FILE_UNWRITABLE",
    });
    expect(count.opened).toBe(0);
  });

  test("steers away from candidates that break the physics", async () => {
    const episode = async (_, { lean }) => {
      if (lean > 3) throw new PitchsightError("PHYSICS_DIVERGED", "flailing");
      return -Math.abs(lean - 2);
    };
    const { parameters } = await tune({ ...task, episode }, { generations: 30, connect: servers().connect });
    expect(parameters.lean).toBeCloseTo(2, 1);
  });

  test("goes on, and resumes, when the centre breaks the physics in its one episode", async () => {
    let broken;
    let calls = 0;
    const episode = async (_, { lean }, random) => {
      const trial = `${lean} ${random()}`;
      if (++calls === 5) broken = trial;
      if (trial === broken) throw new PitchsightError("PHYSICS_DIVERGED", "flailing");
      return lean;
    };
    const seen = [];
    const onProgress = (progress) => seen.push(progress);
    const options = {
      population: 4,
      connect: servers().connect,
      checkpoint: join(folder, "diverged.json"),
      onProgress,
    };
    for (const generations of [1, 2]) await tune({ ...task, robotType: "T1", episode }, { ...options, generations });
    expect(seen.map(({ generation }) => generation)).toEqual([1, 2]);
    expect(seen[0].score).toBeLessThan(seen[0].median);
  });

  test("replaces a server that dies or freezes", async () => {
    const { count, connect } = servers();
    let calls = 0;
    const episode = async () => {
      if (++calls === 2) throw new PitchsightError("CONNECTION_CLOSED", "gone");
      if (calls === 4) throw new PitchsightError("WAIT_TIMEOUT", "frozen");
      return 0;
    };
    await tune({ ...task, episode }, { generations: 1, connect });
    expect(count).toEqual({ opened: 3, running: 0, most: 1 });
  });

  test.each([
    [{ steps: { leen: 1 } }, /"leen" is no number/],
    [{ steps: { name: 1 } }, /"name" is no number/],
    [{ steps: { lean: 0 } }, /steps.lean/],
    [{ steps: {} }, /1 to 1000 numbers/],
    [{ bounds: { lean: [1, 2] } }, /starts at 0, outside 1 to 2/],
    [{ episode: async () => NaN }, /finite score/],
    [{ episode: () => Promise.reject(new Error("my own bug")) }, /my own bug/],
  ])("refuses a task with %o, and leaves no server", async (change, message) => {
    const { count, connect } = servers();
    await expect(tune({ ...task, ...change }, { servers: 2, connect })).rejects.toThrow(message);
    expect(count.running).toBe(0);
  });
});
