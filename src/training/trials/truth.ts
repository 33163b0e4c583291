import type { Agent } from "../../agent/connect/agent.js";
import type { Arena } from "../../arena/arena.js";
import { PitchsightError } from "../../core/errors/pitchsight-error.js";
import type { Pose } from "../../core/geometry/pose.js";
import { Vector3D } from "../../core/geometry/vector.js";
import { CYCLE_SECONDS } from "../../core/soccer/physics.js";

/** A torso below this share of the standing height is not on its feet. */
const LEAST_HEIGHT_SHARE = 0.7;

/** The torso as it truly is. */
export function trueTorso(agent: Agent): Pose<"team", "torso"> {
  return agent.truePose?.torso ?? lostRobot();
}

/** The point on the ground below the ball, for an agent that plays on the left. */
export function trueBall(arena: Arena): Vector3D<"team"> {
  const { x, y } = arena.truth.ball.position;
  return Vector3D.cartesian(x, y, 0);
}

/** Whether the robot is truly on its feet. */
export function isTrulyUp(agent: Agent): boolean {
  return trueTorso(agent).position.z > LEAST_HEIGHT_SHARE * agent.robot.standingHeight;
}

/** Calls `act` in every cycle until it returns true. Resolves with the seconds that took, or Infinity after `limit`. */
export async function repeat(agent: Agent, limit: number, act: () => boolean | void): Promise<number> {
  for (let cycle = 0; cycle < Math.round(limit / CYCLE_SECONDS); cycle++) {
    if (act()) return cycle * CYCLE_SECONDS;
    await agent.step();
  }
  return Infinity;
}

function lostRobot(): never {
  throw new PitchsightError("MONITOR_CLOSED", "The arena's truth does not show the robot.");
}
