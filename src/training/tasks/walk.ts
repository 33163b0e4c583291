import type { Agent } from "../../agent/connect/agent.js";
import { robotModel } from "../../servers/options.js";
import { turnBetween } from "../../core/geometry/angles.js";
import { type GaitParameters, gaitParameters } from "../../motion/gait/parameters.js";
import { Motion, type MotionOptions } from "../../motion/motion.js";
import type { WalkVelocity } from "../../motion/walker.js";
import { CYCLE_SECONDS } from "../../core/soccer/physics.js";
import type { RobotModel, RobotType } from "../../core/soccer/robot.js";
import { within } from "../random.js";
import { withRecipe } from "../recipe.js";
import type { TuningTask } from "../task.js";
import { trueTorso } from "../trials/truth.js";

type Range = readonly [step: number, min: number, max: number];
type Ranges = Partial<Record<keyof GaitParameters, Range>>;

/** The stance is not among these, because the kick is tuned from it. */
const RANGES: Ranges = {
  maxForward: [0.04, 0.2, 1.5],
  accelerationX: [0.1, 0.5, 1.5],
  accelerationY: [0.1, 0.4, 2],
  strideGain: [0.02, 0.85, 1.3],
  stepTime: [0.012, 0.12, 0.5],
  doubleSupport: [0.04, 0, 0.4],
  crouch: [0.03, -0.15, 0.3],
  leanPerSpeed: [3, -15, 25],
  sway: [1, -3, 8],
  liftSkew: [0.2, -1, 1],
  swingEase: [0.2, -0.3, 1],
  swingEasePerSpeed: [0.25, -2, 1],
  armSwing: [30, -50, 350],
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
const SERVO_RANGES: Ranges = {
  legKp: [60, 100, 900],
  legKd: [1.5, 2, 14],
  ankleKp: [30, 20, 400],
  ankleKd: [0.4, 0.3, 3.2],
};

const SPRINT_SECONDS = 4;
/** How long each random command lasts, in seconds. Short ones test the changes and long ones the steady speed. */
const COMMAND_SECONDS = [1, 2, 1, 1, 2];
/** This one is a fast curve, because most falls come in it or right after it. */
const FAST_COMMAND = 1;
/** The last trial is a walk to a point as near as a kick needs it. */
const LINE_UP = { seconds: 5, heights: 0.7, degrees: 40, options: { tolerance: 0.015, headingTolerance: 2 } };
/** Each m/s of the sprint earns 1. These are the costs of 1 m/s of error, a radian of tilt, a second, and a fall. */
const COSTS = { error: 2, tilt: 1.5, lineUp: 0.04, fall: 1 };

/**
 * Tunes the gait. An episode is a sprint, random commands, and a walk to a point. It earns the sprint's speed, and
 * loses for velocity errors, a tilting torso, a slow arrival and a fall, at which it ends.
 *
 * @category Training
 */
export function walkTask(robotType: RobotType, motion: MotionOptions = {}): TuningTask<GaitParameters> {
  const robot = robotModel(robotType);
  const ranges = [
    ...Object.entries({ ...RANGES, ...(robot.motor.kind === "servo" && SERVO_RANGES) }),
    ...Object.entries(LENGTH_RANGES).map(
      ([name, range]) => [name, range.map((x) => x * robot.standingHeight)] as const,
    ),
  ];
  return withRecipe(
    { name: "walk", robotType, motion },
    {
      robotType,
      monitor: false,
      parameters: motion.gait ?? (robotType === "K1" ? scaledFromT1(robot) : gaitParameters(robotType)),
      steps: Object.fromEntries(ranges.map(([name, [step]]) => [name, step])),
      bounds: Object.fromEntries(ranges.map(([name, [, min, max]]) => [name, [min, max]])),
      async episode(agent, parameters, random) {
        await agent.reset({ at: [-6, 0], heading: 0, ball: [0, 9], playMode: "PlayOn" });
        const trial = { agent, motion: new Motion(agent, { gait: parameters }), random };
        const { maxForward } = parameters;
        const sprint =
          (await follow(trial, "stand", 0.5)) && (await follow(trial, { forward: maxForward }, SPRINT_SECONDS));
        if (!sprint) return -2 * COSTS.fall;

        let score = maxForward - COSTS.error * Math.abs(sprint.forward - maxForward) - (COSTS.tilt * sprint.tilt) / 2;
        for (const [k, seconds] of COMMAND_SECONDS.entries()) {
          const command = randomCommand(parameters, random, k === FAST_COMMAND);
          const walked = await follow(trial, command, seconds);
          if (!walked) return -COSTS.fall * (2 - (k + 1) / (COMMAND_SECONDS.length + 1));
          const { forward = 0, left = 0, turn = 0 } = command === "stand" ? {} : command;
          // A turn counts as the speed of a point half a standing height from the axis.
          const turnError = ((walked.turn - turn) * Math.PI * robot.standingHeight) / 360;
          const error = Math.hypot(walked.forward - forward, walked.left - left, turnError);
          score -= (COSTS.error * error + (COSTS.tilt * walked.tilt) / 2) / COMMAND_SECONDS.length;
        }
        const seconds = await lineUp(trial);
        return seconds === undefined ? -COSTS.fall : score - COSTS.lineUp * seconds;
      },
    },
  );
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

/** The posture is unknown for a moment after a reset, which is no fall. */
function hasFallen({ world }: Agent): boolean {
  return (world.body.posture ?? "upright") !== "upright";
}

interface Trial {
  readonly agent: Agent;
  readonly motion: Motion;
  readonly random: () => number;
}

/** The seconds until the robot stands at a random place nearby, or `undefined` after a fall. */
async function lineUp({ agent, motion, random }: Trial): Promise<number | undefined> {
  const torso = agent.world.self?.torso;
  if (!torso) return LINE_UP.seconds;
  const range = LINE_UP.heights * agent.robot.standingHeight;
  const point = torso.toParent([range + within(random, range), within(random, range)]);
  const heading = torso.heading + within(random, LINE_UP.degrees);
  for (let seconds = 0; seconds < LINE_UP.seconds; seconds += CYCLE_SECONDS) {
    if (motion.walkTo(point, heading, LINE_UP.options) === "done") return seconds;
    await agent.step();
    if (hasFallen(agent)) return undefined;
  }
  return LINE_UP.seconds;
}

/** Any direction or now and then a halt, mostly at the limit of the gait. A fast one goes mainly forward. */
function randomCommand(limits: GaitParameters, random: () => number, isFast: boolean): WalkVelocity | "stand" {
  const nearAxis = (u = within(random, 1)): number => u * Math.abs(u);
  const [x, y, turn] = [isFast ? 2.25 : nearAxis(), nearAxis(), nearAxis()];
  const scale = (isFast ? 1 : Math.min(1, 3 * random())) / Math.hypot(x, y, turn);
  if (!isFast && random() < 0.1) return "stand";
  return {
    forward: scale * x * (x > 0 ? limits.maxForward : limits.maxBackward),
    left: scale * y * limits.maxSideways,
    turn: scale * turn * limits.maxTurn,
  };
}

/** The mean velocity over the second half of `seconds` and the RMS tilt in radians, or `undefined` after a fall. */
async function follow(
  { agent, motion }: Trial,
  command: WalkVelocity | "stand",
  seconds: number,
): Promise<(Required<WalkVelocity> & { tilt: number }) | undefined> {
  const cycles = Math.round(seconds / CYCLE_SECONDS);
  const measured = Math.floor(cycles / 2);
  const sum = { forward: 0, left: 0, turn: 0, tilt: 0 };
  for (let cycle = 0; cycle < cycles; cycle++) {
    const before = trueTorso(agent);
    if (command === "stand") motion.stand();
    else motion.walk(command);
    await agent.step();
    if (hasFallen(agent)) return undefined;
    const after = trueTorso(agent);
    sum.tilt += 1 - (agent.world.body.up?.z ?? 1) ** 2;
    if (cycle < cycles - measured) continue;
    const moved = after.position.minus(before.position);
    const heading = (before.heading * Math.PI) / 180;
    sum.forward += moved.x * Math.cos(heading) + moved.y * Math.sin(heading);
    sum.left += moved.y * Math.cos(heading) - moved.x * Math.sin(heading);
    sum.turn += turnBetween(before.heading, after.heading);
  }
  const span = measured * CYCLE_SECONDS;
  return {
    forward: sum.forward / span,
    left: sum.left / span,
    turn: sum.turn / span,
    tilt: Math.sqrt(sum.tilt / cycles),
  };
}
