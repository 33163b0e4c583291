import { z } from "zod";
import type { RobotType } from "../../core/soccer/robot.js";
import type { KeyframeOptions } from "../keyframes/keyframe-player.js";
import { type Keyframe, keyframesSchema } from "../keyframes/keyframe.js";
import { untuned } from "../untuned.js";
import byRobot from "./parameters.json" with { type: "json" };

/**
 * A goalkeeper's moves, for a ball that passes on its left. Those for the right are their mirror images.
 *
 * @category Motion
 */
export interface SaveParameters {
  /** The arms while it waits, in degrees by joint as in a keyframe. */
  readonly ready: Keyframe["angles"];
  /** For a ball that passes within `reach` metres. It starts `lead` seconds before the ball arrives. */
  readonly crouch: { readonly reach: number; readonly lead: number; readonly keyframes: readonly Keyframe[] };
  /** For a ball that it cannot step to in time. The last keyframe, the leap, is for one beyond `leap` metres. */
  readonly dive: { readonly lead: number; readonly leap: number; readonly keyframes: readonly Keyframe[] };
  /** For the MuJoCo server's motors. */
  readonly gains?: KeyframeOptions["gains"];
}

const move = z.object({ lead: z.number().positive(), keyframes: keyframesSchema });

/** {@link SaveParameters}. */
export const saveSchema = z.object({
  ready: z.record(z.string(), z.number()),
  crouch: move.extend({ reach: z.number().min(0) }),
  dive: move.extend({ leap: z.number().min(0), keyframes: keyframesSchema.min(2) }),
});

const { nao, T1 } = byRobot as Record<string, SaveParameters>;
const TUNED: Partial<Record<RobotType, SaveParameters>> = { 0: nao, 1: nao, 2: nao, 3: nao, 4: nao, T1 };

/**
 * The built-in moves of a goalkeeper. The five Nao types share theirs. Throws `INVALID_OPTIONS` if it has none.
 *
 * @category Motion
 */
export function saveParameters(robotType: RobotType): SaveParameters {
  return TUNED[robotType] ?? untuned(robotType, "save", "save");
}
