import { PitchsightError } from "../../core/errors/pitchsight-error.js";
import { validate } from "../../core/errors/validate.js";
import type { RobotType } from "../../core/soccer/robot.js";
import { EASING, type KickParameters, kickParameters, kickSchema } from "../../motion/kick/parameters.js";
import type { MotionOptions } from "../../motion/motion.js";
import { robotModel } from "../../servers/options.js";
import { withRecipe } from "../recipe.js";
import type { TuningTask } from "../task.js";
import { scoreStrike } from "./strike.js";

/** The first steps of the search: of a power, and of the drift in degrees. */
const STEPS = { power: 0.3, degrees: 5 };
const POWERS = [0.02, 5] as const;

/** Tunes how a strike with servos eases off, for a way that grows evenly with its strength. The full kick stays. */
export function passTask(robotType: RobotType, motion: MotionOptions = {}): TuningTask<KickParameters> {
  const start = motion.kick ?? kickParameters(robotType);
  validate(kickSchema, start, "parameters for kicking");
  if (!start.strike || robotModel(robotType).motor.kind !== "servo") {
    throw new PitchsightError("INVALID_OPTIONS", `Only a T1's kick with a strike has a pass to tune. Use "tune kick".`);
  }
  const paths = Object.keys(EASING).map((part) => `strike.easing.${part}`);
  return withRecipe<KickParameters>(
    { name: "pass", robotType, motion },
    {
      robotType,
      monitor: false,
      parameters: { ...start, strike: { easing: EASING, ...start.strike } },
      steps: { ...Object.fromEntries(paths.map((path) => [path, STEPS.power])), "strike.drift.weak": STEPS.degrees },
      bounds: Object.fromEntries(paths.map((path) => [path, POWERS])),
      episode: (agent, kick, random, arena) => scoreStrike({ agent, arena }, { ...motion, kick }, random, 1),
    },
  );
}
