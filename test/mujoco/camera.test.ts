import { Agent, forwardKinematics, type ParsedData, Parser, type Vector3D } from "pitchsight";
import { RobocupMonitor } from "pitchsight/monitor";
import { buildScene, simulateVision, startMujocoServer } from "pitchsight/testing";
import { expect, onTestFinished, test } from "vitest";

const BALL = [-1, 1.5, 0.11] as const;
/** The sent pose, from which the view is simulated, is cut to 1 mm and about 0.1° on each axis. */
const TOLERANCE = { degrees: 0.3, metres: 0.015 };

/** Every seen point by its name, in the message's order. */
function pointsOf({ fixedObjects, ball, players, ownBody }: ParsedData): Map<string, Vector3D> {
  const parts = [...players, ...(ownBody ? [ownBody] : [])]
    .sort((a, b) => a.unum - b.unum)
    .flatMap(({ team, unum, bodyParts }) =>
      Object.entries(bodyParts).map(([part, at]) => [`${team} ${unum} ${part}`, at]),
    );
  return new Map([...fixedObjects, ...(ball ? [["B", ball]] : []), ...parts]);
}

test("the simulated camera and percept are the real ones, for both robots and sides", async () => {
  const server = await startMujocoServer({ mode: "sync" });
  const agents: Agent[] = [];
  onTestFinished(async () => {
    await server.close();
    await Promise.allSettled(agents.map((agent) => agent.close()));
  });
  for (const options of [
    { teamName: "Blue", unum: 1, robotType: "T1" },
    { teamName: "Red", unum: 2, robotType: "K1" },
  ] as const) {
    agents.push(await Agent.connect({ server: "mujoco", port: server.port, ...options }));
  }
  const monitor = await RobocupMonitor.getMonitorInstance({ server: "mujoco", port: server.monitorPort });
  monitor.trainer.moveBall(BALL);
  const step = () => Promise.all(agents.map((agent) => agent.step()));
  for (const agent of agents) agent.beam(-3, 0.5);
  for (let cycle = 0; cycle < 40; cycle++) await step();

  const parser = new Parser({ server: "mujoco" });
  const compared = new Set<string>();
  let lastCycles = await step();
  for (let cycle = 0; cycle < 150; cycle++) {
    for (const agent of agents) agent.setJointTargets({ hj1: 55 * Math.sin(cycle / 12), hj2: cycle / 3 - 2 });
    const cycles = await step();
    if (!cycles.every(({ data }) => data.hasVision && data.time === cycles[0]!.data.time)) continue;
    lastCycles = cycles;
    const players = agents.map(({ teamName, unum, robot }, k) => {
      const { joints, torsoPose } = cycles[k]!.data;
      return { team: teamName, unum, bodyParts: forwardKinematics(robot, joints, torsoPose) };
    });
    for (const [k, { robotType }] of agents.entries()) {
      const see = simulateVision({
        server: "mujoco",
        robotType,
        head: players[k]!.bodyParts.head,
        ball: BALL,
        players,
      });
      const [real, simulated] = [pointsOf(cycles[k]!.data), pointsOf(parser.parse(see))];
      const isOnEdge = ({ phi, theta }: Vector3D) => Math.max(Math.abs(phi), Math.abs(theta)) > 60 - TOLERANCE.degrees;
      const isClear = (name: string) =>
        !isOnEdge(real.get(name) ?? simulated.get(name)!) || (real.has(name) && simulated.has(name));
      const names = [...real.keys()].filter(isClear);
      expect([...simulated.keys()].filter(isClear)).toEqual(names);
      for (const name of names) {
        const [a, b] = [real.get(name)!, simulated.get(name)!];
        expect(Math.abs(a.r - b.r), name).toBeLessThan(TOLERANCE.metres);
        expect(Math.max(Math.abs(a.phi - b.phi), Math.abs(a.theta - b.theta)), name).toBeLessThan(TOLERANCE.degrees);
        compared.add(`${robotType}: ${name}`);
      }
    }
  }
  const wanted = [
    "T1: B",
    "T1: g_rup",
    "T1: Red 2 head",
    "T1: Blue 1 lfoot",
    "K1: g_lup",
    "K1: Blue 1 rfoot",
    "K1: Red 2 lfoot",
  ];
  expect([...compared]).toEqual(expect.arrayContaining(wanted));

  // Up to the See, only the numbers of a whole percept differ. A robot rests at the real height.
  const shapeOf = (message: string) => message.split("(See")[0]!.replace(/(?<= )-?\d+\.\d+/g, "#");
  for (const [k, { side, robotType }] of agents.entries()) {
    const { message, data } = lastCycles[k]!;
    const scene = buildScene({ server: "mujoco", self: { side, robotType, at: [0, 0] }, playMode: "BeforeKickOff" });
    expect(shapeOf(scene.message)).toBe(shapeOf(Buffer.from(message).toString()));
    expect(Math.abs(scene.data.torsoPosition!.z - data.torsoPosition!.z)).toBeLessThan(0.01);
  }
});
