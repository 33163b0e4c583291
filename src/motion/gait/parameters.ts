import { PitchsightError } from "../../core/errors/pitchsight-error.js";
import type { RobotType } from "../../core/soccer/robot.js";
import { untuned } from "../untuned.js";
import TUNED from "./parameters.json" with { type: "json" };

/**
 * The numbers that fit the gait to a robot. `X` is forward and `Y` is sideways. A name that ends in `PerSpeed` is
 * added to its namesake for each m/s of forward speed.
 *
 * @category Motion
 */
export type GaitParameters = {
  /** The fastest forward command, in m/s. */
  readonly maxForward: number;
  /** The fastest backward command, in m/s. */
  readonly maxBackward: number;
  /** The fastest sideways command, in m/s. */
  readonly maxSideways: number;
  /** The fastest turn, in deg/s. */
  readonly maxTurn: number;
  /** A mixed command is scaled until its shares of the limits, each to this power, add up to 1 at most. Default 2. */
  readonly budgetNorm?: number;
  /** How fast the forward speed may change, in m/s². */
  readonly accelerationX: number;
  /** Per m/s. Default 0. */
  readonly accelerationXPerSpeed?: number;
  /** How fast the sideways speed may change, in m/s². */
  readonly accelerationY: number;
  /** How fast the turn may change, in deg/s². */
  readonly turnAcceleration: number;
  /** Planned over commanded step length and turn. Above 1 it makes up for feet that slip. */
  readonly strideGain: number;
  /** How fast a robot at top speed makes up for a turn that it did not mean, per second. Default 0. */
  readonly headingGain?: number;
  /** How much the gait slows down while answers come late, from 0 to 1. */
  readonly caution: number;

  /** Seconds from one footfall to the next. */
  readonly stepTime: number;
  /** Seconds per m/s. Default 0. */
  readonly stepTimePerSpeed?: number;
  /** The share of a step in which both feet are on the ground. */
  readonly doubleSupport: number;
  /** Between the ankles, in metres. */
  readonly stanceWidth: number;
  /** The hip's height over the ankles, as a share of the straight leg's. */
  readonly extension: number;
  /** What `extension` loses per (m/s)². */
  readonly crouch: number;
  /** How far the body rises in the middle of a step, in metres per m/s. */
  readonly bounce: number;
  /** The torso's forward lean, in degrees. */
  readonly lean: number;
  /** Degrees per m/s. */
  readonly leanPerSpeed: number;
  /** Its lean toward the supporting foot, in degrees, which relieves that hip. */
  readonly sway: number;
  /** How much longer the loaded leg is made than the free one, in metres, because it and the ground give way. */
  readonly sag: number;
  /** The swing foot's height, in metres. */
  readonly lift: number;
  /** Metres per m/s. */
  readonly liftPerSpeed: number;
  /** Above 0 the foot is highest early in its swing, and below 0 late. From -1 to 1. */
  readonly liftSkew: number;
  /** 0 swings the foot at a constant speed, and 1 starts and ends its swing at rest. */
  readonly swingEase: number;
  /** Per m/s. */
  readonly swingEasePerSpeed: number;
  /** Degrees that the shoulders swing for each metre between the feet. */
  readonly armSwing: number;
  /** Degrees that the hips turn to lengthen a step, for each metre between the feet and each m/s. Default 0. */
  readonly twist?: number;
  /** How far the swing foot's toes rise, in degrees per m/s. Default 0. */
  readonly toeLift?: number;

  /** The pendulum's height as a multiple of the centre of mass's. */
  readonly pendulumScale: number;
  /** Where the zero-moment point (ZMP) is planned, in metres ahead of the ankle. */
  readonly zmpOffset: number;
  /** Metres per m/s. */
  readonly zmpOffsetPerSpeed: number;
  /** How far the ZMP may move forward or back from there to keep the balance, in metres. Steps take up the rest. */
  readonly zmpRangeX: number;
  /** How far it may move sideways, in metres. */
  readonly zmpRangeY: number;
  /** How much of the centre of mass's measured offset from the plan counts toward the capture point. */
  readonly offsetGainX: number;
  /** The same sideways. */
  readonly offsetGainY: number;
  /** How much of the measured velocity's difference from the plan counts toward the capture point. */
  readonly velocityGainX: number;
  /** The same sideways. */
  readonly velocityGainY: number;
  /** The share of each cycle's reading in that velocity. */
  readonly velocityFilter: number;
  /** How fast the plan gives way to the measured offset, per second. */
  readonly complianceX: number;
  /** The same sideways. */
  readonly complianceY: number;
  /** How fast the plan gives way to the measured velocity, per second. */
  readonly dampingX: number;
  /** The same sideways. */
  readonly dampingY: number;
  /** How much faster a step runs when the robot falls toward the swing foot, per stance width of error. */
  readonly timingGain: number;
  /** The share of that by which it waits while the robot falls away from that foot. Below 0 it hurries. Default 1. */
  readonly outwardTiming?: number;
  /** The least distance between the ankles as a foot lands, in sole widths. Default 1.1. */
  readonly narrowestStep?: number;
  /** How much slower a step runs while the swing foot lags, per leg length of lag. Default 0. */
  readonly patience?: number;
  /** From this phase on, the place where the foot lands changes less and less. Default 0.6. */
  readonly landingFreeze?: number;
  /** Seconds by which the gyro looks ahead for the torso's tilt. Default 0. */
  readonly tiltLead?: number;
  /** How much of the torso's measured tilt the swing foot makes up for, so that it lands flat. */
  readonly levelling: number;
  /** How far the supporting leg turns the torso against that tilt, as a share of it. */
  readonly attitudeGain: number;
  /** How fast it does so, per second. */
  readonly uprightRate: number;

  /** The most cycles between two answers that the legs catch up with. Then the plan resumes from them. Default 10. */
  readonly longestCatchUp?: number;
  /** When it resumes: how much of the pause the step has gone on for, as a share. Default 0. */
  readonly resumeProgress?: number;
  /** The latest phase from which a foot that is still in the air comes down. Default 0.5. */
  readonly resumePhase?: number;
  /** The share of the measured velocity in the one that the plan resumes with. Default 0.5. */
  readonly resumeVelocity?: number;
  /** The share of its stride that the walk keeps. Default 0.7. */
  readonly resumeStride?: number;
  /** How fast the joints go from where the pause has left them to the plan, per second. Default 20. */
  readonly resumeRate?: number;

  /** The stiffness of hip, knee and waist, in N·m/rad. Only servo motors use this and the next four. */
  readonly legKp: number;
  /** Their damping, in N·m·s/rad. */
  readonly legKd: number;
  /** The share of `legKp` that swings the thigh. A soft hip coasts through a pause. Default 1. */
  readonly hipStiffness?: number;
  /** The ankle's stiffness, in N·m/rad. */
  readonly ankleKp: number;
  /** The ankle's damping, in N·m·s/rad. */
  readonly ankleKd: number;
};

