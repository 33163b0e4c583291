import { turnBetween } from "../../core/geometry/angles.js";
import { Vector3D } from "../../core/geometry/vector.js";
import { CYCLE_SECONDS } from "../../core/soccer/physics.js";
import { Kick } from "../../motion/kick/kick.js";
import type { KickParameters } from "../../motion/kick/parameters.js";
import { degreesAt, type Placing } from "../../motion/kick/strength.js";
import { Motion, type MotionOptions } from "../../motion/motion.js";
import { within } from "../random.js";
import { canPush, pushToward, type Stage } from "../trials/disturbances.js";
import { isTrulyUp, repeat, trueBall } from "../trials/truth.js";

type Options = MotionOptions & { kick: KickParameters };

/** The run-up: standing heights from the ball, and degrees off the line of the kick and off facing the ball. */
const START = { nearest: 0.8, farthest: 3, bearing: 50, heading: 20 };
/**
 * The kick goes over the centre spot from so many metres before it, within so many degrees of the long axis. On the
 * MuJoCo server feet and ball grip differently along a diagonal.
 */
const LINE = { metres: 11, degrees: 45 };
/** In m/s: about that of a kicked ball. */
const BALL_SPEED = 7;
const MOST_RUN_UP_SECONDS = 5;
/**
 * After the swing. In a `share` of the episodes the robot walks on, and otherwise it halts. Its tilt counts from
 * `settling` seconds on, the ball's way is clear after `least`, and beyond `lost` degrees the robot has fallen.
 */
const RECOVERY = { share: 0.3, settling: 0.2, least: 0.8, walking: 1.5, halting: 2, lost: 35 };
/** Where the engine can, a search bumps the landing robot by so many m/s, which leaves the result a margin. */
const BUMP = 0.15;
/** A pass has a strength in that range. Its way should be the longest times that power of it. */
const WEAK = { least: 0.25, most: 0.9, power: 1.25 };
const MOST_COUNTED_DEGREES = 20;
/**
 * A way of 4 m earns 10. These are the costs of a weak kick's relative error, a degree off the aim, a second before
 * and after the swing, a degree of tilt, and a fall.
 */
const COSTS = { error: 5, miss: 0.25, runUp: 1, halting: 0.3, tilt: 0.12, fall: 10 };
/** In standing heights. A longer kick earns no more, or the search would buy length with falls. */
const LONG_ENOUGH = 30;

/** What came of a run-up and one kick out of the walk. */
export interface StrikeOutcome {
  /** To where the ball would stop along the pitch's axis. */
  readonly metres: number;
  /** To the left of the aim. */
  readonly degrees: number;
  /** Until the foot is down again, and from then until the robot stands. */
  readonly seconds: Readonly<Record<"runUp" | "halting", number>>;
  /** The torso's greatest while the gait catches the robot, in degrees. */
  readonly tilt: number;
  readonly hasFallen: boolean;
  readonly placing: Placing | undefined;
}

/** One episode's score. It favours a kick that always works over one that is sometimes very long. */
export async function scoreStrike(
  stage: Stage,
  options: Options,
  random: () => number,
  passShare: number,
): Promise<number> {
  const strength = random() < passShare ? WEAK.least + random() * (WEAK.most - WEAK.least) : 1;
  const outcome = await tryStrike(stage, options, random, { strength, isBumped: canPush(stage) });
  const { metres, degrees, seconds, tilt, hasFallen } = outcome;
  const longest = options.kick.strike!.distances.at(-1)!.metres;
  const error = Math.min(1, Math.abs(metres / (longest * strength ** WEAK.power) - 1));
  return (
    (strength === 1
      ? 5 * Math.sqrt(Math.min(metres, LONG_ENOUGH * stage.agent.robot.standingHeight))
      : 5 * Math.sqrt(longest) - COSTS.error * error) -
    COSTS.miss * Math.min(Math.abs(degrees), MOST_COUNTED_DEGREES) -
    COSTS.runUp * seconds.runUp -
    COSTS.halting * seconds.halting -
    COSTS.tilt * tilt -
    (hasFallen ? COSTS.fall : 0)
  );
}

/** Plays the run-up and the kick, and ends as soon as the ball's way and the robot's fate are clear. */
export async function tryStrike(
  stage: Stage,
  options: Options,
  random: () => number,
  { strength, isBumped = false }: { strength: number; isBumped?: boolean },
): Promise<StrikeOutcome> {
  const { agent, arena } = stage;
  const { world, robot } = agent;
  const back = (START.nearest + random() * (START.farthest - START.nearest)) * robot.standingHeight;
  const target = Vector3D.spherical<"team">(LINE.metres, within(random, LINE.degrees), 0);
  const place = target.times(-1);
  const bearing = target.phi + within(random, START.bearing);
  const { x, y } = place.minus(Vector3D.spherical(back, bearing, 0));
  const heading = bearing + within(random, START.heading);
  await agent.reset({ at: [x, y], heading, ball: [place.x, place.y], playMode: "PlayOn" });

  const strike = options.kick.strike!;
  const distances = [{ strength, metres: strike.distances.at(-1)!.metres, degrees: degreesAt(strike, strength) }];
  const motion = new Motion(agent, options);
  const kick = new Kick(agent, motion, { ...options.kick, strike: { ...strike, distances } });
  const runUp = await repeat(agent, MOST_RUN_UP_SECONDS, () => {
    if ((kick.placing && !kick.isSwinging) || !isTrulyUp(agent)) return true;
    agent.lookAround();
    return void motion.run(kick, target);
  });

  const onward = random() < RECOVERY.share ? { forward: 9, turn: within(random, 60) } : undefined;
  if (isBumped) pushToward(within(random, 180), BUMP)(stage);
  let [seconds, tilt, stop] = [0, 0, trueBall(arena)];
  await repeat(agent, onward ? RECOVERY.walking : RECOVERY.halting, () => {
    const status = onward ? motion.walk(onward) : motion.stand();
    const { ball, body } = world;
    agent.lookAt(ball?.position ?? place);
    seconds += CYCLE_SECONDS;
    if (seconds > RECOVERY.settling) tilt = Math.min(Math.max(tilt, 90 - (body.up?.theta ?? 0)), RECOVERY.lost);
    if (ball?.age === 0 && seconds < RECOVERY.least)
      stop = trueBall(arena).plus(ball.stopPosition.minus(ball.position));
    return seconds > RECOVERY.least && (status === "done" || tilt === RECOVERY.lost);
  });
  const way = stop.minus(place);
  const roll = ({ x, y }: Vector3D): number => world.ball?.rollFrom(x, y).r ?? 1;
  const alongAxis = roll(Vector3D.spherical(BALL_SPEED, 0, 0)) / roll(Vector3D.spherical(BALL_SPEED, way.phi, 0));
  const hasFallen = tilt === RECOVERY.lost || !isTrulyUp(agent);
  return {
    metres: alongAxis * way.r,
    degrees: turnBetween(target.phi, way.phi),
    seconds: { runUp: Math.min(runUp, MOST_RUN_UP_SECONDS), halting: hasFallen ? RECOVERY.halting : seconds },
    tilt,
    hasFallen,
    placing: kick.placing,
  };
}
