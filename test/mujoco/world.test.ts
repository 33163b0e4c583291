import { Agent, type AgentOptions, type Triple, Vector3D } from "pitchsight";
import { RobocupMonitor } from "pitchsight/monitor";
import { startMujocoServer } from "pitchsight/testing";
import { describe, expect, it, onTestFinished } from "vitest";

/** A left robot that stands at (x, y) and faces +x, so its team frame is the global one. */
async function start(at: [number, number], options: Partial<AgentOptions> = {}, args: string[] = []) {
  const server = await startMujocoServer({ mode: "sync", args });
  const monitor = await RobocupMonitor.getMonitorInstance({ server: "mujoco", port: server.monitorPort });
  const agent = await Agent.connect({ server: "mujoco", teamName: "Blue", port: server.port, ...options });
  onTestFinished(async () => {
    await Promise.allSettled([agent.close(), monitor.close()]);
    await server.close();
  });
  const { world } = agent;
  const pass = async (cycles: number) => {
    while (cycles-- > 0) await agent.step();
  };
  /** Trainer commands take a few cycles to arrive. */
  const until = async (isDone: () => boolean | undefined) => {
    for (let cycles = 0; !isDone(); cycles++, await agent.step()) expect(cycles).toBeLessThan(500);
  };
  await pass(2);
  agent.beam(-1, 0, 0);
  await pass(5);
  monitor.trainer.movePlayer({ side: "left", unum: agent.unum, robotType: options.robotType ?? "T1" }, at, 0);
  monitor.trainer.dropBall();
  await until(() => world.game.phase === "playOn");
  await pass(40);
  return { world, trainer: monitor.trainer, pass, until };
}

describe("the world model on the MuJoCo server", () => {
  it("foresees a rolling ball, a bouncing one and a rebound from the net", async () => {
    const { world, trainer, pass, until } = await start([12, 0]);
    const shots: [from: Triple, velocity: Triple, metres: number][] = [
      [[15, -2, 0.11], [4, 2, 0], 0.05],
      [[17, 3, 0.11], [3, -1, 4], 0.2],
      [[24, 0, 0.11], [6, 0, 0], 0.3],
    ];
    for (const [from, velocity, metres] of shots) {
      trainer.moveBall(from, velocity);
      await until(() => world.ball && world.ball.position.distanceTo(Vector3D.from(from)) < 0.6);
      await pass(24);
      const foreseen = world.ball!.predict(1);
      await pass(50);
      expect(world.ball!.age).toBeLessThan(0.05);
      expect(world.ball!.position.distanceTo(foreseen), `from ${from.join(" ")}`).toBeLessThan(metres);
    }
    expect(world.game.ourScore).toBe(1);
  });

  it("knows where the referee puts a ball that it cannot see", async () => {
    const { world, trainer, pass, until } = await start([-10, 0], { robotType: "K1" });
    trainer.moveBall([-28, 9]);
    await until(() => world.game.phase === "goalKick");
    await pass(10);
    const believed = world.ball!;
    expect(believed.source).toBe("referee");
    trainer.movePlayer({ side: "left", unum: 1 }, [-10, 0], 180);
    await until(() => world.ball?.source === "vision");
    expect(world.ball!.position.distanceTo(believed.position)).toBeLessThan(0.01);
  });

  it("keeps its pose on the other pitch", async () => {
    const { world } = await start([-5, 3], {}, ["--field", "fifa"]);
    const { torso, posture, footContact } = world.self!;
    expect(Math.hypot(torso.position.x + 5, torso.position.y - 3)).toBeLessThan(0.1);
    expect([posture, footContact]).toEqual(["upright", { left: true, right: true }]);
    expect(world.ball!.position.distanceTo(Vector3D.cartesian(0, 0, 0.11))).toBeLessThan(0.02);
  });
});