/** Every parameter of the gait. */
export type FullGaitParameters = Required<GaitParameters>;

/** The parameters that a kick may scale for the steps after it. */
export const BRACEABLE = [
  "stepTime",
  "lift",
  "narrowestStep",
  "velocityFilter",
  "offsetGainX",
  "offsetGainY",
  "velocityGainX",
  "velocityGainY",
  "attitudeGain",
  "uprightRate",
] as const;

/** Factors for some of those. */
export type Bracing = Readonly<Partial<Record<(typeof BRACEABLE)[number], number>>>;

const DEFAULTS = {
  budgetNorm: 2,
  accelerationXPerSpeed: 0,
  headingGain: 0,
  stepTimePerSpeed: 0,
  twist: 0,
  toeLift: 0,
  outwardTiming: 1,
  narrowestStep: 1.1,
  patience: 0,
  landingFreeze: 0.6,
  tiltLead: 0,
  hipStiffness: 1,
  longestCatchUp: 10,
  resumeProgress: 0,
  resumePhase: 0.5,
  resumeVelocity: 0.5,
  resumeStride: 0.7,
  resumeRate: 20,
};

/** By robot, for those that have one. */
export const TUNED_GAITS: Partial<Record<RobotType, GaitParameters>> = TUNED;

/**
 * The tuned gait of a robot. Throws `INVALID_OPTIONS` for a robot that has none.
 *
 * @category Motion
 */
export function gaitParameters(type: RobotType): GaitParameters {
  return TUNED_GAITS[type] ?? untuned(type, "gait", "walk");
}

/** The gait divides by these. */
const POSITIVE =
  /^max|cceleration[XY]?$|^stepTime$|^stanceWidth$|^extension$|^pendulumScale$|^resumeRate$|^budgetNorm$/;

/** Fills in the defaults. Throws `INVALID_OPTIONS` unless every parameter is a number that the gait can compute with. */
export function checkParameters(given: GaitParameters): FullGaitParameters {
  const parameters = { ...DEFAULTS, ...given };
  const unusable = (Object.keys({ ...TUNED[0], ...DEFAULTS }) as (keyof GaitParameters)[]).filter(
    (name) => !Number.isFinite(parameters[name]) || (POSITIVE.test(name) && parameters[name] <= 0),
  );
  if (unusable.length === 0) return parameters;
  throw new PitchsightError(
    "INVALID_OPTIONS",
    `These gait parameters are missing, not finite or not above 0: ${unusable.join(", ")}.`,
  );
}
