import type { ParsedData } from "../../perception/parsed-data.js";
import type { PlayerData } from "../../perception/seen-data.js";
import { forwardKinematics } from "../../world/kinematics.js";
import { BOOSTER_MODELS } from "./robots.js";

/** From the camera to the feet of the taller robot, with a margin, in metres. */
const OWN_REACH = 1.3;
/** Metres. Distances are cut to 1 cm, and two robots' ankles cannot come nearer than 7 cm. */
const SAME_FOOT = 0.03;

/**
 * Moves the agent's own feet from `players` to `ownBody`. The server never says which player is the agent, but they are
 * the only feet that are where its joint angles put them.
 */
export function separateOwnBody(data: ParsedData): void {
  const index = data.players.findIndex((player) => isWithinReach(player) && isOwn(player, data));
  if (index >= 0) data.ownBody = data.players.splice(index, 1)[0];
}

function isWithinReach({ bodyParts: { head, lfoot, rfoot } }: PlayerData): boolean {
  return !head && ((lfoot ?? rfoot)?.r ?? Infinity) < OWN_REACH;
}

function isOwn({ bodyParts }: PlayerData, { joints }: ParsedData): boolean {
  const robot = joints.tj1 === undefined ? BOOSTER_MODELS.K1 : BOOSTER_MODELS.T1;
  const body = forwardKinematics(robot, joints);
  const foot = bodyParts.lfoot ? "lfoot" : "rfoot";
  return body.head.toParent(bodyParts[foot]!.plus(robot.cameraOffset)).distanceTo(body[foot].position) < SAME_FOOT;
}
