import { Parser } from "pitchsight";
import { describe, expect, test } from "vitest";
import { MessageInterpreter } from "../../src/monitor/message-interpreter.js";
import type { MujocoEngine } from "../../src/servers/mujoco/engine/engine.js";
import { readInit } from "../../src/servers/mujoco/engine/roster.js";
import { holding, join, run, startEngine } from "./support.js";
import { Vector3D } from "../../src/core/geometry/vector.js";

const refusal = (code: string, words: string): unknown =>
  expect.objectContaining({ code, message: expect.stringContaining(words) });
const parse = (percept: string) => new Parser({ server: "mujoco" }).parse(percept);

/** Five standing players in a row, who face the pitch. */
async function startTeam(options = {}) {
  const engine = await startEngine(options);
  const players = [1, 2, 3, 4, 5].map((unum) => join(engine, "Blue", unum));
  const scene = {
    players: players.map((player, k) => ({ player, at: [-10, 2 * k] as const })),
    ball: { at: [0, 0] as const },
  };
  engine.reset(scene);
  return { engine, players, scene };
}

/** The percepts of some cycles in which everybody talks and nods. */
function play(engine: MujocoEngine, cycles = 10, between = () => {}): string[] {
  return Array.from({ length: cycles }).flatMap((_, cycle) => {
    const { players } = engine.truth;
    for (const player of players) engine.answer(player, `${holding({ hj2: cycle })}(SPK say 100 aGk=)`);
    engine.step();
    between();
    return players.map((player) => engine.percept(player));
  });
}

describe("joining", () => {
  test("admits and refuses as the server does", async () => {
    const engine = await startEngine();
    const first = engine.join(readInit("(init T1 Blue -103)(scene x)")!);
    expect(first).toEqual({ team: "Blue", side: "left", unum: 3, robotType: "T1" });
    expect(readInit("(scene rsg/agent/nao/nao.rsg)")).toBeUndefined();
    expect(() => engine.join({ robotType: "K1", teamName: "Green", unum: 1 })).toThrow(
      refusal("INIT_REFUSED", 'engine "installed"'),
    );
    expect(() => join(engine, "Blue", 3)).toThrow(refusal("INIT_REFUSED", "taken"));
    expect(() => join(engine, "a)b", 3)).toThrow(refusal("INIT_REFUSED", "no team name"));
    for (let unum = 0; unum < 7; unum++) expect(join(engine, "Red", unum || 100).side).toBe("right");
    expect(() => join(engine, "Red", 8)).toThrow(refusal("INIT_REFUSED", "7 players"));
    engine.leave(first);
    expect(() => join(engine, "Green", 1)).toThrow(refusal("INIT_REFUSED", "Blue and Red"));
  });

  test("leaves the others' motion as it is", async () => {
    const { engine, players } = await startTeam();
    engine.push(players[4]!, Vector3D.cartesian(20, 0, 0));
    const saved = engine.save();
    run(engine, 20);
    const undisturbed = engine.truth.players[4]!.torso.position;
    engine.restore(saved);
    run(engine, 5);
    engine.leave(players[0]!);
    run(engine, 5);
    join(engine, "Red", 1);
    run(engine, 10);
    expect(undisturbed.x).toBeGreaterThan(-9.9);
    expect(engine.truth.players[3]!.torso.position.distanceTo(undisturbed)).toBeLessThan(1e-6);
    expect(() => engine.restore(saved)).toThrow(refusal("INVALID_SCENE", "Red 1"));
  });
});

describe("commands", () => {
  test("show in the second percept", async () => {
    const { engine, players } = await startTeam();
    engine.answer(players[0]!, "(he1 45 0 150 1 0)(SPK say 100 aGk=)");
    engine.step();
    expect(parse(engine.percept(players[0]!)).joints.hj1).toBeCloseTo(0, 1);
    engine.step();
    expect(parse(engine.percept(players[0]!)).joints.hj1).toBeGreaterThan(1);
    expect(engine.percept(players[0]!)).toContain("(MIC hear )");
    expect(engine.percept(players[1]!)).toMatch(/\(MIC hear \(-(89|90) aGk=\)\)/);
    engine.step();
    expect(engine.percept(players[1]!)).not.toContain("MIC");
  });

  test("that would spoil the server's match are skipped", async () => {
    const { engine, players } = await startTeam();
    const saved = engine.save();
    const clean = play(engine);
    engine.restore(saved);
    engine.answer(players[0]!, "(he1 nan 0 1 1 0)(xyz 1 2 3 4 5)(beam 1e12 0 0)(beam a b c)(SPK say 100 ?)(he2 1");
    engine.train("(ball (pos nan 0 0))(agent (unum 1)(team Left)(move3d 0 0 1 0 0 0 0))(killsim)");
    expect(play(engine)).toEqual(clean);
  });

  test("of speech get lost beyond the three loudest, at the server's rate", async () => {
    const { engine, players } = await startTeam();
    const arrivals = [0, 0, 0, 0, 0];
    for (let cycle = 0; cycle <= 200; cycle++) {
      players.forEach((player, k) => engine.answer(player, `(SPK say 100 ${btoa(String(k))})`));
      engine.step();
      players.forEach((_, k) => (arrivals[k]! += Number(engine.percept(players[0]!).includes(btoa(String(k))))));
    }
    // The third loudest is 4 m away: ln(1 + (e - 1) · 4/6) = 0.76, and 0.62 from 8 m.
    expect(arrivals.slice(0, 3)).toEqual([0, 200, 200]);
    expect(Math.abs(arrivals[3]! / 200 - 0.76)).toBeLessThan(0.1);
    expect(Math.abs(arrivals[4]! / 200 - 0.62)).toBeLessThan(0.1);
  });
});

