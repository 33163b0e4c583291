import type { Agent } from "../../agent/connect/agent.js";
import { robotModel } from "../../servers/options.js";
import { RADIANS_PER_DEGREE, turnBetween } from "../../core/geometry/angles.js";
import { Vector3D } from "../../core/geometry/vector.js";
import type { GaitParameters } from "../../motion/gait/parameters.js";
import type { Motion, MotionOptions } from "../../motion/motion.js";
import type { WalkVelocity } from "../../motion/walker.js";
import { CYCLE_SECONDS } from "../../core/soccer/physics.js";
import type { RobotModel, RobotType } from "../../core/soccer/robot.js";
import { within } from "../random.js";
import { withRecipe } from "../recipe.js";
import type { TuningTask } from "../task.js";
import { canPush, type Disturbance, pause, pushToward, type Stage } from "../trials/disturbances.js";
import { isTrulyUp, repeat, trueTorso } from "../trials/truth.js";
import { startStanding } from "../trials/walking.js";
import { gaitSearch } from "./gait-search.js";

/** What a m/s earns: a second after setting off, in the sprint, and in another top speed. Most walks in a match are short. */
const REWARDS = { settingOff: 1, sprint: 2, flatOut: 1.5 };
/** The shares of the episodes whose pause comes in the sprint, and in which a push takes the pause's place. */
const UPSETS = { sprint: 0.2, push: 0.5 };
/** Setting off, and going on at top speed. */
const SPRINT_STRETCHES = 2;
/** The costs of 1 m/s of error and a radian of tilt in each stretch, of a second of lining up, and of a fall. */
const COSTS = { error: 0.6, tilt: 0.6, lineUp: 0.05, fall: 2, disturbedFall: 1 };
/** This share of the episodes ends with a walk to a point, as near as a kick needs it. */
const LINE_UP = {
  share: 0.3,
  seconds: 4,
  heights: 0.5,
  degrees: 40,
  options: { tolerance: 0.015, headingTolerance: 2 },
};
/** A disturbance comes this many seconds before its stretch ends, give or take 0.15. */
const RECOVERY_SECONDS = 1.1;

/** The cosine of 40°. A torso that tilts more is past saving. */
const LEAST_UPRIGHTNESS = 0.77;

/** One part of an episode. */
interface Stretch {
  readonly command: WalkVelocity;
  readonly seconds: number;
  /** For each m/s along the command, up to the command. */
  readonly reward?: number;
  readonly disturbance?: Disturbance;
}

/**
 * Tunes the gait. An episode is a sprint, random commands, tight curves, another top speed, and a pause or push. Some end with a
 * walk to a point. It earns the sprint's speed, and loses for velocity errors, a tilting torso, a slow arrival and each fall.
 *
 * @category Training
 */
export function walkTask(robotType: RobotType, motion: MotionOptions = {}): TuningTask<GaitParameters> {
  const robot = robotModel(robotType);
  return withRecipe<GaitParameters>(
    { name: "walk", robotType, motion },
    {
      robotType,
      monitor: false,
      ...gaitSearch(robot, motion.gait),
      async episode(agent, parameters, random, arena) {
        const stretches = course(parameters, random, canPush({ agent, arena }));
        // The pauses come so close together that caution would take them for a habit.
        const standUp = (): Promise<Motion> => startStanding(agent, { gait: { ...parameters, caution: 0 } }, 0);
        let motion = await standUp();
        let score = 0;
        for (const [index, stretch] of stretches.entries()) {
          const { command, reward = 0, disturbance } = stretch;
          const walked = await follow({ agent, arena }, motion, stretch);
          if (typeof walked === "number") {
            // A fall in the sprint ends the episode, and counts for all that is left, or falling early would pay.
            if (index < SPRINT_STRETCHES) return score + walked - COSTS.fall * (stretches.length - index);
            score -= disturbance ? COSTS.disturbedFall : COSTS.fall;
            motion = await standUp();
            continue;
          }
          const [wanted, made] = [speedsOf(robot, command), speedsOf(robot, walked)];
          score -= (disturbance ? 0 : COSTS.error * wanted.distanceTo(made)) + COSTS.tilt * walked.tilt;
          if (reward) score += reward * Math.min(made.dot(wanted) / wanted.r, wanted.r);
        }
        if (random() > LINE_UP.share) return score;
        const seconds = await lineUp(agent, motion, random);
        return score - (seconds === undefined ? COSTS.fall : COSTS.lineUp * seconds);
      },
    },
  );
}

