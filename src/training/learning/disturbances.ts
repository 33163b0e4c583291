import { z } from "zod";
import { clamp } from "../../core/geometry/angles.js";
import { Vector3D } from "../../core/geometry/vector.js";
import { CYCLE_SECONDS } from "../../core/soccer/physics.js";
import type { JointAngles, RobotModel } from "../../core/soccer/robot.js";
import { within } from "../random.js";
import type { TrainingSession } from "../session.js";

/**
 * What makes training as rough as a match. Each is off by default.
 *
 * @category Learning
 */
export interface Disturbances {
  /** On the embedded engine: pushes the torso from any side with up to this many N·s, every 3 s on average. */
  pushes?: number;
  /** The share of answers, up to 0.5, that miss their cycle and reach the server with the next. */
  lateAnswers?: number;
  /** Each joint starts up to this many degrees from where the task puts it. */
  randomStarts?: number;
}

export const disturbancesShape = {
  pushes: z.number().min(0).max(1000).default(0),
  lateAnswers: z.number().min(0).max(0.5).default(0),
  randomStarts: z.number().min(0).max(180).default(0),
};

const SECONDS_BETWEEN_PUSHES = 3;

/** One episode's disturbances. Call the result before each step. */
export function disturber(
  { agent, arena }: TrainingSession,
  { pushes, lateAnswers }: Required<Disturbances>,
  random: () => number,
): () => void {
  let isLate = false;
  return () => {
    // The answer after a late one carries both, so it is never late itself.
    isLate = !isLate && random() < lateAnswers / (1 - lateAnswers);
    if (isLate) arena.delay(agent, 1);
    if (pushes > 0 && random() < CYCLE_SECONDS / SECONDS_BETWEEN_PUSHES) {
      arena.push(agent, Vector3D.spherical(pushes * random(), within(random, 180), 0));
    }
  };
}

/** Every joint up to `degrees` from its angle, within its stops. */
export function scattered(robot: RobotModel, joints: JointAngles, degrees: number, random: () => number): JointAngles {
  if (degrees === 0) return joints;
  const angles = robot.links.map(
    ({ joint, minAngle, maxAngle }) =>
      [joint, clamp((joints[joint] ?? 0) + within(random, degrees), minAngle, maxAngle)] as const,
  );
  return { ...joints, ...Object.fromEntries(angles) };
}
