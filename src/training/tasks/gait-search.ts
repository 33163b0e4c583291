import type { RobotModel } from "../../core/soccer/robot.js";
import { checkParameters, type GaitParameters, gaitParameters } from "../../motion/gait/parameters.js";
import { robotModel } from "../../servers/options.js";
import type { TuningTask } from "../task.js";

type Range = readonly [step: number, min: number, max: number];
type Ranges = Partial<Record<keyof GaitParameters, Range>>;

const RANGES: Ranges = {
  maxForward: [0.05, 0.2, 3],
  maxBackward: [0.03, 0.1, 2],
  maxSideways: [0.03, 0.1, 2],
  maxTurn: [6, 30, 360],
  budgetNorm: [0.1, 1, 3],
  turnAcceleration: [40, 100, 1500],
  accelerationX: [0.15, 0.5, 4],
  accelerationXPerSpeed: [0.1, -1, 1],
  accelerationY: [0.15, 0.4, 3],
  strideGain: [0.02, 0.85, 1.3],
  headingGain: [0.4, 0, 6],
  stepTime: [0.012, 0.12, 0.5],
  stepTimePerSpeed: [0.012, -0.1, 0.1],
  doubleSupport: [0.04, 0, 0.4],
  extension: [0.006, 0.7, 0.98],
  lean: [0.7, -5, 15],
  crouch: [0.03, -0.15, 0.3],
  leanPerSpeed: [3, -15, 25],
  sway: [1, -3, 8],
  liftSkew: [0.2, -1, 1],
  swingEase: [0.2, -0.3, 1],
  swingEasePerSpeed: [0.25, -2, 1],
  armSwing: [30, -50, 450],
  toeLift: [2, -15, 20],
  pendulumScale: [0.1, 0.6, 2],
  offsetGainX: [0.2, 0, 3],
  offsetGainY: [0.2, 0, 2],
  velocityGainX: [0.2, 0, 1.5],
  velocityGainY: [0.2, 0, 1.5],
  velocityFilter: [0.08, 0.05, 1],
  complianceX: [1, -2, 15],
  complianceY: [1, -2, 15],
  dampingX: [1.5, -5, 20],
  dampingY: [1.5, -5, 20],
  timingGain: [0.25, 0, 3],
  outwardTiming: [0.3, -2, 2],
  narrowestStep: [0.12, 1, 2.5],
  patience: [0.5, 0, 10],
  landingFreeze: [0.08, 0.2, 0.95],
  tiltLead: [0.012, -0.02, 0.15],
  levelling: [0.15, 0, 1.3],
  attitudeGain: [0.25, -0.5, 3],
  uprightRate: [1.5, 1.5, 20],
};
/** In the robot's standing heights. */
const LENGTH_RANGES: Ranges = {
  stanceWidth: [0.005, 0.1, 0.35],
  zmpOffset: [0.004, -0.05, 0.1],
  bounce: [0.01, -0.05, 0.08],
  sag: [0.005, -0.01, 0.04],
  lift: [0.008, 0.02, 0.13],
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

/** The start and the ranges of a search over the gait's numbers, or over those whose names match `only`. */
export function gaitSearch(
  robot: RobotModel,
  given: GaitParameters | undefined,
  only = /./,
): Pick<TuningTask<GaitParameters>, "parameters" | "steps" | "bounds"> {
  const ranges = [
    ...Object.entries({ ...RANGES, ...MOTOR_RANGES[robot.motor.kind] }),
    ...Object.entries(LENGTH_RANGES).map(
      ([name, range]) => [name, range.map((x) => x * robot.standingHeight)] as const,
    ),
  ].filter(([name]) => only.test(name));
  const parameters = checkParameters(given ?? (robot.type === "K1" ? scaledFromT1(robot) : gaitParameters(robot.type)));
  const start = (name: string): number => parameters[name as keyof GaitParameters];
  return {
    parameters,
    steps: Object.fromEntries(ranges.map(([name, [step]]) => [name, step])),
    bounds: Object.fromEntries(
      ranges.map(([name, [, min, max]]) => [name, [Math.min(min, start(name)), Math.max(max, start(name))]]),
    ),
  };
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