/** Most falls come in a fast curve or right after it. Every candidate of a generation gets the same course. */
function course(limits: GaitParameters, random: () => number, hasPush: boolean): Stretch[] {
  const { maxForward, maxBackward, maxSideways, maxTurn } = limits;
  const side = Math.sign(random() - 0.5);
  const flatOut = [{ forward: -maxBackward }, { left: side * maxSideways }, { turn: side * maxTurn }];
  const command = { forward: maxForward };
  const sprint = [
    { command, seconds: 1.2, reward: REWARDS.settingOff },
    { command, seconds: 2.4, reward: REWARDS.sprint },
  ];
  const rest = [
    { command: randomCommand(limits, random, 2), seconds: 1 },
    // As in a run-up: it dashes off, and brakes into a tight curve. Without this the search trades such falls for speed.
    ...[1, -1].flatMap((way) => [
      { command: randomCommand(limits, random), seconds: 0.8 },
      { command, seconds: 1.5 + within(random, 0.3) },
      { command: { forward: 0.5 * random() * maxForward, turn: way * side * maxTurn }, seconds: 1.4 },
    ]),
    { command: flatOut[Math.floor(random() * flatOut.length)]!, seconds: 2.2, reward: REWARDS.flatOut },
  ];
  const seconds = 1.6 + within(random, 0.15);
  if (random() < UPSETS.sprint) return [...sprint, { command, seconds, disturbance: pause }, ...rest];
  const disturbance = hasPush && random() < UPSETS.push ? pushToward(within(random, 180)) : pause;
  return [...sprint, ...rest, { command: randomCommand(limits, random), seconds, disturbance }];
}

/** In m/s. A turn counts as the speed of a point half a standing height from the axis. */
function speedsOf({ standingHeight }: RobotModel, { forward = 0, left = 0, turn = 0 }: WalkVelocity): Vector3D {
  return Vector3D.cartesian(forward, left, (turn * RADIANS_PER_DEGREE * standingHeight) / 2);
}

/** The seconds until the robot stands at a random place nearby, or `undefined` after a fall. */
async function lineUp(agent: Agent, motion: Motion, random: () => number): Promise<number | undefined> {
  const torso = trueTorso(agent);
  const range = LINE_UP.heights * agent.robot.standingHeight;
  const point = torso.toParent([range + within(random, range), within(random, range)]);
  const heading = torso.heading + within(random, LINE_UP.degrees);
  const hasArrived = (): boolean => motion.walkTo(point, heading, LINE_UP.options) === "done";
  const seconds = await repeat(agent, LINE_UP.seconds, () => hasArrived() || !isTrulyUp(agent));
  return isTrulyUp(agent) ? Math.min(seconds, LINE_UP.seconds) : undefined;
}

/** Any direction, at the limit of the gait. `bias` draws it forward. */
function randomCommand(limits: GaitParameters, random: () => number, bias = 0): WalkVelocity {
  const [x, y, turn] = [bias + within(random, 1), within(random, 1), within(random, 1)];
  const scale = 1 / Math.hypot(x, y, turn);
  return {
    forward: scale * x * (x > 0 ? limits.maxForward : limits.maxBackward),
    left: scale * y * limits.maxSideways,
    turn: scale * turn * limits.maxTurn,
  };
}

/** The mean velocity over the second half of a stretch and the RMS tilt in radians, or the share of it before a fall. */
export async function follow(
  session: Stage,
  motion: Motion,
  { command, seconds, disturbance }: Stretch,
): Promise<(Required<WalkVelocity> & { tilt: number }) | number> {
  const { agent } = session;
  const cycles = Math.round(seconds / CYCLE_SECONDS);
  const sum = { forward: 0, left: 0, turn: 0, tilt: 0, seconds: 0 };
  for (let cycle = 0; cycle < cycles; cycle++) {
    const before = trueTorso(agent);
    motion.walk(command);
    if (cycles - cycle === Math.round(RECOVERY_SECONDS / CYCLE_SECONDS)) disturbance?.(session);
    await agent.step();
    const uprightness = agent.world.body.up?.z ?? 1;
    if (uprightness < LEAST_UPRIGHTNESS || !isTrulyUp(agent)) return cycle / cycles;
    sum.tilt += 1 - uprightness ** 2;
    if (cycle < cycles / 2) continue;
    const after = trueTorso(agent);
    const moved = after.position.minus(before.position);
    const heading = (before.heading * Math.PI) / 180;
    sum.forward += moved.x * Math.cos(heading) + moved.y * Math.sin(heading);
    sum.left += moved.y * Math.cos(heading) - moved.x * Math.sin(heading);
    sum.turn += turnBetween(before.heading, after.heading);
    sum.seconds += CYCLE_SECONDS;
  }
  return {
    forward: sum.forward / sum.seconds,
    left: sum.left / sum.seconds,
    turn: sum.turn / sum.seconds,
    tilt: Math.sqrt(sum.tilt / cycles),
  };
}
