import type { Agent } from "../../agent/connect/agent.js";
import { turnBetween } from "../../core/geometry/angles.js";
import { Vector3D } from "../../core/geometry/vector.js";
import { gaitParameters } from "../../motion/gait/parameters.js";
import { Motion, type MotionOptions } from "../../motion/motion.js";
import type { WalkVelocity } from "../../motion/walker.js";
import { CYCLE_SECONDS } from "../../core/soccer/physics.js";
import { within } from "../random.js";
import type { Disturbance, Stage } from "./disturbances.js";
import { isTrulyUp, repeat, trueTorso } from "./truth.js";

/** Seconds to gather speed, and then to be timed. */
const RUN = { up: 3, timed: 5 };
/** Commands beyond every gait's limits, so that each walks as fast as it can. */
const FLAT_OUT = { forward: { forward: 9 }, backward: { forward: -9 }, sideways: { left: 9 }, turning: { turn: 999 } };
/** Random commands are uniform up to these sizes, or up to the gait's limits where those are higher. */
const RANDOM_LIMITS = { forward: 1, left: 0.5, turn: 120 };
/** A robot that strays farther from the centre is put back, in metres. */
const ARENA_RADIUS = 9;
/** A place in a match: the least and most standing heights to it, and seconds until the next. And how near counts. */
const PLACE = { heights: [2, 9], seconds: [1, 4], tolerance: 0.5 } as const;

/** Seconds of walking before a disturbance, at least and at most, and after it. */
const DISTURBED = { earliest: 2, latest: 2.5, after: 2 };

/** A way to walk flat out. */
export type Pace = keyof typeof FLAT_OUT;

/** The speed in the commanded direction, in m/s or deg/s. It is 0 after a fall. */
export async function topSpeed(
  agent: Agent,
  options: MotionOptions,
  pace: Pace,
  random: () => number,
): Promise<number> {
  const side = random() < 0.5 ? -1 : 1;
  const { forward = 0, left = 0, turn = 0 }: WalkVelocity = FLAT_OUT[pace];
  const motion = await startStanding(agent, options, within(random, 180));
  const walk = (): void => void motion.walk({ forward, left: side * left, turn: side * turn });
  await repeat(agent, RUN.up, walk);

  const start = trueTorso(agent);
  let { heading } = start;
  let turned = 0;
  await repeat(agent, RUN.timed, () => {
    walk();
    turned += turnBetween(heading, (heading = trueTorso(agent).heading));
  });
  if (!isTrulyUp(agent)) return 0;
  if (pace === "turning") return (side * (turned + turnBetween(heading, trueTorso(agent).heading))) / RUN.timed;
  const way = trueTorso(agent).position.minus(start.position);
  const wanted = start.heading + (Math.atan2(side * left, forward) * 180) / Math.PI;
  return (way.r * Math.cos((turnBetween(wanted, way.phi) * Math.PI) / 180)) / RUN.timed;
}

/** How often the robot falls under a velocity that changes at random every second. */
export async function countFalls(
  agent: Agent,
  options: MotionOptions,
  seconds: number,
  random: () => number,
): Promise<number> {
  let motion = await startStanding(agent, options, within(random, 180));
  let falls = 0;
  for (let second = 0; second < seconds; second++) {
    const velocity = randomVelocity(agent, options, random);
    await repeat(agent, 1, () => void motion.walk(velocity));
    if (!isTrulyUp(agent)) falls++;
    else if (trueTorso(agent).position.r < ARENA_RADIUS) continue;
    motion = await startStanding(agent, options, within(random, 180));
  }
  return falls;
}

/** Walks to places that change on the way, as a player's do. Gives its falls, and the metres gained toward the places. */
export async function roam(
  agent: Agent,
  options: MotionOptions,
  seconds: number,
  random: () => number,
): Promise<{ falls: number; metres: number }> {
  const { standingHeight } = agent.robot;
  const between = ([least, most]: readonly [number, number]): number => least + random() * (most - least);
  let motion = await startStanding(agent, options, within(random, 180));
  let [falls, metres] = [0, 0];
  for (let left = seconds; left > 0;) {
    const from = trueTorso(agent).position;
    const place = from.plus(Vector3D.spherical(between(PLACE.heights) * standingHeight, within(random, 180), 0));
    const [heading, limit] = [within(random, 180), Math.min(left, between(PLACE.seconds))];
    const untilFall = await repeat(agent, limit, () => {
      agent.lookAround();
      motion.walkTo(place, heading, { tolerance: PLACE.tolerance * standingHeight });
      return !isTrulyUp(agent);
    });
    // Time passes for a robot that cannot even stand, too.
    left -= Math.min(limit, Math.max(untilFall, PLACE.seconds[0]));
    metres += from.distanceTo(place) - trueTorso(agent).position.distanceTo(place);
    if (!isTrulyUp(agent)) falls++;
    else if (trueTorso(agent).position.r < ARENA_RADIUS) continue;
    motion = await startStanding(agent, options, within(random, 180));
  }
  return { falls, metres };
}

/** Whether the robot stays up through one disturbance, at a random moment of a random command or a sprint. */
export async function withstands(
  session: Stage,
  options: MotionOptions,
  { disturbance, isSprint }: { disturbance: Disturbance; isSprint?: boolean },
  random: () => number,
): Promise<boolean> {
  const { agent } = session;
  const { earliest, latest, after } = DISTURBED;
  const velocity = isSprint ? FLAT_OUT.forward : randomVelocity(agent, options, random);
  const motion = await startStanding(agent, options, within(random, 180));
  const walk = (): boolean => {
    motion.walk(velocity);
    return !isTrulyUp(agent);
  };
  await repeat(agent, earliest + random() * (latest - earliest), walk);
  disturbance(session);
  return (await repeat(agent, after, walk)) === Infinity;
}

function randomVelocity({ robot }: Agent, { gait }: MotionOptions, random: () => number): WalkVelocity {
  const { maxForward, maxSideways, maxTurn } = gait ?? gaitParameters(robot.type);
  return {
    forward: within(random, Math.max(RANDOM_LIMITS.forward, maxForward)),
    left: within(random, Math.max(RANDOM_LIMITS.left, maxSideways)),
    turn: within(random, Math.max(RANDOM_LIMITS.turn, maxTurn)),
  };
}

/** Puts the robot on the centre spot, and resolves when it stands. */
export async function startStanding(agent: Agent, options: MotionOptions, heading: number): Promise<Motion> {
  await agent.reset({ at: [0, 0], heading, ball: [13, 8], playMode: "PlayOn" });
  const motion = new Motion(agent, options);
  await repeat(agent, 100 * CYCLE_SECONDS, () => motion.stand() === "done");
  return motion;
}
