import type { Agent } from "../../agent/connect/agent.js";
import { robotModel } from "../../servers/options.js";
import { turnBetween } from "../../core/geometry/angles.js";
import { checkParameters, type GaitParameters, gaitParameters } from "../../motion/gait/parameters.js";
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

type Range = readonly [step: number, min: number, max: number];
type Ranges = Partial<Record<keyof GaitParameters, Range>>;

/** The stance is not among these, because the kick is tuned from it. */
const RANGES: Ranges = {
  maxForward: [0.05, 0.2, 3],
  accelerationX: [0.15, 0.5, 4],
  accelerationY: [0.15, 0.4, 3],
  strideGain: [0.02, 0.85, 1.3],
  stepTime: [0.012, 0.12, 0.5],
  stepTimePerSpeed: [0.012, -0.1, 0.1],
  doubleSupport: [0.04, 0, 0.4],
  crouch: [0.03, -0.15, 0.3],
  leanPerSpeed: [3, -15, 25],
  sway: [1, -3, 8],
  liftSkew: [0.2, -1, 1],
  swingEase: [0.2, -0.3, 1],
  swingEasePerSpeed: [0.25, -2, 1],
  armSwing: [30, -50, 350],
  toeLift: [2, -15, 20],
  pendulumScale: [0.1, 0.6, 2],
  offsetGainX: [0.2, 0, 2],
  offsetGainY: [0.2, 0, 2],
  velocityGainX: [0.2, 0, 1.5],
  velocityGainY: [0.2, 0, 1.5],
  velocityFilter: [0.08, 0.05, 1],
  complianceX: [1, -2, 15],
  complianceY: [1, -2, 15],
  dampingX: [1.5, -5, 20],
  dampingY: [1.5, -5, 20],
  timingGain: [0.25, 0, 3],
  patience: [0.5, 0, 10],
  landingFreeze: [0.08, 0.2, 0.95],
  tiltLead: [0.012, -0.02, 0.15],
  levelling: [0.15, 0, 1.3],
  attitudeGain: [0.25, -0.5, 3],
  uprightRate: [1.5, 1.5, 20],
};
/** In the robot's standing heights. */
const LENGTH_RANGES: Ranges = {
  bounce: [0.01, -0.05, 0.08],
  sag: [0.005, -0.01, 0.04],
  lift: [0.008, 0.035, 0.13],
  liftPerSpeed: [0.012, -0.025, 0.1],
  zmpOffsetPerSpeed: [0.02, -0.15, 0.15],
  zmpRangeX: [0.015, 0.01, 0.2],
  zmpRangeY: [0.008, 0.005, 0.1],
};
const MOTOR_RANGES: Record<RobotModel["motor"]["kind"], Ranges> = {
  speed: {
    twist: [6, 0, 120],
    resumeProgress: [0.25, -1, 1.5],
    resumePhase: [0.12, 0, 0.95],
    resumeVelocity: [0.2, 0, 1.5],
    resumeStride: [0.2, 0, 1.5],
    resumeRate: [6, 2, 100],
  },
  servo: {
    hipStiffness: [0.15, 0.1, 3],
    legKp: [60, 100, 900],
    legKd: [1.5, 2, 14],
    ankleKp: [30, 20, 400],
    ankleKd: [0.4, 0.3, 3.2],
  },
};

/** Each m/s of the sprint earns this much. */
const SPRINT_REWARD = 2;
/** The costs of 1 m/s of error and a radian of tilt in each stretch, of a second of lining up, and of a fall. */
const COSTS = { error: 0.6, tilt: 0.6, lineUp: 0.05, fall: 1, disturbedFall: 0.4 };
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
  readonly disturbance?: Disturbance;
}

/**
 * Tunes the gait. An episode is a sprint, random commands, another top speed, and a pause or push. Some end with a
 * walk to a point. It earns the sprint's speed, and loses for velocity errors, a tilting torso, a slow arrival and each fall.
 *
 * @category Training
 */
