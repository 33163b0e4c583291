import { z } from "zod";
import type { RobotType } from "../../core/soccer/robot.js";
import type { KeyframeOptions } from "../keyframes/keyframe-player.js";
import { type Keyframe, keyframesSchema } from "../keyframes/keyframe.js";
import { untuned } from "../untuned.js";
import byRobot from "./parameters.json" with { type: "json" };

/**
 * A robot's moves for getting up.
 *
 * @category Motion
 */
export interface GetUpParameters {
  /** From any pose to a straight body with the arms at its sides. The other moves start there. */
  readonly stretch: readonly Keyframe[];
  /** From lying face down to standing. */
  readonly front: readonly Keyframe[];
  /** From lying face up to standing. */
  readonly back: readonly Keyframe[];
  /** From the left side onto the front or back. Its mirror image serves the right side. */
  readonly roll: readonly Keyframe[];
  /** For the MuJoCo server's motors. */
  readonly gains?: KeyframeOptions["gains"];
}

/** {@link GetUpParameters}. */
export const getUpSchema = z.object({
  stretch: keyframesSchema,
  front: keyframesSchema,
  back: keyframesSchema,
  roll: keyframesSchema,
});

const { nao, T1 } = byRobot as Record<string, GetUpParameters>;
const TUNED: Partial<Record<RobotType, GetUpParameters>> = { 0: nao, 1: nao, 2: nao, 3: nao, 4: nao, T1 };

/**
 * The built-in moves of a robot. The five Nao types share theirs. Throws `INVALID_OPTIONS` if it has none.
 *
 * @category Motion
 */
export function getUpParameters(robotType: RobotType): GetUpParameters {
  return TUNED[robotType] ?? untuned(robotType, "getUp", "get-up-front", "get-up-back");
}
