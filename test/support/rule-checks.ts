// Checks of `world.game` against a running server's referee. The agents are on a sync-mode server.
import { Agent, type AgentOptions, type Phase } from "pitchsight";
import { expect, onTestFinished } from "vitest";

/** The first team is on the left. The agent under test is the last one, and has the monitor. */
export async function startMatch(
  server: { port: number; monitorPort: number },
  teams: string[],
  options: Partial<AgentOptions> = {},
) {
  const others: Agent[] = [];
  for (const [k, teamName] of teams.slice(0, -1).entries())
    others.push(await Agent.connect({ ...options, teamName, unum: k + 2, port: server.port }));
  const monitor = { port: server.monitorPort };
  const agent = await Agent.connect({ ...options, teamName: teams.at(-1)!, unum: 7, port: server.port, monitor });
  const all = [...others, agent];
  onTestFinished(async () => void (await Promise.all(all.map((each) => each.close()))));
  const { world } = agent;
  const { trainer } = agent.monitor;
  const flip = agent.side === "left" ? 1 : -1;

  async function until(isDone: () => boolean) {
    let cycles = 0;
    for (; !isDone(); cycles++) {
      if (cycles > 1000) throw new Error(`Nothing happened in 1000 cycles of ${world.game.playMode}`);
      await Promise.all(all.map((each) => each.step()));
    }
    return cycles;
  }
  const wait = (cycles: number) => until(() => cycles-- === 0);
  const reach = (phase: Phase) => until(() => world.game.phase === phase);
  /** These two take the team frame of the agent under test. */
  const put = (who: Agent, x: number, y: number, heading = 0) =>
    trainer.movePlayer(who, [flip * x, flip * y], heading + 90 - 90 * flip);
  const roll = (x: number, y: number, u = 0, v = 0) => trainer.moveBall([flip * x, flip * y], [flip * u, flip * v, 0]);
  const truePlace = () => agent.truePose!.torso.position;

  /** The referee leaves the agent `margin` metres outside the area, and moves it from each point inside. */
  async function expectKeepOut(points: [number, number][], margin: number) {
    for (const inside of points) {
      const area = world.game.keepOut!;
      expect(area.contains(inside), `${inside} in ${world.game.playMode}`).toBe(true);
      const outside = area.wayOut(inside, margin);
      for (const [x, y, isMoved] of [
        [outside.x, outside.y, false],
        [...inside, true],
      ] as const) {
        put(agent, x, y);
        await wait(10);
        const way = Math.hypot(truePlace().x - x, truePlace().y - y);
        expect(way > 0.15, `moved from ${x}, ${y} in ${world.game.playMode}`).toBe(isMoved);
      }
    }
  }

  /** The mode ends when `timeLeftInMode` says, to within two cycles. */
  async function expectEndOnTime() {
    const { playMode, timeLeftInMode } = world.game;
    const cycles = await until(() => world.game.playMode !== playMode);
    expect(Math.abs(cycles * 0.02 - timeLeftInMode!), playMode).toBeLessThan(0.041);
  }

  /** Beams elsewhere in each cycle around the end of a goal pause. Counts those obeyed after the last with `canBeam`. */
  async function beamsAfterLastAllowed() {
    await until(() => world.game.timeLeftInMode! < 0.15);
    let lastAllowed = NaN;
    for (let y = -5; y < 6; y++) {
      if (world.game.canBeam) lastAllowed = y;
      agent.beam(-8, y);
      await wait(1);
    }
    await wait(6);
    expect(world.game).toMatchObject({ phase: "kickOff", canBeam: false });
    return Math.round(truePlace().y) - lastAllowed;
  }

  // A robot that has had no command is not simulated.
  for (const each of all) each.setJointTarget("hj2", 0);
  await wait(10);
  return {
    agent,
    others,
    world,
    trainer,
    until,
    wait,
    reach,
    put,
    roll,
    expectKeepOut,
    expectEndOnTime,
    beamsAfterLastAllowed,
  };
}
