import { z } from "zod";
import type { Pose } from "../core/geometry/pose.js";
import type { PointInput } from "../core/geometry/vector.js";
import type { PlayMode } from "../core/soccer/play-mode.js";
import { resetPlaceSchema, resetPointSchema } from "../core/soccer/starting-scene.js";
import type { Cycle } from "./cycle.js";

/**
 * Where an agent really is, in its team frame: centres in metres, axes x forward, y left, z up.
 *
 * @category Monitor
 */
export interface TruePose {
  /** The head, with the axes of its camera. */
  readonly head: Pose<"team", "camera">;
  /** The torso. */
  readonly torso: Pose<"team", "torso">;
  /**
   * The `data.time` of the percept that shows the same cycle. From a monitor it is `undefined` until that percept has
   * arrived, and on SimSpark while the game time stands still, since its frames carry no other clock.
   */
  readonly time: number | undefined;
}

/**
 * The scene that {@link Agent.reset} sets up, in metres and degrees in the **global** frame.
 *
 * @category Trainer
 */
export interface ResetOptions {
  /** Where the robot stands. Default: where it is. */
  at?: PointInput<"global">;
  /** Counter-clockwise from +x. Default 0, which faces the right team's goal. */
  heading?: number;
  /** Where the ball lies. Default: it is left alone. */
  ball?: PointInput<"global">;
  /**
   * On the MuJoCo server: `"PlayOn"`, `"KickOff_Left"` or `"KickOff_Right"`. Default: it stays as it is, except that
   * SimSpark goes to `"PlayOn"` from before the kick-off if its referee would undo the scene there.
   */
  playMode?: PlayMode;
}

/** Who knows where an agent is, and can place it: its monitor or its arena. */
export interface Coach {
  readonly truePose: TruePose | undefined;
  reset(options: CheckedReset): Promise<Cycle>;
}

/** {@link ResetOptions} after the check. */
export type CheckedReset = z.output<typeof resetSchema>;

/** Checks {@link ResetOptions}. */
export const resetSchema = z.strictObject({
  at: resetPointSchema.transform(([x, y]) => [x, y] as const).optional(),
  heading: z.number().default(0),
  ball: resetPlaceSchema.optional(),
  playMode: z.string().optional(),
});
