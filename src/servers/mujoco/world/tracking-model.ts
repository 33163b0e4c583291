import type { Field } from "../../field.js";
import type { RobotTraits, TrackingModel } from "../../../world/tracking-model.js";
import { MujocoBall } from "./ball-physics.js";
import { MujocoRules } from "./rules.js";

/** One set serves the T1 and the smaller K1, which cannot be told apart by sight. Cameras see no arms. */
const BOOSTER_TRAITS: RobotTraits = {
  headHeight: 1,
  fallenHeadHeight: 0.5,
  reach: 1.3,
  ownReach: 1.5,
  speedSigma: 0.6,
  speedChangeSigma: 0.06,
  fastestHead: 5,
  arms: { width: 0.4, headAbove: 0.4, offsetSigma: 0.3, sway: 0.01 },
  feet: { width: 0.21, headAbove: 1, offsetSigma: 0.25, sway: 0.02 },
};

/** The referee removes a field player whose torso has been on the ground for so long. */
const LYING_SECONDS = 15;

/** The MuJoCo server as the trackers see it. */
export function mujocoTracking(field: Field): TrackingModel {
  const removal = { seconds: LYING_SECONDS, sigma: field.dimensions.width / 2 };
  return { ball: new MujocoBall(field), robots: { ...BOOSTER_TRAITS, removal }, rules: new MujocoRules(field) };
}
