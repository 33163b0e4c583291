import { PitchsightError } from "../core/errors/pitchsight-error.js";
import type { PlayerIdentity } from "./truth.js";

/** An embedded engine's `PHYSICS_DIVERGED`. `fastest` is the robot that moved fastest just before, and most likely its cause. */
export class Divergence extends PitchsightError {
  constructor(readonly fastest: PlayerIdentity | undefined) {
    const robot = fastest ? ` The fastest robot was ${fastest.team} ${fastest.unum}.` : "";
    const cause = "Huge speeds or pushes, limbs that flail at full torque and bodies inside each other cause that.";
    super("PHYSICS_DIVERGED", `The physics diverged. ${cause}${robot}`);
  }
}
