import { z } from "zod";
import { Agent } from "../agent/connect/agent.js";
import { validate } from "../core/errors/validate.js";
import { type PointInput, Vector3D } from "../core/geometry/vector.js";
import { type FieldOption, fieldSchemaOn } from "../servers/field.js";
import type { PlayMode } from "../core/soccer/play-mode.js";
import type { JointAngles } from "../core/soccer/robot.js";
import type { ServerName } from "../core/soccer/server.js";
import { type Place, resetPlaceSchema, resetPointSchema, type StartingScene } from "../core/soccer/starting-scene.js";
import { waitOptionsSchema } from "../core/wait-limits.js";
import { checkByServer } from "../servers/options.js";

/**
 * The options of {@link Arena.start}.
 *
 * @category Arena
 */
export interface ArenaOptions {
  /** Default `"simspark"`. */
  server?: ServerName;
  /**
   * `"embedded"` (the default) runs in this process: MuJoCo itself, or for SimSpark the practice server.
   * `"installed"` starts the real server, `rcssservermj` or `rcssserver3d`.
   */
  engine?: "embedded" | "installed";
  /** On an embedded engine it fixes everything, so that two runs give the same bytes. Default 0. */
  seed?: number;
  /** On an embedded engine: whether vision is noisy. Default: as on the real server, where only SimSpark's is. */
  noise?: boolean;
  /** On an embedded engine: another pitch. */
  field?: FieldOption;
  /** Seconds of game time until `GameOver`. By default the game never ends. */
  halfSeconds?: number;
  /** Must be true for the installed SimSpark: a stock `rcssserver3d` listens on every network interface. */
  trustedNetwork?: boolean;
  /** The installed server's executable. Default: the one on the `PATH`. */
  command?: string;
  /** How long the installed server may take to start, or stand still in a cycle, in milliseconds. Default 30000. */
  timeoutMs?: number;
  /** Closes the arena. What is under way rejects with `ABORTED`. */
  signal?: AbortSignal;
}

/**
 * One robot of an {@link ArenaScene}, at rest. Metres and degrees in the global frame.
 *
 * @category Arena
 */
export interface ArenaPlayer {
  /** A member of the arena. */
  agent: Agent;
  /** The torso. `[x, y]` rests the robot on the ground. Default: where it is. */
  at?: PointInput<"global">;
  /** Counter-clockwise from +x. Default 0, which faces the right team's goal. */
  heading?: number;
  /** On the embedded MuJoCo engine: the torso's lean. 90 lays the robot on its front. */
  pitch?: number;
  /** Likewise, to the right. */
  roll?: number;
  /** Each 0 by default. An installed server cannot place joints, so there the motors drive them after the placement. */
  joints?: JointAngles;
}

/**
 * What {@link Arena.reset} sets up, in the **global** frame. What is left out stays as it is.
 *
 * @category Arena
 */
export interface ArenaScene {
  /** The robots to place. */
  players?: readonly ArenaPlayer[];
  /** A place in metres, where `[x, y]` is on the ground, or that and a velocity in m/s. */
  ball?: PointInput<"global"> | { at: PointInput<"global">; velocity?: PointInput<"global"> };
  /** On the installed MuJoCo server: `"PlayOn"`, `"KickOff_Left"` or `"KickOff_Right"`. */
  playMode?: PlayMode;
  /** On the embedded MuJoCo engine: the seed of this episode's noise. Default: the next one of the arena's. */
  seed?: number;
}

/** Checks {@link ArenaOptions} and fills in the defaults. */
export const checkArenaOptions = checkByServer(({ name }) =>
  z.strictObject({
    server: z.literal(name).default(name),
    engine: z.enum(["embedded", "installed"]).default("embedded"),
    seed: z.int().default(0),
    noise: z.boolean().optional(),
    field: fieldSchemaOn(name),
    halfSeconds: z.union([z.number().min(1), z.literal(Infinity)], "expected 1 s or more").default(Infinity),
    trustedNetwork: z.boolean().default(false),
    command: z.string().min(1).optional(),
    ...waitOptionsSchema.shape,
  }),
);

/** {@link ArenaOptions} after the check. */
export type ArenaSettings = ReturnType<typeof checkArenaOptions>;

const isPoint = (value: unknown): boolean => Array.isArray(value) || value instanceof Vector3D;
const sceneSchema = z.strictObject({
  players: z
    .array(
      z.strictObject({
        agent: z.custom<Agent>((value) => value instanceof Agent, "expected an agent that arena.join() gave"),
        at: resetPlaceSchema.optional(),
        heading: z.number().default(0),
        pitch: z.number().default(0),
        roll: z.number().default(0),
        joints: z.record(z.string(), z.number().optional()).default({}),
      }),
    )
    .refine((players) => new Set(players.map(({ agent }) => agent)).size === players.length, "names an agent twice")
    .default([]),
  ball: z
    .preprocess(
      (ball) => (isPoint(ball) ? { at: ball } : ball),
      z.strictObject({ at: resetPlaceSchema, velocity: resetPointSchema.optional() }),
    )
    .optional(),
  playMode: z.string().optional(),
  seed: z.int().optional(),
});

/** Checks an {@link ArenaScene}. `placeOf` tells where a robot is. */
export function checkScene(scene: ArenaScene, placeOf: (agent: Agent) => Place): StartingScene<Agent> {
  const { players, ...rest } = validate(sceneSchema, scene, "scene for reset");
  const placements = players.map(({ agent, at, ...pose }) => {
    const place = placeOf(agent);
    const joints = z.partialRecord(z.enum([...agent.robot.joints.keys()]), z.unknown());
    if (Object.keys(pose.joints).length > 0) validate(joints, pose.joints, "joints for reset");
    return { player: agent, at: at ?? place, ...pose };
  });
  return { ...rest, players: placements };
}
