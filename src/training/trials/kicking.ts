import type { Agent } from "../../agent/connect/agent.js";
import { normalizeAngle, turnBetween } from "../../core/geometry/angles.js";
import { Vector3D } from "../../core/geometry/vector.js";
import { Motion, type MotionOptions } from "../../motion/motion.js";
import { within } from "../random.js";
import type { TrainingSession } from "../session.js";
import { isTrulyUp, repeat, trueBall, trueTorso } from "./truth.js";

/** The robot stands this many metres from the ball for so many seconds, and faces it to within this many degrees. */
const START = { distance: 2, seconds: 0.7, degrees: 30 };
/** The ball lies so many metres behind the centre spot, and is played over it within so many degrees of the long axis. */
const LINE = { metres: 11, degrees: 25 };
const MOST_SECONDS = { kick: 30, roll: 12 };
/** Metres: a ball that is so far from its place is away, and one that moves less in half a second has stopped. */
const AWAY = 0.5;
const STOPPED = 0.02;
const DRIBBLE = { seconds: 15, behind: 0.6 };

/** What came of one kick. */
export interface KickOutcome {
  /** From the ball's place to where it stopped, in metres. */
  readonly distance: number;
  /** Between that way and the target's direction, in degrees. */
  readonly miss: number;
  /** From the start until the ball was 0.5 m away. */
  readonly seconds: number;
  readonly hasFallen: boolean;
}

/** Places the ball, and the robot `metres` from it at `bearing` degrees from straight behind. */
async function setUp(
  agent: Agent,
  options: MotionOptions,
  random: () => number,
  { metres, bearing, degrees }: Record<"metres" | "bearing" | "degrees", number>,
): Promise<{ motion: Motion; ball: Vector3D<"team">; target: Vector3D<"team"> }> {
  const target = Vector3D.spherical<"team">(LINE.metres, within(random, LINE.degrees), 0);
  const ball = target.times(-1);
  const { x, y } = ball.minus(Vector3D.spherical(metres, target.phi + bearing, 0));
  const heading = normalizeAngle(target.phi + bearing + within(random, degrees));
  await agent.reset({ at: [x, y], heading, ball: [ball.x, ball.y], playMode: "PlayOn" });
  const motion = new Motion(agent, options);
  await repeat(agent, START.seconds, () => {
    agent.lookAround();
    motion.stand();
  });
  return { motion, ball, target };
}

/** One kick. The robot starts `bearing` degrees from straight behind the ball, by default on any side. */
export async function tryKick(
  session: TrainingSession,
  options: MotionOptions,
  random: () => number,
  { bearing = within(random, 180), distance, from = START.distance }: KickTrial = {},
): Promise<KickOutcome> {
  const { agent, arena } = session;
  const degrees = bearing === 0 ? 0 : START.degrees;
  const { motion, ball, target } = await setUp(agent, options, random, { metres: from, bearing, degrees });
  const seconds = await repeat(agent, MOST_SECONDS.kick, () => {
    agent.lookAround();
    motion.kick(target, { distance });
    return trueBall(arena).distanceTo(ball) > AWAY || !isTrulyUp(agent);
  });
  const isAway = trueBall(arena).distanceTo(ball) > AWAY;
  const way = (await rollOut(session, motion)).minus(ball);
  const miss = Math.abs(turnBetween(target.phi, way.phi));
  return { distance: way.r, miss, seconds: isAway ? seconds : Infinity, hasFallen: !isTrulyUp(agent) };
}

interface KickTrial {
  readonly bearing?: number;
  /** What the kick is asked for, and how far from the ball the robot starts, in metres. */
  readonly distance?: number;
  readonly from?: number;
}

/** The m/s toward the target in 15 s, of the ball or of the robot if that is less: a ball that runs away is no dribble. */
export async function dribbleSpeed(
  { agent, arena }: TrainingSession,
  options: MotionOptions,
  random: () => number,
): Promise<number> {
  const start = { metres: DRIBBLE.behind, bearing: within(random, 20), degrees: 20 };
  const { motion, ball, target } = await setUp(agent, options, random, start);
  const { position } = trueTorso(agent);
  await repeat(agent, DRIBBLE.seconds, () => {
    agent.lookAround();
    if (motion.getUp() === "done") motion.dribble(target);
  });
  const gains = [trueBall(arena).minus(ball), trueTorso(agent).position.minus(position)];
  return Math.min(...gains.map((gain) => gain.dot(target) / target.r)) / DRIBBLE.seconds;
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
