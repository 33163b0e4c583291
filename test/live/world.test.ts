import { Agent, type Cycle, type GoalEvent, toTeamFrame, Vector3D } from "pitchsight";
import { describe, expect, onTestFinished, test } from "vitest";
import { type RealServerOptions, startRealServer } from "./real-server.js";

/** One agent on each side, linked to the monitor and stepped together. */
async function startMatch(options: RealServerOptions) {
  const server = await startRealServer(options);
  onTestFinished(server.stop);
  const join = async (teamName: string, robotType: 1 | 4) => {
    const agent = await Agent.connect({
      teamName,
      robotType,
      port: server.agentPort,
      monitor: { port: server.monitorPort },
    });
    onTestFinished(() => agent.close());
    return agent;
  };
  const agents = [await join("Blue", 1), await join("Red", 4)] as const;
  const step = () => Promise.all(agents.map((agent) => agent.step()));
  async function stepUntil(isDone: (cycles: Cycle[]) => boolean, most = 2000) {
    for (let k = 0; k < most; k++) if (isDone(await step())) return;
    throw new Error(`Nothing happened in ${most} cycles`);
  }
  const wait = (cycles: number) => stepUntil(() => --cycles === 0);
  return { agents, trainer: agents[0].monitor.trainer, stepUntil, wait };
}

describe.each([{ sync: true }, { sync: false }])("the world model on the real server, %o", (mode) => {
  test("agrees with the linked Player on both sides, through beams, moves and a fall", async () => {
    const { agents, trainer, wait } = await startMatch(mode);
    function expectAgreement() {
      for (const agent of agents) {
        // The monitor itself can lag by 5 mm on each axis and by about 0.3°.
        expect(agent.world.self!.head.position.distanceTo(agent.truePose!.head.position)).toBeLessThan(0.02);
        expect(agent.world.self!.head.angleTo(agent.truePose!.head)).toBeLessThan(0.7);
      }
    }
    for (const agent of agents) {
      agent.beam(-4, 1, 10);
      agent.setJointTarget("hj2", -20);
    }
    await wait(100);
    expectAgreement();

    trainer.setPlayMode("PlayOn");
    trainer.movePlayer(agents[0], [5, -6, 0.43], 120);
    trainer.movePlayer(agents[1], [1, 2, 0.39], -70);
    trainer.moveBall([2, -1, 0.042]);
    await wait(60);
    expectAgreement();
    for (const agent of agents) agent.lookAt(toTeamFrame(Vector3D.cartesian(2, -1, 0.04), agent.side));
    await wait(40);
    for (const [k, { world, side }] of agents.entries()) {
      expect(world.ball!.position.distanceTo(toTeamFrame(Vector3D.cartesian(2, -1, 0.04), side))).toBeLessThan(0.02);
      expect(Math.abs(world.self!.head.toLocal(world.ball!.position).phi)).toBeLessThan(1);
      expect(Math.abs(world.self!.head.toLocal(world.ball!.position).theta)).toBeLessThan(1);
      const other = toTeamFrame(agents[1 - k]!.player!.head!.position, side);
      expect(world.players.map(({ teammate }) => teammate)).toEqual([false]);
      expect(world.players[0]!.position.distanceTo(other)).toBeLessThan(0.08);
    }

    for (const agent of agents) for (const ankle of ["llj5", "rlj5"] as const) agent.setJointTarget(ankle, -30);
    await wait(150);
    expect(agents.map(({ world }) => world.body.posture)).toEqual(["fallenBack", "fallenBack"]);
    expectAgreement();
  });

  test("follows a goal for each side, and half time", async () => {
    const { agents, trainer, stepUntil, wait } = await startMatch({
      ...mode,
      soccer: { RuleHalfTime: 12, RuleGoalPauseTime: 1 },
    });
    const goals = agents.map(({ world }) => {
      const heard: GoalEvent["team"][] = [];
      world.onGoal(({ team }) => heard.push(team));
      return heard;
    });
    const [left, right] = [agents[0].world, agents[1].world];
    for (const x of [1, -1]) {
      trainer.setPlayMode("PlayOn");
      await wait(5);
      trainer.moveBall([14 * x, 0, 0.042], [4 * x, 0, 0]);
      await stepUntil(() => left.game.phase === "goal" && right.game.phase === "goal");
      expect([left.game.owner, right.game.owner]).toEqual(x > 0 ? ["ours", "theirs"] : ["theirs", "ours"]);
      await stepUntil(() => left.game.phase === "kickOff");
    }
    expect(goals).toEqual([
      ["ours", "theirs"],
      ["theirs", "ours"],
    ]);
    expect(right.game).toMatchObject({ ourScore: 1, theirScore: 1, half: 1 });

    await stepUntil(() => left.game.phase === "beforeKickOff");
    for (const agent of agents) agent.beam(-3, 2, 0);
    await wait(60);
    trainer.kickOff("right");
    await stepUntil(() => right.game.phase === "kickOff");
    expect(right.game).toMatchObject({ half: 2, owner: "ours", side: "right", ourScore: 1 });
    for (const agent of agents) {
      expect(agent.world.self!.torso.position.x).toBeCloseTo(-3, 0);
      expect(agent.world.self!.head.position.distanceTo(agent.truePose!.head.position)).toBeLessThan(0.02);
    }
    expect(goals.flat()).toHaveLength(4);
  });
});

describe("beams on the real server", () => {
  test.each([0, 3, 4] as const)(
    "give a type %d robot an honest pose at once, also with one line in view",
    async (robotType) => {
      const server = await startRealServer({ sync: true, uncapped: true });
      onTestFinished(server.stop);
      const agent = await Agent.connect({
        teamName: "Blue",
        robotType,
        port: server.agentPort,
        monitor: { port: server.monitorPort },
      });
      onTestFinished(() => agent.close());
      for (let cycle = 0; cycle < 10; cycle++) await agent.step();
      for (const [x, y, heading] of [
        [-5, 7, 90],
        [-14, -9, -135],
        [-8, 9.5, 90],
      ] as const) {
        agent.beam(x, y, heading);
        await agent.step();
        for (let cycle = 0; cycle < 250; cycle++) {
          const { self } = (await agent.step()).world;
          expect(Math.hypot(self!.torso.position.x - x, self!.torso.position.y - y)).toBeLessThan(0.12);
          expect(self!.positionSigma.r).toBeLessThan(0.08);
        }
        const { head, positionSigma } = agent.world.self!;
        // The monitor itself can lag by 5 mm on each axis and by about 0.3°.
        expect(head.position.distanceTo(agent.truePose!.head.position)).toBeLessThan(0.01 + 3 * positionSigma.r);
        expect(head.angleTo(agent.truePose!.head)).toBeLessThan(0.7);
      }
    },
  );
});