export function walkTask(robotType: RobotType, motion: MotionOptions = {}): TuningTask<GaitParameters> {
  const robot = robotModel(robotType);
  const ranges = [
    ...Object.entries({ ...RANGES, ...MOTOR_RANGES[robot.motor.kind] }),
    ...Object.entries(LENGTH_RANGES).map(
      ([name, range]) => [name, range.map((x) => x * robot.standingHeight)] as const,
    ),
  ];
  const start = motion.gait ?? (robotType === "K1" ? scaledFromT1(robot) : gaitParameters(robotType));
  return withRecipe<GaitParameters>(
    { name: "walk", robotType, motion },
    {
      robotType,
      monitor: false,
      parameters: checkParameters(start),
      steps: Object.fromEntries(ranges.map(([name, [step]]) => [name, step])),
      bounds: Object.fromEntries(ranges.map(([name, [, min, max]]) => [name, [min, max]])),
      async episode(agent, parameters, random, arena) {
        const stretches = course(parameters, random, canPush({ agent, arena }));
        // The pauses come so close together that caution would take them for a habit.
        const standUp = (): Promise<Motion> => startStanding(agent, { gait: { ...parameters, caution: 0 } }, 0);
        let motion = await standUp();
        let score = 0;
        for (const stretch of stretches) {
          const { command, disturbance } = stretch;
          const walked = await follow({ agent, arena }, motion, stretch);
          const isSprint = stretch === stretches[0];
          if (typeof walked === "number") {
            if (isSprint) return walked - COSTS.fall;
            score -= disturbance ? COSTS.disturbedFall : COSTS.fall;
            motion = await standUp();
            continue;
          }
          const { forward = 0, left = 0, turn = 0 } = command;
          // A turn counts as the speed of a point half a standing height from the axis.
          const turnError = ((walked.turn - turn) * Math.PI * robot.standingHeight) / 360;
          const error = Math.hypot(walked.forward - forward, walked.left - left, turnError);
          score -= (disturbance ? 0 : COSTS.error * error) + COSTS.tilt * walked.tilt;
          if (isSprint) score += SPRINT_REWARD * Math.min(walked.forward, forward);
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
  const { maxForward, maxBackward, maxSideways } = limits;
  const flatOut = random() < 0.5 ? { forward: -maxBackward } : { left: Math.sign(random() - 0.5) * maxSideways };
  return [
    { command: { forward: maxForward }, seconds: 4.5 },
    { command: randomCommand(limits, random, 2), seconds: 1 },
    { command: randomCommand(limits, random), seconds: 1 },
    { command: flatOut, seconds: 1.8 },
    {
      command: randomCommand(limits, random),
      seconds: 1.7 + within(random, 0.15),
      disturbance: hasPush && random() < 0.3 ? pushToward(within(random, 180)) : pause,
    },
  ];
}

/** A first guess by dynamic similarity: times and speeds go with the root of the size. */
function scaledFromT1(robot: RobotModel): GaitParameters {
  const t1 = robotModel("T1");
  const size = robot.standingHeight / t1.standingHeight;
  const stiffness = (robot.torsoMass / t1.torsoMass) * size;
  const scales: [number, (keyof GaitParameters)[]][] = [
    [size, ["stanceWidth", "lift", "sag", "zmpRangeX", "zmpRangeY"]],
    [Math.sqrt(size), ["stepTime", "maxForward", "maxBackward", "maxSideways"]],
    [stiffness, ["legKp", "ankleKp"]],
    [stiffness * Math.sqrt(size), ["legKd", "ankleKd"]],
  ];
  const gait = { ...gaitParameters("T1") };
  for (const [scale, names] of scales) for (const name of names) gait[name] *= scale;
  return gait;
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

/** Any direction, mostly at the limit of the gait. `bias` draws it forward. */
function randomCommand(limits: GaitParameters, random: () => number, bias = 0): WalkVelocity {
  const [x, y, turn] = [bias + within(random, 1), within(random, 1), within(random, 1)];
  const { budgetNorm: norm = 2 } = limits;
  const scale = Math.max(1, Math.abs(x) ** norm + Math.abs(y) ** norm + Math.abs(turn) ** norm) ** (-1 / norm);
  return {
    forward: scale * x * (x > 0 ? limits.maxForward : limits.maxBackward),
    left: scale * y * limits.maxSideways,
    turn: scale * turn * limits.maxTurn,
  };
}

/** The mean velocity over the second half of a stretch and the RMS tilt in radians, or the share of it before a fall. */
async function follow(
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
