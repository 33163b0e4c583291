import type { BallObservation, PlayerObservation } from "../../world/observation.js";
import type { RobotTraits } from "../../world/tracking-model.js";
import type { BallReport, PlayerReport, PoseReport } from "./message.js";

/** The `source` of what was heard. */
export const SOURCE = "radio";
/** Of a player's reported velocity, in m/s: its rounding, and the sway of a walking head. */
const PLAYER_SPEED_SIGMA = 0.2;
/** Of a reported heading, in degrees: its rounding, and the same sway. */
const HEADING_SIGMA = 6;

// With a velocity, an observation replaces a track and is not averaged into it. So no report is counted twice.

/** `time` is when the ball was seen, on the clock of `world.time`. */
export function ballObservation(
  { x, y, z, u, v, w, motion, sigma, speedSigma }: BallReport,
  time: number,
): BallObservation {
  return {
    kind: "ball",
    source: SOURCE,
    time,
    position: motion === "flying" ? [x, y, z] : [x, y],
    positionSigma: sigma,
    velocity: [u, v, w],
    velocitySigma: speedSigma,
  };
}

/** Of a head's height, only whether it has fallen is sent. */
export function playerObservation(
  player: PlayerReport & Partial<PoseReport>,
  time: number,
  robots: RobotTraits,
): PlayerObservation {
  const heading = player.fallen ? undefined : player.heading;
  return {
    kind: "player",
    source: SOURCE,
    time,
    teammate: player.teammate,
    unum: player.unum,
    position: [player.x, player.y, player.fallen ? robots.fallenHeadHeight / 2 : robots.headHeight],
    positionSigma: player.sigma,
    velocity: [player.u, player.v],
    velocitySigma: PLAYER_SPEED_SIGMA,
    heading,
    headingSigma: heading === undefined ? undefined : HEADING_SIGMA,
  };
}
