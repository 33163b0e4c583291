import type { Field } from "../field.js";
import type { RobotTraits, TrackingModel } from "../../world/tracking-model.js";
import { SimSparkBall } from "./ball-physics.js";
import { SimSparkRules } from "./rules.js";

/** One set serves all five types, which cannot be told apart by sight. */
const NAO_TRAITS: RobotTraits = {
  headHeight: 0.5,
  fallenHeadHeight: 0.3,
  reach: 0.6,
  ownReach: 0.75,
  speedSigma: 0.5,
  speedChangeSigma: 0.06,
  fastestHead: 3,
  arms: { width: 0.2, headAbove: 0.15, offsetSigma: 0.15, sway: 0.004 },
  feet: { width: 0.11, headAbove: 0.48, offsetSigma: 0.15, sway: 0.02 },
};

/** SimSpark as the trackers see it. */
export function simSparkTracking(field: Field): TrackingModel {
  return {
    ball: new SimSparkBall(field),
    robots: NAO_TRAITS,
    rules: new SimSparkRules(field),
  };
}
