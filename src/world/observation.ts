import { z } from "zod";
import { PitchsightError } from "../core/errors/pitchsight-error.js";
import { validate } from "../core/errors/validate.js";
import type { Matrix3 } from "../core/geometry/matrix.js";
import { type PointInput, Vector3D } from "../core/geometry/vector.js";
import { CYCLE_SECONDS } from "../core/soccer/physics.js";
import type { Measurement } from "./planar-filter.js";
import { FARTHEST } from "./sighting.js";
import { isFromOutside, type TrackObservation } from "./track-history.js";
import type { TrackingModel } from "./tracking-model.js";
import { BALL_TUNING } from "./tuning.js";

/**
 * What every {@link Observation} has. Give either `positionSigma` or `covariance`.
 *
 * @category World model
 */
export interface ObservationBase {
  /** Any name but `vision` and `referee`. Estimates repeat it as their `source`. */
  readonly source: string;
  /** When it was made, in seconds on the clock of `world.time`. Default: now. */
  readonly time?: number;
  /** Of the ball's centre or the player's head, in metres in the team frame. */
  readonly position: PointInput<"team">;
  /** The position's standard deviation on each axis, in metres. */
  readonly positionSigma?: number;
  /** The position's covariance, in m². */
  readonly covariance?: Matrix3;
  /** In m/s, with either `velocitySigma` or `velocityCovariance`. Without it, successive positions give the velocity. */
  readonly velocity?: PointInput<"team">;
  /** m/s on each axis. */
  readonly velocitySigma?: number;
  /** m²/s². */
  readonly velocityCovariance?: Matrix3;
}

/**
 * The ball from outside. A position of `[x, y]` is on the ground.
 *
 * @category World model
 */
export interface BallObservation extends ObservationBase {
  readonly kind: "ball";
}

/**
 * Another robot from outside. A position of `[x, y]` says nothing of its head's height.
 *
 * @category World model
 */
export interface PlayerObservation extends ObservationBase {
  readonly kind: "player";
  readonly teammate: boolean;
  readonly unum: number;
  /** Where its body faces, in degrees in the team frame. Give `headingSigma` with it. */
  readonly heading?: number;
  /** Degrees. */
  readonly headingSigma?: number;
}

/**
 * A ball or player that the agent did not see itself, for {@link WorldModel.observe}.
 *
 * @category World model
 */
export type Observation = BallObservation | PlayerObservation;

/** Another agent's clock may be this many cycles ahead, when it gets its percepts sooner. */
const MOST_CYCLES_AHEAD = 5;
/** Added to every variance, so that an exact value does not make a filter singular. */
const LEAST_VARIANCE = 1e-8;
/** Of a height that was not given, in m². */
const UNKNOWN_HEIGHT_VARIANCE = 1e4;

const coordinate = z.number().min(-FARTHEST).max(FARTHEST);
const point = z.preprocess(
  (value) => (value instanceof Vector3D ? value.toArray() : value),
  z.tuple([coordinate, coordinate, coordinate.optional()], "needs a Vector3D, [x, y] or [x, y, z]"),
);
const sigma = z.number().min(0).max(FARTHEST).optional();
const element = z
  .number()
  .min(-(FARTHEST ** 2))
  .max(FARTHEST ** 2);
const row = z.tuple([element, element, element]);
const covariance = z
  .tuple([row, row, row])
  .refine(
    ([[xx, xy], [, yy], [, , zz]]) => Math.min(xx, yy, zz) >= 0 && xy * xy <= (xx + LEAST_VARIANCE) * yy,
    "is not positive semi-definite",
  )
  .optional();
const base = z.strictObject({
  source: z
    .string()
    .min(1)
    .refine((source) => isFromOutside({ source }), "is the world model's own: choose another name"),
  time: z.number().optional(),
  position: point,
  positionSigma: sigma,
  covariance,
  velocity: point.optional(),
  velocitySigma: sigma,
  velocityCovariance: covariance,
});
const observationSchema = z
  .discriminatedUnion("kind", [
    base.extend({ kind: z.literal("ball") }),
    base
      .extend({
        kind: z.literal("player"),
        teammate: z.boolean(),
        unum: z.int(),
        heading: z.number().min(-360).max(360).optional(),
        headingSigma: sigma,
      })
      .refine(
        (given) => (given.heading === undefined) === (given.headingSigma === undefined),
        "Give heading and headingSigma together",
      ),
  ])
  .refine(
    (given) => (given.positionSigma === undefined) !== (given.covariance === undefined),
    "Give either positionSigma or covariance",
  )
  .refine(
    (given) => !given.velocity || (given.velocitySigma === undefined) !== (given.velocityCovariance === undefined),
    "With a velocity, give either velocitySigma or velocityCovariance",
  );

