import { z } from "zod";
import { MUJOCO_BALL } from "../physics.js";
import { RADIANS_PER_DEGREE } from "../../../core/geometry/angles.js";
import { fromAngles, IDENTITY } from "../../../core/geometry/quaternion.js";
import { centreAt, type StartingScene } from "../../../core/soccer/starting-scene.js";
import { MUJOCO_PLAY_MODES } from "./referee.js";
import { FIRST_ANGLE, lowestPoint, posesOf, T1 } from "./t1.js";
import { type Body, MOTOR_VALUES, place, type PlayerName, type Robot } from "./world.js";

export type EngineScene = StartingScene<PlayerName>;

/** Degrees by which a joint may be past its stop: the stops are soft, so percepts can show that. */
const STOP_SLACK = 5;
const jointShape = T1.links.map(({ joint, minAngle, maxAngle }) => {
  const [least, most] = [Math.round(minAngle - STOP_SLACK), Math.round(maxAngle + STOP_SLACK)];
  return [joint, z.number().min(least).max(most).optional()] as const;
});

/** What only this engine can check of a scene. */
export const sceneSchema = z.object({
  players: z.array(z.object({ joints: z.strictObject(Object.fromEntries(jointShape)).optional() })),
  playMode: z.enum(MUJOCO_PLAY_MODES).optional(),
});

export function placeBall(ball: Body, { at, velocity }: NonNullable<EngineScene["ball"]>): void {
  place(ball, centreAt(at, MUJOCO_BALL.radius).toArray(), IDENTITY, velocity);
}

/** The motors hold the joints until they are told otherwise. */
export function placeRobot(robot: Robot, placement: EngineScene["players"][number]): void {
  const { at, heading = 0, pitch = 0, roll = 0, joints = {} } = placement;
  place(robot, centreAt(at, 0).toArray(), fromAngles(heading, pitch, roll));
  const { kp, kd } = T1.motor as { kp: number; kd: number };
  T1.links.forEach(({ joint }, k) => {
    const angle = (robot.qpos[FIRST_ANGLE + k] = (joints[joint] ?? 0) * RADIANS_PER_DEGREE);
    robot.motors.set([angle, 0, kp, kd, 0], k * MOTOR_VALUES);
  });
  if (at[2] === undefined) robot.qpos[2] = -lowestPoint(posesOf(robot.qpos));
}
