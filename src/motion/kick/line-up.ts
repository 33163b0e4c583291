import { clamp, RADIANS_PER_DEGREE, turnBetween } from "../../core/geometry/angles.js";
import type { MotionAgent, MotionStatus } from "../skill.js";
import type { Walker } from "../walker.js";
import type { KickParameters } from "./parameters.js";
import type { Shot } from "./swing.js";

/** In standing heights: how much farther back the robot aims while it is not lined up, to keep its feet off the ball. */
const RUN_UP = 0.3;
/** The robot counts as lined up within this many of the kick's tolerances. */
const LINED_UP = 2.5;

/** Walks to the place for a kick from standing, for one cycle. It needs a pose, and is `"done"` when it stands there. */
export function lineUp(
  { robot, world }: MotionAgent,
  walker: Walker,
  shot: Shot,
  { ball: place, tolerance }: KickParameters,
): MotionStatus {
  const { torso } = world.self!;
  const aside = shot.foot === "right" ? place.aside : -place.aside;
  const [cos, sin] = [Math.cos(shot.aim * RADIANS_PER_DEGREE), Math.sin(shot.aim * RADIANS_PER_DEGREE)];

  // The goal slides up the line of the kick as the robot comes onto that line and turns along it.
  const { lfoot, rfoot } = world.body.parts;
  const feet = torso.toParent(lfoot.position.plus(rfoot.position).times(0.5)).minus(shot.ball);
  const offLine = Math.abs(feet.y * cos - feet.x * sin - aside) / tolerance.metres;
  const offAim = Math.abs(turnBetween(torso.heading, shot.aim)) / tolerance.degrees;
  const runUp = RUN_UP * robot.standingHeight;
  const behind = -(feet.x * cos + feet.y * sin);
  const unreadiness = behind < 0 ? 1 : clamp(Math.max(offLine, offAim) / LINED_UP - 1, 0, 1);
  // A fast walk overshoots its goal, so that stays half-way to the ball's place until the robot is nearly there.
  const braking = Math.min((behind - place.ahead) / 2 - tolerance.metres, 2 * runUp);
  const back = place.ahead + Math.max(unreadiness * runUp, braking);
  return walker.walkTo([shot.ball.x - back * cos - aside * sin, shot.ball.y - back * sin + aside * cos], shot.aim, {
    tolerance: tolerance.metres,
    headingTolerance: tolerance.degrees,
    avoid: unreadiness > 0 ? [{ x: shot.ball.x, y: shot.ball.y, radius: place.ahead + runUp }] : [],
  });
}
