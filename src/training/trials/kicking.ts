import { normalizeAngle, turnBetween } from "../../core/geometry/angles.js";
import { Vector3D } from "../../core/geometry/vector.js";
import { Motion, type MotionOptions } from "../../motion/motion.js";
import { within } from "../random.js";
import type { TrainingSession } from "../session.js";
import { isTrulyUp, repeat, trueBall } from "./truth.js";

/** The robot starts this many metres from the ball, and faces it to within this many degrees. */
const START = { distance: 2, degrees: 30 };
const TARGET_DISTANCE = 10;
const MOST_SECONDS = { kick: 30, roll: 12 };
/** A ball that moves less than this many metres in half a second has stopped. */
const STOPPED = 0.02;

/** What came of one kick. */
export interface KickOutcome {
  /** From the ball's place to where it stopped, in metres. */
  readonly distance: number;
  /** Between that way and the target's direction, in degrees. */
  readonly miss: number;
  /** From the start until `kick()` was done. */
  readonly seconds: number;
  readonly hasFallen: boolean;
}

/** One kick, from any side of the ball, at a target in any direction. */
export async function tryKick(
  session: TrainingSession,
  options: MotionOptions,
  random: () => number,
): Promise<KickOutcome> {
  const { agent } = session;
  const start = Vector3D.spherical(START.distance, within(random, 180), 0);
  const target = Vector3D.spherical<"team">(TARGET_DISTANCE, within(random, 180), 0);
  const heading = normalizeAngle(start.phi + 180 + within(random, START.degrees));
  await agent.reset({ at: [start.x, start.y], heading, ball: [0, 0], playMode: "PlayOn" });

  const motion = new Motion(agent, options);
  const seconds = await repeat(agent, MOST_SECONDS.kick, () => {
    agent.lookAround();
    return motion.kick(target) === "done" || !isTrulyUp(agent);
  });
  const ball = await rollOut(session, motion);
  const miss = Math.abs(turnBetween(target.phi, ball.phi));
  return { distance: ball.r, miss, seconds, hasFallen: !isTrulyUp(agent) };
}

/** Stands until the ball has stopped, and gives its place. */
export async function rollOut(
  { agent, arena }: Omit<TrainingSession, "close">,
  motion: Motion,
): Promise<Vector3D<"team">> {
  let ball = trueBall(arena);
  for (let waited = 0; waited < MOST_SECONDS.roll; waited += 0.5) {
    await repeat(agent, 0.5, () => void motion.stand());
    if (ball.distanceTo((ball = trueBall(arena))) < STOPPED) break;
  }
  return ball;
}
