import { expect, it, onTestFinished } from "vitest";
import { Arena, type ArenaOptions } from "../../src/arena/index.js";
import { Motion } from "../../src/motion/index.js";
import { coded } from "../support/thrown.js";

export async function startArena(options: ArenaOptions) {
  const arena = await Arena.start(options);
  onTestFinished(() => arena.close());
  return arena;
}

/** What holds on every engine. */
export function itIsAnArena(options: ArenaOptions) {
  it("keeps members in one cycle, and runs each handler once in it", async () => {
    const arena = await startArena(options);
    const seen: number[][] = [[], []];
    const join = (teamName: string, k: number) =>
      arena.join({ teamName }, () => async ({ data, skipped }) => {
        await null;
        expect(skipped).toEqual([]);
        expect(Math.abs(arena.truth.time - data.time!)).toBeLessThan(0.011);
        seen[k]!.push(data.time!);
      });
    const [blue, red] = await Promise.all([join("Blue", 0), join("Red", 1)]);
    const idle = await arena.join({ teamName: "Blue" });
    expect([blue, red, idle].map(({ side, unum }) => `${side} ${unum}`)).toEqual(["left 1", "right 1", "left 2"]);
    expect(arena.truth.players).toHaveLength(3);
    for (const times of seen) times.length = 0;
    idle.setJointTarget("hj1", 30);
    await arena.step(20);
    expect(seen[0]).toHaveLength(20);
    expect(seen[1]).toEqual(seen[0]);
    expect(idle.world.time).toBe(seen[0]!.at(-1));
    expect(idle.world.body.jointAngles.hj1).toBeCloseTo(30, -1);

    await red.close();
    await arena.step(5);
    expect(arena.truth.players.map(({ team }) => team)).toEqual(["Blue", "Blue"]);
    expect(seen[1]).toHaveLength(20);
  });

  it("sets a scene up, in the global frame for both teams", async () => {
    const arena = await startArena(options);
    const [blue, red] = [await arena.join({ teamName: "Blue" }), await arena.join({ teamName: "Red" })];
    const players = [
      { agent: blue, at: [3, 1] as const, heading: 20, joints: { hj1: 40 } },
      { agent: red, at: [-4, 2] as const, heading: 180 },
    ];
    await arena.reset({ players, ball: { at: [5, -2], velocity: [2, 0] }, playMode: "PlayOn" });
    const { truth } = arena;
    expect(truth.playMode).toBe("PlayOn");
    for (const { agent, at, heading } of players) {
      const { torso } = truth.players.find(({ side }) => side === agent.side)!;
      expect(Math.hypot(torso.position.x - at[0], torso.position.y - at[1])).toBeLessThan(0.04);
      expect(Math.cos(((torso.heading - heading) * Math.PI) / 180)).toBeGreaterThan(0.998);
    }
    expect(red.truePose!.torso.position.x).toBeCloseTo(4, 1);
    expect(Math.abs(blue.world.body.jointAngles.hj1! - 40)).toBeLessThan(3.1);
    expect(truth.ball.position.x).toBeGreaterThanOrEqual(5);
    expect(truth.ball.position.x).toBeLessThan(5.4);
    expect(truth.ball.velocity.x).toBeGreaterThan(1.2);
  });

  it("lets members step and reset by themselves, together", async () => {
    const arena = await startArena(options);
    const agents = [await arena.join({ teamName: "Blue", monitor: true }), await arena.join({ teamName: "Red" })];
    const cycles = await Promise.all(agents.map((agent, k) => agent.reset({ at: [4 * k - 2, 3], playMode: "PlayOn" })));
    expect(cycles[0]!.data.time).toBe(cycles[1]!.data.time);
    for (let k = 1; k <= 10; k++) {
      const times = (await Promise.all(agents.map((agent) => agent.step()))).map(({ data }) => data.time);
      expect(times[0]).toBe(times[1]);
      expect(Math.abs(times[0]! - cycles[0]!.data.time! - 0.02 * k)).toBeLessThan(0.011);
    }
    await agents[0]!.run(() => (agents[0]!.player?.torso?.position.y ?? 0) > 2.9 && agents[0]!.close());
  });

  it("holds a late member's answer back, and hands it what it missed", async () => {
    const arena = await startArena(options);
    const skipped: number[] = [];
    const agent = await arena.join({ teamName: "Blue" }, () => (cycle) => void skipped.push(cycle.skipped.length));
    await arena.reset({ players: [{ agent, at: [-3, 0] }] });
    agent.setJointTarget("hj1", 60);
    arena.delay(agent, 5);
    await arena.step(6);
    expect(Math.abs(agent.world.body.jointAngles.hj1!)).toBeLessThan(1);
    await arena.step(2);
    expect(agent.world.body.jointAngles.hj1).toBeGreaterThan(1);
    expect(skipped).toEqual([4, 0, 0, 0]);
  });

  it("refuses a number that is taken, and plays on", async () => {
    const arena = await startArena(options);
    await arena.join({ teamName: "Blue", unum: 4 });
    await expect(arena.join({ teamName: "Blue", unum: 4 })).rejects.toEqual(coded("INIT_REFUSED", "taken"));
    await arena.step(3);
    expect(arena.truth.players).toHaveLength(1);
  });
}

