import { z } from "zod";
import { PitchsightError } from "../../core/errors/pitchsight-error.js";
import { printable } from "../../core/errors/printable.js";
import { validate } from "../../core/errors/validate.js";
import type { JointName, RobotLink, RobotModel } from "../../core/soccer/robot.js";

/**
 * A pose of some joints, and the time to reach it.
 *
 * @example
 * ```ts
 * const bendKnees: Keyframe = { seconds: 0.4, angles: { lj3: 30, lj4: -60, lj5: 30 } };
 * ```
 * @category Motion
 */
export interface Keyframe {
  /** From the keyframe before, or from the start. */
  readonly seconds: number;
  /**
   * Degrees by joint name. A name without its side, such as `lj4`, sets the left joint and its mirror image on the
   * right. A joint that is not named stays where the keyframe before left it.
   */
  readonly angles: Readonly<Record<string, number>>;
}

/** A keyframe for one robot, with every joint by its full name. */
export interface ResolvedKeyframe {
  readonly seconds: number;
  readonly angles: ReadonlyMap<JointName, number>;
}

/** At least one {@link Keyframe}. */
export const keyframesSchema = z
  .array(z.object({ seconds: z.number().min(0), angles: z.record(z.string(), z.number()) }))
  .min(1);

/** Checks keyframes against a robot and spells out both sides. `isMirrored` swaps left and right. */
export function resolveKeyframes(
  robot: RobotModel,
  keyframes: readonly Keyframe[],
  isMirrored: boolean,
): ResolvedKeyframe[] {
  validate(keyframesSchema, keyframes, "keyframes");
  return keyframes.map(({ seconds, angles }, index) => {
    const paired: Setting[] = [];
    const single: Setting[] = [];
    for (const [name, angle] of Object.entries(angles)) {
      const link = robot.joints.get(name);
      const left = robot.joints.get(`l${name}`);
      if (link) single.push([link, angle]);
      else if (left) paired.push([left, angle], mirrorImage(robot, [left, angle]));
      else {
        const message = `Invalid keyframes. ${index}.angles: robot type ${robot.type} has no joint "${name}".`;
        throw new PitchsightError("INVALID_OPTIONS", printable(message));
      }
    }
    const settings = [...paired, ...single].map((setting) => (isMirrored ? mirrorImage(robot, setting) : setting));
    return { seconds, angles: new Map(settings.map(([{ joint }, angle]) => [joint, angle])) };
  });
}

type Setting = readonly [link: RobotLink, angle: number];

/** A mirror between left and right keeps a turn about y and reverses those about x and z. */
function mirrorImage(robot: RobotModel, [link, angle]: Setting): Setting {
  const twin = robot.joints.get(link.joint.replace(/^[lr]/, (side) => (side === "l" ? "r" : "l")))!;
  const [[x, y, z], [twinX, twinY, twinZ]] = [link.axis, twin.axis];
  return [twin, angle * Math.sign(y * twinY - x * twinX - z * twinZ)];
}
