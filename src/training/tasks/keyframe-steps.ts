import type { Keyframe } from "../../motion/keyframes/keyframe.js";
import type { RobotModel } from "../../core/soccer/robot.js";
import type { TuningTask } from "../task.js";

/** The tuned range of a keyframe's time, in seconds. */
const DURATIONS = [0.04, 1.5] as const;
/** The step of a keyframe's time, as a share of it. */
const DURATION_STEP = 0.15;

/**
 * The `steps` and `bounds` of a task that tunes every time and angle of some keyframes. `path` is their place in the
 * task's parameters, and `degrees` the step of an angle. Angles stay within the joints' stops.
 *
 * @category Training
 */
export function keyframeSteps(
  robot: RobotModel,
  path: string,
  keyframes: readonly Keyframe[],
  degrees: number,
): Required<Pick<TuningTask, "steps" | "bounds">> {
  const steps: Record<string, number> = {};
  const bounds: Record<string, [number, number]> = {};
  const add = (name: string, value: number, step: number, min: number, max: number): void => {
    steps[`${path}.${name}`] = step;
    bounds[`${path}.${name}`] = [Math.min(min, value), Math.max(max, value)];
  };
  for (const [index, { seconds, angles }] of keyframes.entries()) {
    add(`${index}.seconds`, seconds, DURATION_STEP * Math.max(seconds, DURATIONS[0]), ...DURATIONS);
    for (const [name, angle] of Object.entries(angles)) {
      const link = robot.joints.get(name) ?? robot.joints.get(`l${name}`);
      const [min, max] = [link?.minAngle ?? -Infinity, link?.maxAngle ?? Infinity];
      add(`${index}.angles.${name}`, angle, degrees, Math.ceil(min), Math.floor(max));
    }
  }
  return { steps, bounds };
}
