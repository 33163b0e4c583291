import { z } from "zod";
import { MUJOCO_BALL } from "../physics.js";
import { RADIANS_PER_DEGREE } from "../../../core/geometry/angles.js";
import { fromAxisAngle, IDENTITY, multiply } from "../../../core/geometry/quaternion.js";
import type { PointInput, Triple, Vector3D } from "../../../core/geometry/vector.js";
import type { PlayMode } from "../../../core/soccer/play-mode.js";
import type { JointAngles } from "../../../core/soccer/robot.js";
import { sideSchema } from "../../../core/soccer/side.js";
import { asPlace, pointSchema, refuseDuplicates, schemaOf } from "../../../simulation/vision/schemas.js";
import { MUJOCO_PLAY_MODES } from "./referee.js";
import { FIRST_ANGLE, lowestPoint, posesOf, T1 } from "./t1.js";
import { type Body, facing, MOTOR_VALUES, place, type PlayerName, type Robot } from "./world.js";

/** How an episode starts, in the global frame. What is left out stays where it is. */
export interface EngineScene {
  readonly players?: readonly {
    readonly player: PlayerName;
    /** The torso. Without a height, the robot rests on the ground. */
    readonly at: PointInput<"global">;
    /** Degrees, each 0 by default. A `pitch` of 90 lays the robot on its front. */
    readonly heading?: number;
    readonly pitch?: number;
    readonly roll?: number;
    /** Degrees, each 0 by default. The motors hold them until they are told otherwise. */
    readonly joints?: JointAngles;
  }[];
  /** Without a height, it rests on the ground. Left out at a restart, it goes to that restart's spot. */
  readonly ball?: { readonly at: PointInput<"global">; readonly velocity?: Vector3D<"global"> | Triple };
  readonly playMode?: PlayMode;
  /** Of the episode's noise. Default: one made from the engine's seed and the number of resets. */
  readonly seed?: number;
}

/** Degrees by which a joint may be past its stop: the stops are soft, so percepts can show that. */
const STOP_SLACK = 5;
const placeSchema = schemaOf(asPlace, "a Vector3D, [x, y] or [x, y, z]");
const degrees = z.number().default(0);
const jointShape = T1.links.map(
  ({ joint, minAngle, maxAngle }) =>
    [
      joint,
      z
        .number()
        .min(Math.round(minAngle - STOP_SLACK))
        .max(Math.round(maxAngle + STOP_SLACK))
        .optional(),
    ] as const,
);
const playerSchema = z.strictObject({
  player: z.object({ side: sideSchema, unum: z.int() }),
  at: placeSchema,
  heading: degrees,
  pitch: degrees,
  roll: degrees,
  joints: z.strictObject(Object.fromEntries(jointShape)).default({}),
});
const ballSchema = z.strictObject({ at: placeSchema, velocity: pointSchema.optional() });

export const sceneSchema = z
  .strictObject({
    players: z.array(playerSchema).default([]),
    ball: ballSchema.optional(),
    playMode: z.enum(MUJOCO_PLAY_MODES).optional(),
    seed: z.int().optional(),
  })
  .superRefine(({ players }, context) => {
    const names = players.map(({ player }) => `${player.side} ${player.unum}`);
    refuseDuplicates(names, context);
  });

export function placeBall(ball: Body, { at: { vector, isFlat }, velocity }: z.output<typeof ballSchema>): void {
  place(ball, [vector.x, vector.y, isFlat ? MUJOCO_BALL.radius : vector.z], IDENTITY, velocity?.toArray());
}

export function placeRobot(robot: Robot, { at, heading, pitch, roll, joints }: z.output<typeof playerSchema>): void {
  const lean = multiply(
    fromAxisAngle([0, 1, 0], pitch * RADIANS_PER_DEGREE),
    fromAxisAngle([1, 0, 0], roll * RADIANS_PER_DEGREE),
  );
  place(robot, at.vector.toArray(), multiply(facing(heading), lean));
  const { kp, kd } = T1.motor as { kp: number; kd: number };
  T1.links.forEach(({ joint }, k) => {
    const angle = (robot.qpos[FIRST_ANGLE + k] = (joints[joint] ?? 0) * RADIANS_PER_DEGREE);
    robot.motors.set([angle, 0, kp, kd, 0], k * MOTOR_VALUES);
  });
  if (at.isFlat) robot.qpos[2] = -lowestPoint(posesOf(robot.qpos));
}
