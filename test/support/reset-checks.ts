import { expect } from "vitest";
import { type Agent, toTeamFrame, turnBetween, Vector3D } from "../../src/index.js";

/** Resets, and checks by the percept and the world model that the cycle shows it all. Returns the cycles that it took. */
export async function expectReset(
  agent: Agent,
  at: [number, number],
  heading: number,
  ball: [number, number],
  playMode?: string,
) {
  const before = agent.world.time!;
  const { data, world } = await agent.reset({ at, heading, ball, playMode });
  const offBy = (estimate: Vector3D, [x, y]: number[]) => {
    const truth = toTeamFrame(Vector3D.cartesian(x!, y!, 0), agent.side);
    return Math.hypot(estimate.x - truth.x, estimate.y - truth.y);
  };
  expect(offBy(world.self!.torso.position, at)).toBeLessThan(0.04);
  expect(
    Math.abs(turnBetween(world.self!.torso.heading, agent.side === "left" ? heading : heading + 180)),
  ).toBeLessThan(2);
  expect(offBy(world.ball!.position, ball)).toBeLessThan(0.04);
  expect(Math.max(...Object.values(data.joints).map((angle) => Math.abs(angle!)))).toBeLessThan(3);
  if (playMode) expect(world.game.playMode).toBe(playMode);
  return Math.round((data.time! - before) / 0.02);
}

/** Throws the robot over, with joints far from 0. */
export async function topple(agent: Agent) {
  const sign = agent.robot.joints.get("llj4")!.maxAngle > 90 ? 1 : -1;
  agent.setJointTargets({ llj4: 100 * sign, rlj5: 20, hj1: 50, laj1: -60 });
  for (let cycle = 0; cycle < 100; cycle++) await agent.step();
  expect(agent.world.body.posture).not.toBe("upright");
}

/** After a reset the robot stands and the ball lies, for a second. */
export async function expectRest(agent: Agent) {
  const shown = () => [agent.player!.torso!.position, agent.monitor!.getSimulationState().getScene().ballLocation!];
  const before = shown();
  for (let cycle = 0; cycle < 50; cycle++) await agent.step();
  for (const [k, place] of shown().entries()) expect(place.distanceTo(before[k]!)).toBeLessThan(0.04);
}
