import { turnBetween } from "pitchsight";
import { LegKinematics, Motion } from "pitchsight/motion";
import { expect } from "vitest";

/** Calls `act` in every cycle until it returns "done" or the time is up. The robot must not fall. */
async function play(agent, seconds, act) {
  let status;
  for (let cycle = 0; cycle < seconds * 50 && status !== "done"; cycle++) {
    status = act();
    await agent.step();
    expect(agent.world.body.posture).toBe("upright");
  }
  return status;
}

async function standAt(agent, at) {
  await agent.reset({ at, heading: 0, ball: [0, 8], playMode: "PlayOn" });
  const motion = new Motion(agent);
  expect(await play(agent, 2, () => motion.stand())).toBe("done");
  return motion;
}

/** Walks flat out each way, and holds the speeds by the monitor against `least`. */
export async function expectSpeeds(agent, least) {
  const motion = await standAt(agent, [-5, 0]);
  async function timed(command, seconds) {
    await play(agent, 2, () => motion.walk(command));
    const start = agent.player.torso;
    await play(agent, seconds, () => motion.walk(command));
    const { position, heading } = agent.player.torso;
    const { x, y } = start.toLocal(position).times(1 / seconds);
    return { x, y, turn: turnBetween(start.heading, heading) / seconds };
  }
  expect((await timed({ forward: 9 }, 2)).x).toBeGreaterThan(least.forward);
  expect(-(await timed({ forward: -9 }, 2)).x).toBeGreaterThan(least.backward);
  expect((await timed({ left: 9 }, 2)).y).toBeGreaterThan(least.sideways);
  expect(-(await timed({ turn: -999 }, 1)).turn).toBeGreaterThan(least.turn);
  expect(await play(agent, 3, () => motion.stand())).toBe("done");
}

/** Walks to a point behind it, and is moved away by the referee in mid-stride. */
export async function expectArrival(agent) {
  const motion = await standAt(agent, [-2, 0]);
  const walk = () => motion.walkTo([-4, 1], -60, { tolerance: 0.02, headingTolerance: 3 });
  await play(agent, 1, walk);
  agent.monitor.trainer.movePlayer(agent, [-3, -1, agent.robot.standingHeight], 20);
  expect(await play(agent, 20, walk)).toBe("done");

  const { ankleOnFoot } = new LegKinematics(agent.robot, "left");
  const { lfoot, rfoot } = agent.world.body.parts;
  const { torso } = agent.player;
  const { x, y } = torso.toParent(lfoot.toParent(ankleOnFoot).plus(rfoot.toParent(ankleOnFoot)).times(0.5));
  expect(Math.hypot(x + 4, y - 1)).toBeLessThan(0.035);
  expect(Math.abs(turnBetween(torso.heading, -60))).toBeLessThan(4);
}
