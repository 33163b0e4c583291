import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, describe, expect, it, vi } from "vitest";
import { Arena, type ArenaOptions } from "../../src/arena/index.js";
import type { Agent } from "../../src/index.js";
import { Motion } from "../../src/motion/index.js";
import { replay } from "../../src/testing/index.js";
import { scratchFolder } from "../support/files.js";
import { coded } from "../support/thrown.js";
import { itHasPhysicsAndReferee, itIsAnArena, startArena } from "./checks.js";

const folder = scratchFolder(afterAll);
const MUJOCO = { server: "mujoco" } as const;

describe("on the practice server", () => itIsAnArena({}));

describe("on the embedded MuJoCo engine", () => {
  itIsAnArena(MUJOCO);
  itHasPhysicsAndReferee(MUJOCO);

  it("places any joints in one cycle", async () => {
    const arena = await startArena(MUJOCO);
    const agent = await arena.join({ teamName: "Blue" });
    const { time } = arena.truth;
    await arena.reset({ players: [{ agent, at: [1, 1], joints: { llj4: 90, raj2: 50 } }] });
    expect(arena.truth.time - time).toBeCloseTo(0.02, 5);
    expect(agent.world.body.jointAngles.llj4).toBeCloseTo(90, 1);
    await expect(arena.reset({ players: [{ agent, joints: { knee: 1 } }] })).rejects.toEqual(
      coded("INVALID_OPTIONS", "knee"),
    );
  });

  it("repeats a push from a snapshot, and another push ends elsewhere", async () => {
    const arena = await startArena(MUJOCO);
    const agent = await arena.join({ teamName: "Blue" });
    await arena.reset({ players: [{ agent, at: [0, 3] }] });
    await arena.step(10);
    const snapshot = arena.save();
    const ends: number[] = [];
    for (const impulse of [30, 30, -30]) {
      arena.restore(snapshot);
      arena.push(agent, [impulse, 0]);
      await arena.step(60);
      ends.push(arena.truth.players[0]!.torso.position.x);
    }
    expect(ends[0]).toBeGreaterThan(0.3);
    expect(ends[1]).toBe(ends[0]);
    expect(ends[2]).toBeLessThan(-0.3);
  });

  it("refuses a K1, and names the engine that has one", async () => {
    const arena = await startArena(MUJOCO);
    await expect(arena.join({ teamName: "Blue", robotType: "K1" })).rejects.toEqual(
      coded("INIT_REFUSED", '"installed"'),
    );
  });
});

describe.each<ArenaOptions>([{}, { ...MUJOCO, noise: true }])("a seed on %j", (options) => {
  const play = (agent: Agent) => {
    const motion = new Motion(agent);
    return () => void (motion.walk({ forward: 0.3 }), agent.lookAround());
  };
  async function record(seed: number, name: string) {
    const arena = await startArena({ ...options, seed });
    const path = join(folder, `${arena.server}-${name}.msgs`);
    const first = await arena.join({ teamName: "Blue", radio: true, record: path }, play);
    const second = await arena.join({ teamName: "Blue", radio: true }, play);
    await arena.reset({ players: [first, second].map((agent, k) => ({ agent, at: [-3, 2 * k] })), playMode: "PlayOn" });
    await arena.step(50);
    expect(first.radio.teammates).toHaveLength(1);
    await arena.close();
    return path;
  }

  it("fixes a recording, which replays, whatever other arenas do meanwhile", async () => {
    const paths = await Promise.all([record(1, "a"), record(2, "b"), record(1, "c")]);
    const [a, b, c] = paths.map((path) => readFileSync(path, "utf8"));
    expect(c).toBe(a);
    expect(b).not.toBe(a);
    expect((await replay(paths[0]!, play, { radio: true })).differences).toEqual([]);
  });
});

describe.each<ArenaOptions>([{}, MUJOCO])("an episode on %j", (options) => {
  const play = (agent: Agent) => {
    const motion = new Motion(agent);
    return () => void (motion.walk({ forward: 0.3 }), agent.lookAround());
  };
  async function playAfter(cycles: number, record?: string) {
    const arena = await startArena({ ...options, noise: false });
    const agent = await arena.join({ teamName: "Blue", record }, play);
    await arena.reset({ players: [{ agent, at: [4, 1], heading: cycles }], ball: [6, 2], playMode: "PlayOn" });
    arena.delay(agent, 2);
    await arena.step(cycles);
    arena.delay(agent, cycles % 2 === 0 ? 0 : 9);
    await arena.step(6);
    await arena.reset({ players: [{ agent, at: [-3, 0], joints: { hj1: 20 } }], ball: [-9, 0], playMode: "PlayOn" });
    const { ball } = agent.world;
    const felt = agent.driver.runner.cycleAfter([]).data.accelerometer;
    await arena.step(40);
    const { head } = arena.truth.players[0]!;
    await arena.close();
    return { ball, felt, numbers: [...head.position.toArray(), head.heading].map((value) => value.toFixed(5)) };
  }

  it("does not depend on the one before, and replays", async () => {
    const path = join(folder, `episodes-${options.server}.msgs`);
    const [first, second] = [await playAfter(10), await playAfter(61, path)];
    expect(second).toEqual(first);
    expect((await replay(path, play)).differences).toEqual([]);
  });
});

