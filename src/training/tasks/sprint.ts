import type { RobotType } from "../../core/soccer/robot.js";
import type { GaitParameters } from "../../motion/gait/parameters.js";
import type { MotionOptions } from "../../motion/motion.js";
import { robotModel } from "../../servers/options.js";
import { within } from "../random.js";
import { withRecipe } from "../recipe.js";
import type { TuningTask } from "../task.js";
import { startStanding } from "../trials/walking.js";
import { gaitSearch } from "./gait-search.js";
import { follow } from "./walk.js";

/** The numbers that do next to nothing in a slow walk, so that a tuned kick stays as it is. */
const AT_SPEED = /PerSpeed$|^(maxForward|headingGain|crouch|bounce|armSwing|toeLift|twist)$/;
const SECONDS = { sprint: 5, curve: 0.8, halt: 0.9 };
/** A m/s earns 1. These are the costs of a m/s of error, a rad/s of veering, a radian of tilt, and a fall. */
const COSTS = { error: 0.3, veering: 0.3, tilt: 1, fall: 0.5 };

/** Tunes the top speed alone, in short episodes: a sprint, a curve and a halt. */
export function sprintTask(robotType: RobotType, motion: MotionOptions = {}): TuningTask<GaitParameters> {
  return withRecipe<GaitParameters>(
    { name: "sprint", robotType, motion },
    {
      robotType,
      monitor: false,
      ...gaitSearch(robotModel(robotType), motion.gait, AT_SPEED),
      async episode(agent, gait, random, arena) {
        const { maxForward: forward, maxTurn } = gait;
        const stage = { agent, arena };
        const walker = await startStanding(agent, { gait }, within(random, 180));
        const seconds = SECONDS.sprint + within(random, 0.2);
        const sprint = await follow(stage, walker, { command: { forward }, seconds });
        if (typeof sprint === "number") return sprint * forward - 2 * COSTS.fall;
        const score =
          Math.min(sprint.forward, forward) -
          COSTS.error * Math.hypot(sprint.forward - forward, sprint.left) -
          COSTS.veering * Math.abs((sprint.turn * Math.PI) / 180) -
          COSTS.tilt * sprint.tilt;
        for (const stretch of [
          { command: { forward, turn: within(random, maxTurn) }, seconds: SECONDS.curve },
          { command: {}, seconds: SECONDS.halt },
        ]) {
          const walked = await follow(stage, walker, stretch);
          if (typeof walked === "number") return score - COSTS.fall;
        }
        return score;
      },
    },
  );
}
