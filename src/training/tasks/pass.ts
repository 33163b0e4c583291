import { PitchsightError } from "../../core/errors/pitchsight-error.js";
import { validate } from "../../core/errors/validate.js";
import type { RobotType } from "../../core/soccer/robot.js";
import {
  EASING,
  type KickParameters,
  kickParameters,
  kickSchema,
  type StrikeParameters,
} from "../../motion/kick/parameters.js";
import type { MotionOptions } from "../../motion/motion.js";
import { robotModel } from "../../servers/options.js";
import { withRecipe } from "../recipe.js";
import type { TuningTask } from "../task.js";
import { scoreStrike } from "./strike.js";

/** The first steps of the search: of a power, standing heights, degrees, seconds, and degrees of drift per metre. */
const STEPS = { power: 0.25, length: 0.04, degrees: 7, seconds: 0.03, drift: 60 };
const POWERS = [0.02, 5] as const;

type Search = Pick<TuningTask, "steps" | "bounds"> & { strike: StrikeParameters };

/** Tunes the weaker kicks, for a way that grows evenly with the strength and a safe landing. The full kick stays. */
export function passTask(robotType: RobotType, motion: MotionOptions = {}): TuningTask<KickParameters> {
  const start = motion.kick ?? kickParameters(robotType);
  validate(kickSchema, start, "parameters for kicking");
  if (!start.strike) {
    throw new PitchsightError("INVALID_OPTIONS", `Only a kick with a strike has a pass to tune. Use "tune kick".`);
  }
  const { motor, standingHeight } = robotModel(robotType);
  const search = motor.kind === "servo" ? landingSearch : contactSearch;
  const { strike, steps, bounds } = search(start.strike, STEPS.length * standingHeight);
  return withRecipe<KickParameters>(
    { name: "pass", robotType, motion },
    {
      robotType,
      monitor: false,
      parameters: { ...start, strike },
      steps: { ...steps, "strike.drift.weak": STEPS.degrees },
      bounds,
      episode: (agent, kick, random, arena) => scoreStrike({ agent, arena }, { ...motion, kick }, random, 1),
    },
  );
}

/** SimSpark moves the foot several centimetres in one step, so a slower swing must meet the ball at another place. */
function contactSearch(strike: StrikeParameters, metres: number): Search {
  const weak = { ...strike.weak, foot: strike.weak?.foot ?? { x: 0, z: 0 } };
  return { strike: { ...strike, weak }, steps: each("weak.foot", weak.foot, 2 * metres) };
}

/** Servos ease the whole pose off, and the body then falls another way than after a full swing. */
function landingSearch(strike: StrikeParameters, metres: number): Search {
  const { seconds, recovery, land, drift } = strike.weak ?? {};
  const weak = {
    ...strike.weak,
    seconds: seconds ?? { recover: 0 },
    recovery: recovery ?? zeros(strike.recovery),
    land: land ?? { torso: zeros(strike.land.torso), foot: zeros(strike.land.foot) },
    drift: drift ?? { ahead: 0, aside: 0 },
  };
  return {
    strike: { easing: EASING, ...strike, weak },
    steps: {
      ...each("easing", EASING, STEPS.power),
      ...each("weak.recovery", weak.recovery, STEPS.degrees),
      ...each("weak.land.torso", weak.land.torso, metres),
      ...each("weak.land.foot", weak.land.foot, metres),
      ...each("weak.drift", weak.drift, STEPS.drift),
      "strike.weak.land.torso.pitch": STEPS.degrees,
      "strike.weak.seconds.recover": STEPS.seconds,
    },
    bounds: {
      ...each("easing", EASING, POWERS),
      "strike.weak.seconds.recover": [Math.min(weak.seconds.recover, -strike.seconds.recover / 2), Infinity],
    },
  };
}

/** The same value for the path of each number in a part of the strike. */
function each<Value>(part: string, numbers: object, value: Value): Record<string, Value> {
  return Object.fromEntries(Object.keys(numbers).map((key) => [`strike.${part}.${key}`, value]));
}

function zeros<Numbers extends object>(numbers: Numbers): Numbers {
  return Object.fromEntries(Object.keys(numbers).map((key) => [key, 0])) as Numbers;
}