describe("repeatability", () => {
  test("one seed gives the same bytes, whatever another engine does meanwhile", async () => {
    const [a, b, c] = await Promise.all([7, 7, 8].map((seed) => startTeam({ seed, noise: true })));
    const alone = play(a!.engine);
    const other = play(c!.engine);
    let unum = 0;
    function grow(): void {
      if (unum < 7) join(c!.engine, "Red", ++unum);
      c!.engine.step();
    }
    expect(play(b!.engine, 10, grow)).toEqual(alone);
    expect(other).not.toEqual(alone);
    expect(alone.join()).toContain("(L (pol");
  });

  test("a restored game goes on as it did", async () => {
    const { engine, players } = await startTeam({ noise: true });
    play(engine, 3);
    engine.push(players[0]!, Vector3D.cartesian(0, 10, 0));
    engine.train("(kickOff)");
    const [saved, percept] = [engine.save(), engine.percept(players[0]!)];
    const first = play(engine);
    for (let again = 0; again < 2; again++) {
      engine.restore(saved);
      expect([engine.percept(players[0]!), play(engine)]).toEqual([percept, first]);
    }
  });

  test("an episode does not depend on the one before", async () => {
    const [calm, wild] = [await startTeam({ noise: true }), await startTeam({ noise: true })];
    wild.engine.train("(kickOff Left)");
    wild.engine.push(wild.players[0]!, Vector3D.cartesian(200, 0, 0));
    play(wild.engine, 41);
    wild.engine.train("(kickOff Right)");
    const [a, b] = [calm, wild].map(({ engine, scene }) => {
      engine.reset({ ...scene, ball: { at: [27, 0], velocity: [6, 0, 0] }, playMode: "PlayOn" });
      return play(engine).map((percept) => percept.replace(/^.*?\(pm/, ""));
    });
    expect(b).toEqual(a);
    expect(wild.engine.truth.playMode).toBe("Goal_Left");
  });
});

describe("reset", () => {
  test("shows its scene at once, to players and monitors", async () => {
    const engine = await startEngine();
    const player = join(engine, "Blue", 1);
    const joints = { hj1: 30, llj1: -20, llj4: 40, llj5: -20, rlj1: -20, rlj4: 40, rlj5: -20 };
    engine.reset({
      players: [{ player, at: [3, 4], heading: -30, joints }],
      ball: { at: [6, 4] },
      playMode: "corner_kick_left",
    });
    const data = parse(engine.percept(player));
    expect(data).toMatchObject({ joints, gameState: { playMode: "corner_kick_left" } });
    expect(data.ball!.phi).toBeCloseTo(0.6, 0);
    const { torso, head, bodyParts } = engine.truth.players[0]!;
    expect([torso.heading, bodyParts.lfoot.z]).toEqual([expect.closeTo(-30), expect.closeTo(0.03, 6)]);
    const scene = new MessageInterpreter().interpret(engine.createFeed().nextFrame()!).getScene();
    expect(scene.getPlayers()[0]).toMatchObject({ teamName: "Blue", side: "left", unum: 1, robotType: "T1" });
    expect(scene.getPlayers()[0]!.head!.position.distanceTo(head.position)).toBeLessThan(0.001);
    expect(scene.ballLocation!.toArray()).toEqual([6, 4, 0.11]);
  });

  test("lays a robot on the ground", async () => {
    const { engine, players } = await startTeam();
    engine.reset({ players: [{ player: players[0]!, at: [0, 5], pitch: 90 }] });
    const { z } = engine.truth.players[0]!.torso.position;
    run(engine, 25);
    expect(Math.abs(engine.truth.players[0]!.torso.position.z - z)).toBeLessThan(0.06);
  });

  test("names what is wrong with a scene", async () => {
    const { engine, players } = await startTeam();
    const placing = (joints: Record<string, number>) => () =>
      engine.reset({ players: [{ player: players[0]!, at: [0, 0], joints }] });
    expect(placing({ knee: 1 })).toThrow(refusal("INVALID_SCENE", "knee"));
    expect(placing({ llj4: -90 })).toThrow(refusal("INVALID_SCENE", "llj4"));
    expect(() => engine.reset({ playMode: "pass_left" })).toThrow(refusal("INVALID_SCENE", "playMode"));
  });
});

test("a push gives its impulse to the whole robot", async () => {
  const { engine, players } = await startTeam();
  engine.reset({ players: [{ player: players[0]!, at: [0, 0, 20] }] });
  engine.push(players[0]!, Vector3D.cartesian(0, 0, 31.6 * 9.81));
  run(engine, 51);
  // 9.81 m/s upward: it tops out after a second, less a little for the air.
  expect(engine.truth.players[0]!.torso.position.z).toBeCloseTo(24.8, 0);
});

test("physics that diverges throws, and a reset recovers", async () => {
  const { engine, players, scene } = await startTeam();
  engine.push(players[0]!, Vector3D.cartesian(1e4, 1e4, 1e4));
  expect(() => run(engine, 50)).toThrow(refusal("PHYSICS_DIVERGED", "diverged"));
  engine.reset(scene);
  run(engine, 10);
  expect(engine.truth.players[0]!.torso.position.z).toBeCloseTo(0.666, 2);
  engine.dispose();
  expect(() => engine.step()).toThrow(refusal("INVALID_COMMAND", "disposed"));
});