/** What holds where robots walk and a referee judges. */
export function itHasPhysicsAndReferee(options: ArenaOptions) {
  it.each(["BeforeKickOff", "PlayOn"])("gives the truth of this very cycle in %s", async (mode) => {
    const arena = await startArena(options);
    const agent = await arena.join({ teamName: "Blue" });
    await arena.reset({ players: [{ agent, at: [-6, 0] }], ...(mode === "PlayOn" && { playMode: mode }) });
    const motion = new Motion(agent);
    for (let cycle = 0; cycle < 120; cycle++) {
      motion.walk({ forward: 0.5 });
      // The head turns by 4° in a cycle, which the percept tells to a hundredth.
      agent.setJointTarget("hj1", 50 * Math.sin(cycle / 10));
      await arena.step();
      const { head, torso } = arena.truth.players[0]!;
      const neck = torso.inverse().compose(head).heading;
      expect(Math.abs(neck - agent.world.body.jointAngles.hj1!)).toBeLessThan(0.6);
    }
    expect(arena.truth.playMode).toBe(mode);
    expect(arena.truth.players[0]!.torso.position.x).toBeGreaterThan(-5.6);
  });

  it("lets a goal count that the episode before would have barred", async () => {
    const arena = await startArena(options);
    const [agent] = [await arena.join({ teamName: "Blue", unum: 2 }), await arena.join({ teamName: "Blue", unum: 3 })];
    const motion = new Motion(agent!);
    await arena.reset({ players: [{ agent: agent!, at: [-0.5, 0.06] }], playMode: "KickOff_Left" });
    for (let cycle = 0; arena.truth.playMode !== "PlayOn"; cycle++) {
      expect(cycle).toBeLessThan(400);
      motion.walk({ forward: 0.3 });
      await arena.step();
    }
    const goalLine = agent!.field.dimensions.length / 2;
    const ball = { at: [goalLine - 1.5, 0] as const, velocity: [5, 0] as const };
    await arena.reset({ players: [{ agent: agent!, at: [-3, 0] }], ball, playMode: "PlayOn" });
    await arena.step(50);
    expect(arena.truth).toMatchObject({ playMode: "Goal_Left", score: { left: 1, right: 0 } });
  });

  it("ends the game after halfSeconds", async () => {
    const arena = await startArena({ ...options, halfSeconds: 2 });
    const agent = await arena.join({ teamName: "Blue" });
    await arena.reset({ players: [{ agent, at: [-3, 0] }], playMode: "KickOff_Left" });
    await arena.step(75);
    expect(arena.truth.playMode).toBe("KickOff_Left");
    await arena.step(30);
    expect(arena.truth.playMode).toBe("GameOver");
  });
}