it("replays a handler's own settings in the place where it gave them", async () => {
  const [arena, record] = [await startArena({}), join(folder, "settings.msgs")];
  const said = new Set<string>();
  const setup = (agent: Agent) => () => {
    const speech = `t${agent.world.game.timeLeftInHalf}`;
    said.add(speech);
    agent.say(speech);
    agent.world.configure({ halfSeconds: 77 });
  };
  await arena.join({ teamName: "Blue", record }, setup);
  await arena.step(4);
  await arena.close();
  expect(said.size).toBe(2);
  expect((await replay(record, setup)).differences).toEqual([]);
});

describe("after a reset", () => {
  it.each([0, 3])("nobody tells of a player that was seen %i cycles before it", async (cycles) => {
    const arena = await startArena({});
    const agents = [];
    for (const teamName of ["Blue", "Blue", "Red"]) agents.push(await arena.join({ teamName, radio: true }));
    const [watcher, listener, red] = agents as [Agent, Agent, Agent];
    const place = (agent: Agent, x: number, heading = 0) => ({ agent, at: [x, 0] as const, heading });
    await arena.reset({
      players: [place(watcher, -5), place(listener, -8, 180), { agent: red, at: [-5, -9] }],
      playMode: "PlayOn",
    });
    await arena.step(60);
    await arena.reset({ players: [place(red, -2)] });
    while (!watcher.world.players.some(({ teammate }) => !teammate)) await arena.step();
    await arena.step(cycles);
    await arena.reset({ players: [place(watcher, -5, 180), place(listener, -8, 180), place(red, 9)] });
    await arena.step(30);
    expect(listener.world.players.map(({ teammate }) => teammate)).toEqual([true]);
  });

  it("a skill that could not be interrupted gives the body up", async () => {
    const arena = await startArena({});
    const agent = await arena.join({ teamName: "Blue" });
    const motion = new Motion(agent);
    const skill = { isInterruptible: false, step: vi.fn(() => "running" as const) };
    motion.run(skill);
    await arena.reset({ players: [{ agent, at: [-3, 0] }] });
    motion.stand();
    expect(skill.step).toHaveBeenCalledOnce();
  });
});

describe("errors", () => {
  it("end only the member whose own run() threw", async () => {
    const arena = await startArena({});
    const [failing, other] = [await arena.join({ teamName: "Blue" }), await arena.join({ teamName: "Red" })];
    let cycles = 0;
    const failed = expect(failing.run(() => Promise.reject(new Error("handler")))).rejects.toThrow("handler");
    await Promise.all([failed, other.run(() => ++cycles === 5 && other.close())]);
    expect(cycles).toBe(5);
  });

  it("cost the other members no cycle", async () => {
    const arena = await startArena({});
    let isBroken = false;
    const fail = (who: string) => () => {
      if (isBroken) throw new Error(who);
    };
    const failing = await arena.join({ teamName: "Blue", plugins: [() => ({ onPercept: fail("plugin") })] });
    await arena.join({ teamName: "Blue" }, () => fail("handler"));
    const handler = vi.fn();
    await arena.join({ teamName: "Red" }, () => handler);
    isBroken = true;
    await expect(arena.step()).rejects.toThrow("handler");
    isBroken = false;
    await expect(arena.step()).rejects.toThrow("plugin");
    expect(handler).toHaveBeenCalledOnce();
    expect(failing.isClosed).toBe(true);
  });

  it("end a step, a run and a join on the signal, although a handler never returns", async () => {
    const abort = new AbortController();
    const arena = await startArena({ signal: abort.signal });
    const runner = await arena.join({ teamName: "Red" });
    await arena.join({ teamName: "Blue" }, () => () => new Promise(() => setImmediate(() => abort.abort())));
    const calls = [arena.step(), runner.run(() => {}), arena.join({ teamName: "Blue" })];
    await Promise.all(calls.map((call) => expect(call).rejects.toEqual(coded("ABORTED", ""))));
  });

  it("passes on a handler's and a plugin's, once", async () => {
    const arena = await startArena({});
    let isBroken = true;
    await arena.join({ teamName: "Blue" }, () => () => (isBroken ? Promise.reject(new Error("handler")) : undefined));
    await expect(arena.step()).rejects.toThrow("handler");
    isBroken = false;
    const onAnswer = () => Promise.reject(new Error("plugin"));
    const failing = await arena.join({ teamName: "Blue", plugins: [() => ({ onAnswer })] });
    await expect(arena.step(3)).rejects.toThrow("plugin");
    expect(failing.isClosed).toBe(true);
    await arena.step();
  });

  it("refuses a wait inside a handler, and a stranger", async () => {
    const [arena, other] = [await startArena({}), await startArena({})];
    const agent = await arena.join({ teamName: "Blue" }, () => () => arena.step());
    await expect(arena.step()).rejects.toEqual(coded("WAIT_IN_HANDLER", "arena.step()"));
    await expect(agent.step()).rejects.toEqual(coded("AGENT_BUSY", "arena.step()"));
    await expect(other.reset({ players: [{ agent }] })).rejects.toEqual(coded("INVALID_OPTIONS", "not in this arena"));
    expect(() => arena.push(agent, [1, 0])).toThrow('embedded engine of server "mujoco"');
  });

  it("ends an endless step on the signal", async () => {
    const arena = await startArena({ signal: AbortSignal.timeout(500) });
    const agent = await arena.join({ teamName: "Blue" });
    await expect(arena.step(1e9)).rejects.toEqual(coded("ABORTED", ""));
    expect(agent.isClosed).toBe(true);
  });

  it("starts no installed SimSpark without consent", async () => {
    await expect(Arena.start({ engine: "installed" })).rejects.toEqual(coded("SERVER_NOT_STARTED", "trustedNetwork"));
  });
});
