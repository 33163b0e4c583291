import type { Agent } from "../../agent/connect/agent.js";
import type { Arena } from "../../arena/arena.js";
import { Vector3D } from "../../core/geometry/vector.js";
import { CYCLE_SECONDS } from "../../core/soccer/physics.js";
import type { RobotModel } from "../../core/soccer/robot.js";
import { Kick } from "../../motion/kick/kick.js";
import type { KickParameters, StrikeParameters } from "../../motion/kick/parameters.js";
import type { Placing } from "../../motion/kick/strength.js";
import { Motion, type MotionOptions } from "../../motion/motion.js";
import { within } from "../random.js";
import type { TuningTask } from "../task.js";
import { isTrulyUp, trueBall } from "../trials/truth.js";

/** The first steps of the search: standing heights, degrees, a time's share, a share, and deg/s by kind of motor. */
const STEPS = { length: 0.025, degrees: 4, time: 0.12, share: 0.2, speed: { speed: 60, servo: 70 } };
/** The last few steps of a run-up: standing heights behind the kick's place, and degrees off its line and heading. */
const START = { nearest: 0.5, farthest: 1.3, bearing: 25, heading: 25 };
/** Metres in the team frame, which leaves the longest kick room to roll out. */
const BALL = Vector3D.cartesian<"team">(-11, 0, 0);
const TARGET = Vector3D.cartesian<"team">(11, 0, 0);
const MOST_SECONDS = { runUp: 5, recovery: 1.1 };
/** Some episodes ask for a short kick, which must be straight and steady too. */
const WEAK = { share: 0.25, metres: 3.5 };
const MOST_COUNTED_DEGREES = 25;
/** A way of 4 m earns 8. These are the costs of a degree off the aim, of a degree of tilt afterwards, and of a fall. */
const COSTS = { miss: 0.2, tilt: 0.08, fall: 3 };

/** What came of the last steps and one kick out of the walk. */
export interface StrikeOutcome {
  /** To where the ball will stop. */
  readonly metres: number;
  /** To the left of the aim. */
  readonly degrees: number;
  /** The torso's mean tilt while the gait catches the robot, in degrees. */
  readonly tilt: number;
  readonly hasFallen: boolean;
  readonly placing: Placing | undefined;
}

/** The numbers of a strike that are searched. */
export function strikeSearch(robot: RobotModel, strike: StrikeParameters): Pick<TuningTask, "steps" | "bounds"> {
  const metres = STEPS.length * robot.standingHeight;
  const steps: Record<string, number> = { "strike.splay": STEPS.degrees, "strike.drift.always": STEPS.degrees / 2 };
  for (const share of ["lunge.ahead", "lunge.aside", "levelling"]) steps[`strike.${share}`] = STEPS.share;
  const bounds: Record<string, [number, number]> = {};
  const { ball, torso, foot, land, shift } = strike;
  if (shift.seconds > 0) steps["strike.shift.x"] = steps["strike.shift.y"] = metres / 2;
  for (const [path, pose] of Object.entries({ ball, torso, foot, "land.torso": land.torso, "land.foot": land.foot })) {
    for (const key of Object.keys(pose))
      steps[`strike.${path}.${key}`] = /roll|pitch|yaw/.test(key) ? STEPS.degrees : metres;
  }
  for (const phase of ["windUp", "recovery"] as const) {
    for (const joint of Object.keys(strike[phase])) steps[`strike.${phase}.${joint}`] = 1.5 * STEPS.degrees;
  }
  for (const joint of Object.keys(strike.speeds)) {
    const path = `strike.speeds.${joint}`;
    // A speed beyond the motor's would make a weak kick as strong as a full one.
    const most = Math.min(robot.joints.get(joint)!.maxSpeed, 2000);
    steps[path] = STEPS.speed[robot.motor.kind];
    bounds[path] = [-most, most];
  }
  // SimSpark moves the foot 7 cm in one step, so the ball must be met at the end of one. Its times stay.
  for (const [phase, seconds] of robot.motor.kind === "servo" ? Object.entries(strike.seconds) : []) {
    steps[`strike.seconds.${phase}`] = STEPS.time * Math.max(seconds, 0.08);
    bounds[`strike.seconds.${phase}`] = [Math.min(seconds, 0.01), 1];
  }
  return { steps, bounds };
}

/** One episode's score. It favours a kick that always works over one that is sometimes very long. */
export async function scoreStrike(
  session: { agent: Agent; arena: Arena },
  options: MotionOptions & { kick: KickParameters },
  random: () => number,
): Promise<number> {
  const distance = random() < WEAK.share ? WEAK.metres : undefined;
  const outcome = await tryStrike(session, options, random, distance);
  return scoreOf({ ...outcome, metres: Math.min(outcome.metres, distance ?? Infinity) });
}

/** What an outcome earns. */
export function scoreOf({ metres, degrees, tilt, hasFallen }: StrikeOutcome): number {
  const miss = Math.min(Math.abs(degrees), MOST_COUNTED_DEGREES);
  return 4 * Math.sqrt(metres) - COSTS.miss * miss - COSTS.tilt * tilt - (hasFallen ? COSTS.fall : 0);
}

/** Plays the last steps and the kick, and ends as soon as the ball's way and the robot's fate are clear. */
export async function tryStrike(
  { agent, arena }: { agent: Agent; arena: Arena },
  options: MotionOptions & { kick: KickParameters },
  random: () => number,
  distance?: number,
): Promise<StrikeOutcome> {
  const { world, robot } = agent;
  const { ball: place, splay } = options.kick.strike!;
  const side = random() < 0.5 ? -1 : 1;
  const back = (START.nearest + random() * (START.farthest - START.nearest)) * robot.standingHeight;
  const { x, y } = Vector3D.spherical(back, 180 + side * splay + within(random, START.bearing), 0);
  const at = [BALL.x - place.ahead + x, (side * place.aside) / 2 + y] as const;
  const heading = side * splay + within(random, START.heading);
  await agent.reset({ at, heading, ball: [BALL.x, BALL.y], playMode: "PlayOn" });

  const motion = new Motion(agent, options);
  const kick = new Kick(agent, motion, options.kick);
  const play = (act: () => unknown): Promise<unknown> => {
    act();
    agent.lookAt(world.ball?.position ?? BALL);
    return agent.step();
  };
  const isKicking = (cycle: number): boolean =>
    kick.isSwinging || (!kick.placing && cycle * CYCLE_SECONDS < MOST_SECONDS.runUp && isTrulyUp(agent));
  for (let cycle = 0; isKicking(cycle); cycle++) await play(() => motion.run(kick, { target: TARGET, distance }));

  const cycles = MOST_SECONDS.recovery / CYCLE_SECONDS;
  let tilt = 0;
  let metres = 0;
  for (let cycle = 0; cycle < cycles; cycle++) {
    await play(() => motion.stand());
    tilt += (90 - (world.body.up?.theta ?? 0)) / cycles;
    if (cycle % 10 === 4 && world.ball && world.ball.age < 0.1) metres = world.ball.stopPosition.minus(BALL).r;
  }
  const way = trueBall(arena).minus(BALL);
  return {
    metres: Math.max(metres, way.r),
    degrees: way.phi,
    tilt,
    hasFallen: !isTrulyUp(agent),
    placing: kick.placing,
  };
}