type CheckedObservation = z.output<typeof observationSchema>;

const isWithin = (value: unknown, least: number, most: number): boolean =>
  typeof value === "number" && value >= least && value <= most;
const isCoordinate = (value: unknown): boolean => isWithin(value, -FARTHEST, FARTHEST);
const isSigma = (value: unknown): boolean => isWithin(value, 0, FARTHEST);
const isTuple = (value: unknown): boolean =>
  Array.isArray(value) &&
  isCoordinate(value[0]) &&
  isCoordinate(value[1]) &&
  (value.length === 2 || (value.length === 3 && isCoordinate(value[2])));
const USUAL_BALL_KEYS = new Set(["kind", "source", "time", "position", "positionSigma", "velocity", "velocitySigma"]);
const USUAL_PLAYER_KEYS = new Set([...USUAL_BALL_KEYS, "teammate", "unum", "heading", "headingSigma"]);

/**
 * Whether it is a sound observation of the form that a radio gives in every cycle: tuples and sigmas, with a time and a
 * velocity. The schema takes all of these as they are, but costs a fifth of a cycle.
 */
function isUsual(given: Observation): given is Observation & CheckedObservation {
  if (typeof given?.source !== "string" || given.source === "" || !isFromOutside(given)) return false;
  const keys = given.kind === "ball" ? USUAL_BALL_KEYS : USUAL_PLAYER_KEYS;
  for (const key in given) if (!keys.has(key)) return false;
  const { time, position, positionSigma, velocity, velocitySigma } = given;
  if (!(
    Number.isFinite(time) &&
    isTuple(position) &&
    isSigma(positionSigma) &&
    isTuple(velocity) &&
    isSigma(velocitySigma)
  ))
    return false;
  if (given.kind !== "player") return given.kind === "ball";
  const { teammate, unum, heading, headingSigma } = given;
  const isHeadingSound =
    heading === undefined ? headingSigma === undefined : isWithin(heading, -360, 360) && isSigma(headingSigma);
  return typeof teammate === "boolean" && Number.isSafeInteger(unum) && isHeadingSound;
}

/** Checks a user's observation at the simulation time `now`, and puts it as the trackers take it. Throws `INVALID_DATA`. */
export function toTrackObservation(
  observation: Observation,
  now: number | undefined,
  model: TrackingModel,
): TrackObservation {
  const given: CheckedObservation = isUsual(observation)
    ? observation
    : validate(observationSchema, observation, "observation", "INVALID_DATA");
  const cyclesLate = given.time === undefined || now === undefined ? 0 : Math.round((now - given.time) / CYCLE_SECONDS);
  if (cyclesLate < -MOST_CYCLES_AHEAD) refuse(`time: ${given.time} is in the future, as world.time is ${now}`);
  const { least, most } = model.rules.shirtNumbers;
  if (given.kind === "player" && (given.unum < least || given.unum > most)) refuse(`unum: must be ${least} to ${most}`);

  const position = toMeasurement(given.position, given.positionSigma, given.covariance);
  const isBall = given.kind === "ball";
  if (given.position[2] === undefined) {
    position.z = isBall ? model.ball.restingHeight : model.robots.headHeight;
    position.zz = isBall ? BALL_TUNING.groundHeightSigma ** 2 : UNKNOWN_HEIGHT_VARIANCE;
  } else if (isBall) {
    position.z = Math.max(position.z, model.ball.restingHeight);
  }
  return {
    source: given.source,
    cyclesLate: Math.max(0, cyclesLate),
    position,
    velocity: given.velocity && toMeasurement(given.velocity, given.velocitySigma, given.velocityCovariance),
    heading:
      given.kind === "player" && given.heading !== undefined
        ? { value: given.heading, sigma: given.headingSigma! }
        : undefined,
  };
}

function toMeasurement(
  place: z.output<typeof point>,
  sigma = 0,
  covariance?: Matrix3,
): { -readonly [Key in keyof Measurement]: number } {
  const variance = (k: 0 | 1 | 2): number => (covariance?.[k][k] ?? sigma * sigma) + LEAST_VARIANCE;
  const xy = covariance?.[0][1] ?? 0;
  return { x: place[0], y: place[1], z: place[2] ?? 0, xx: variance(0), xy, yy: variance(1), zz: variance(2) };
}

function refuse(problem: string): never {
  throw new PitchsightError("INVALID_DATA", `Invalid observation. ${problem}`);
}
