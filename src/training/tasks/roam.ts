import type { RobotType } from "../../core/soccer/robot.js";
import type { GaitParameters } from "../../motion/gait/parameters.js";
import type { MotionOptions } from "../../motion/motion.js";
import { robotModel } from "../../servers/options.js";
import { withRecipe } from "../recipe.js";
import type { TuningTask } from "../task.js";
import { roam } from "../trials/walking.js";
import { gaitSearch } from "./gait-search.js";

/** Of an episode, and what a fall loses: getting up, gathering speed again, and the time out of play. */
const SECONDS = { episode: 40, fall: 8 };

/** Tunes the gait on the walks of a match, to places that keep changing. It earns its mean speed, with the falls counted in. */
export function roamTask(robotType: RobotType, motion: MotionOptions = {}): TuningTask<GaitParameters> {
  return withRecipe<GaitParameters>(
    { name: "roam", robotType, motion },
    {
      robotType,
      monitor: false,
      ...gaitSearch(robotModel(robotType), motion.gait),
      async episode(agent, gait, random) {
        const { metres, falls } = await roam(agent, { gait }, SECONDS.episode, random);
        return metres / (SECONDS.episode + SECONDS.fall * falls);
      },
    },
  );
}
