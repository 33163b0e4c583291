import { z } from "zod";
import { PitchsightError } from "../../core/errors/pitchsight-error.js";
import { validate } from "../../core/errors/validate.js";
import type { Matrix3 } from "../../core/geometry/matrix.js";
import type { Quaternion } from "../../core/geometry/quaternion.js";
import type { Triple } from "../../core/geometry/vector.js";
import type { ParsedData } from "../../perception/parsed-data.js";
import type { RecordedAgent } from "../../recording/identify-agent.js";
import { toEstimateLine } from "../../world/estimate-line.js";
import type { WorldModel } from "../../world/world-model.js";

/**
 * What an estimator believes after one message, in metres, seconds and degrees in the team frame. Every `EstimateLine`
 * is one. Leave out what is unknown; `null` and `NaN` mean the same. Where only the ground is scored, z is optional.
 *
 * @category Evaluation
 */
export interface Estimate {
  /** The message's `now`. If it is given, it must match. */
  time?: number;
  self?: {
    head?: {
      position?: Triple;
      orientation?: Quaternion;
      positionSigma?: Triple;
      positionCovariance?: Matrix3;
      /** As small turns about the team frame's axes, in deg². */
      orientationCovariance?: Matrix3;
    };
  };
  ball?: {
    position?: readonly number[];
    velocity?: readonly number[];
    /** Where it will be a second from now. */
    inOneSecond?: readonly number[];
    positionSigma?: readonly number[];
    positionCovariance?: Matrix3;
    velocityCovariance?: Matrix3;
  };
  players?: readonly { teammate: boolean; unum: number; head?: readonly number[]; positionSigma?: number }[];
}

/**
 * Your own estimator. It is called once for each recording, and the function that it returns once for each message.
 *
 * @category Evaluation
 */
export type Estimator = (
  agent: RecordedAgent,
) => (data: ParsedData) => Estimate | undefined | Promise<Estimate | undefined>;

const isUnknown = (value: unknown): boolean =>
  Array.isArray(value)
    ? value.some(isUnknown)
    : value === null || (typeof value === "number" && !Number.isFinite(value));
/** JSON writes `NaN` as `null`, and one such number makes its whole vector unknown. */
const numbers = <Schema extends z.ZodType>(schema: Schema): z.ZodType<z.output<Schema> | undefined> =>
  z.preprocess((value) => (isUnknown(value) ? undefined : value), schema.optional()).optional();
const group = <Schema extends z.ZodType>(schema: Schema): z.ZodType<z.output<Schema> | undefined> =>
  z.preprocess((value) => value ?? undefined, schema.optional()).optional();

const number = z.number();
const triple = z.tuple([number, number, number]);
const matrix = numbers(z.tuple([triple, triple, triple]));
const onGround = numbers(z.array(number).min(2).max(3));

/** Checks an {@link Estimate}, and drops what is unknown. */
export const estimateSchema: z.ZodType<Estimate> = z.object({
  time: numbers(number),
  self: group(
    z.object({
      head: group(
        z.object({
          position: numbers(triple),
          orientation: numbers(z.tuple([number, number, number, number])),
          positionSigma: numbers(triple),
          positionCovariance: matrix,
          orientationCovariance: matrix,
        }),
      ),
    }),
  ),
  ball: group(
    z.object({
      position: onGround,
      velocity: onGround,
      inOneSecond: onGround,
      positionSigma: onGround,
      positionCovariance: matrix,
      velocityCovariance: matrix,
    }),
  ),
  players: group(
    z.array(z.object({ teammate: z.boolean(), unum: z.int(), head: onGround, positionSigma: numbers(number) })),
  ),
});

/** Starts the user's estimator for one agent. */
export function startEstimator(estimator: Estimator, agent: RecordedAgent): ReturnType<Estimator> {
  const estimate = estimator(agent);
  if (typeof estimate === "function") return estimate;
  const message =
    "An estimator takes the agent and returns a function for the messages: (agent) => (data) => estimate.";
  throw new PitchsightError("INVALID_OPTIONS", message);
}

/** Checks what an estimator returned for the message of this time. */
export function checkEstimate(estimate: Estimate | undefined, time: number | undefined): Estimate {
  return validate(estimateSchema, estimate ?? {}, `estimate for time ${time}`, "INVALID_DATA");
}

/** What the world model believes: the line that `pitchsight track` prints, and the full covariances. */
export function estimateOf(world: WorldModel): Estimate {
  const line = toEstimateLine(world);
  const { self, ball } = world;
  return {
    self: self && {
      head: {
        ...line.self?.head,
        positionCovariance: self.covariance,
        orientationCovariance: self.orientationCovariance,
      },
    },
    ball: ball && { ...line.ball, positionCovariance: ball.covariance, velocityCovariance: ball.velocityCovariance },
    players: line.players,
  };
}
