import type { RobotModel } from "../../core/soccer/robot.js";
import { BRACEABLE } from "../../motion/gait/parameters.js";
import { resolveKeyframes } from "../../motion/keyframes/keyframe.js";
import type { KickParameters, StrikeParameters } from "../../motion/kick/parameters.js";
import type { TuningTask } from "../task.js";

/** The first steps of the search: standing heights, degrees, a time's share, a share, and deg/s. */
const STEPS = { length: 0.02, degrees: 3.5, time: 0.12, share: 0.15, speed: 70 };
/** Degrees, for each unit of the term. */
const DRIFT_STEPS = { always: 1.2, ahead: 20, aside: 20, degrees: 0.12, weak: 2 };
/** The fastest swing of a servo, in deg/s. */
const FASTEST = 2000;

/** The start, with its defaults written out, and the numbers of its strike that are searched: all but `distances`. */
export function strikeSearch(
  robot: RobotModel,
  kick: KickParameters,
  given: StrikeParameters,
): Pick<TuningTask<KickParameters>, "parameters" | "steps" | "bounds"> {
  const bracing = { ...Object.fromEntries(BRACEABLE.map((name) => [name, 1])), ...given.land.bracing };
  const strike = { braking: 0.5, ...given, land: { momentum: { x: 1, y: 1 }, ...given.land, bracing } };
  const steps: Record<string, number> = {};
  const bounds: Record<string, [number, number]> = {};
  const search = (path: string, step: number, range?: [number, number]): void => {
    steps[`strike.${path}`] = step;
    if (range) bounds[`strike.${path}`] = range;
  };
  const searchPositives = (prefix: string, sizes: Readonly<Record<string, number>>, share: number): void => {
    for (const [key, size] of Object.entries(sizes)) search(prefix + key, share * size, [size / 4, 4 * size]);
  };

  const { ball, torso, foot, land, shift, seconds, speed, braking, gains } = strike;
  const metres = STEPS.length * robot.standingHeight;
  for (const [path, pose] of Object.entries({ ball, torso, foot, "land.torso": land.torso, "land.foot": land.foot })) {
    for (const key of Object.keys(pose)) search(`${path}.${key}`, /roll|pitch|yaw/.test(key) ? STEPS.degrees : metres);
  }
  for (const axis of shift.seconds > 0 ? ["x", "y"] : []) search(`shift.${axis}`, metres / 2);
  search("splay", STEPS.degrees);
  for (const path of ["lunge.ahead", "lunge.aside", "levelling", "land.momentum.x", "land.momentum.y"]) {
    search(path, STEPS.share);
  }
  for (const [term, step] of Object.entries(DRIFT_STEPS)) search(`drift.${term}`, step);
  for (const phase of ["windUp", "recovery"] as const) {
    for (const joint of Object.keys(strike[phase])) search(`${phase}.${joint}`, 1.5 * STEPS.degrees);
  }
  for (const [joint, speed] of Object.entries(strike.speeds)) {
    const [name] = resolveKeyframes(robot, [{ seconds: 0, angles: { [joint]: speed } }], false)[0]!.angles.keys();
    // A speed beyond the motor's would make a weak kick as strong as a full one.
    const most = Math.min(robot.joints.get(name!)!.maxSpeed, FASTEST);
    search(`speeds.${joint}`, STEPS.speed, [-most, most]);
  }
  // SimSpark moves the foot 7 cm in one step, so the ball must be met at the end of one. The times until then stay.
  const { follow, recover } = seconds;
  searchPositives("seconds.", robot.motor.kind === "servo" ? seconds : { follow, recover }, STEPS.time);
  // The weakest kick must keep some time for its recovery too.
  const weakest = Math.min(recover, recover + (strike.weak?.seconds?.recover ?? 0));
  bounds["strike.seconds.recover"]![0] = recover - 0.75 * weakest;
  searchPositives("", { speed, braking }, STEPS.share);
  searchPositives("window.", strike.window, STEPS.time);
  searchPositives("gains.", { ...gains }, STEPS.time);
  searchPositives("land.bracing.", bracing, STEPS.share);
  return { parameters: { ...kick, strike }, steps, bounds };
}
