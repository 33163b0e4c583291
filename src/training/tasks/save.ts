import type { Agent } from "../../agent/connect/agent.js";
import type { Arena } from "../../arena/arena.js";
import { validate } from "../../core/errors/validate.js";
import type { RobotType } from "../../core/soccer/robot.js";
import type { MotionOptions } from "../../motion/motion.js";
import { type SaveParameters, saveParameters, saveSchema } from "../../motion/save/parameters.js";
import { robotModel } from "../../servers/options.js";
import { within } from "../random.js";
import { withRecipe } from "../recipe.js";
import type { TuningTask } from "../task.js";
import { keeperOf, trySave } from "../trials/saving.js";
import { keyframeSteps } from "./keyframe-steps.js";

/** The first steps of the search: of an angle in degrees, and of a time or a reach as its share. */
const STEPS = { degrees: 8, share: 0.15 };
/** An episode has one shot in each of these parts of the way from the goal's middle to a post. */
const PARTS = 3;
/** A save earns 1. This is the cost of a metre by which the keeper misses a ball that goes in. */
const GAP_COST = 1;
/** That share of the shots find the keeper walking, as in a match, at up to so many standing heights per second. */
const UNDER_WAY = { share: 0.5, forward: 0.8, left: 0.3 };

const keepers = new WeakMap<Arena, Agent>();

/**
 * Tunes a goalkeeper's moves, and when it dives or crouches. It scores the share of ground shots that are kept out.
 *
 * @category Training
 */
export function saveTask(robotType: RobotType, motion: MotionOptions = {}): TuningTask<SaveParameters> {
  const start = motion.save ?? saveParameters(robotType === "K1" ? "T1" : robotType);
  validate(saveSchema, start, "parameters for saving");
  const { crouch, dive, ready, gains } = start;
  const robot = robotModel(robotType);
  const moves = [
    keyframeSteps(robot, "crouch.keyframes", crouch.keyframes, STEPS.degrees),
    keyframeSteps(robot, "dive.keyframes", dive.keyframes, STEPS.degrees),
  ];
  const sizes = Object.entries({
    "crouch.reach": crouch.reach,
    "crouch.lead": crouch.lead,
    "dive.lead": dive.lead,
    "dive.leap": dive.leap,
    ...(gains && { "gains.kp": gains.kp, "gains.kd": gains.kd }),
  });
  return withRecipe(
    { name: "save", robotType, motion },
    {
      robotType,
      monitor: false,
      parameters: start,
      steps: Object.fromEntries([
        ...sizes.map(([path, size]) => [path, STEPS.share * Math.max(size, 0.1)] as const),
        ...Object.keys(ready).map((joint) => [`ready.${joint}`, STEPS.degrees] as const),
        ...moves.flatMap(({ steps }) => Object.entries(steps)),
      ]),
      bounds: Object.fromEntries([
        ...sizes.map(([path, size]) => [path, [Math.min(size, 0.02), Infinity] as const] as const),
        ...moves.flatMap(({ bounds }) => Object.entries(bounds)),
      ]),
      async episode(player, save, random, arena) {
        const agent = keepers.get(arena) ?? (await keeperOf({ agent: player, arena }));
        keepers.set(arena, agent);
        let score = 0;
        for (let part = 0; part < PARTS; part++) {
          const place = (Math.sign(within(random, 1)) * (part + random())) / PARTS;
          const speed = (most: number): number => within(random, most * robot.standingHeight);
          const velocity = { forward: speed(UNDER_WAY.forward), left: speed(UNDER_WAY.left) };
          const walking = random() < UNDER_WAY.share ? velocity : undefined;
          const { isSaved, gap } = await trySave({ agent, arena }, { ...motion, save }, random, place, walking);
          score += (isSaved ? 1 : -GAP_COST * gap) / PARTS;
        }
        return score;
      },
    },
  );
}
