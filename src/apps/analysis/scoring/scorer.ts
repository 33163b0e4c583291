import { DEGREES_PER_RADIAN } from "../../../core/geometry/angles.js";
import { conjugate, multiply, normalize, type Quaternion, radiansBetween } from "../../../core/geometry/quaternion.js";
import { type Triple, Vector3D } from "../../../core/geometry/vector.js";
import type { ParsedData } from "../../../perception/parsed-data.js";
import { cyclesBetween } from "../../../core/soccer/physics.js";
import { toTeamFrame } from "../../../core/soccer/side.js";
import type { Estimate } from "../../../agent/estimator/estimate.js";
import { keyOf, type Moment, seenPlayers } from "../truth/moment.js";
import type { RecordedPlayer } from "../recorded-player.js";
import type { MetricName } from "../report.js";
import { ballVelocity, freeBallInOneSecond, isLeftAlone } from "../truth/true-ball.js";
import type { TruthTrack } from "../truth/truth-track.js";
import { BALL, type Circumstances } from "./circumstances.js";
import type { Scores } from "./scores.js";

/** The first second, in which no estimator has settled. */
export const WARM_UP_MESSAGES = 50;
/** A head that moves further was teleported, in metres: in one cycle, and across any longer gap in the truth. */
const TELEPORT = { inOneCycle: 0.1, acrossGap: 0.2 };
/** Ground speeds of the ball, in m/s. */
const SPEED = { resting: 0.01, moving: 0.5, worthPredicting: 1 };

/** The estimate less the truth on the first `axes` axes. `undefined` without an estimate. */
function errorOf(estimate: readonly number[] | undefined, truth: Vector3D, axes: 2 | 3): number[] | undefined {
  return (
    estimate &&
    truth
      .toArray()
      .slice(0, axes)
      .map((value, k) => estimate[k]! - value)
  );
}

const lengthOf = (error: number[] | undefined): number => (error ? Math.hypot(...error) : NaN);

const inTeamFrame = (value: Triple | Vector3D<"global">, { side }: Moment): Vector3D<"team"> =>
  toTeamFrame(Vector3D.from(value), side);

/** The small turn from `truth` to `estimate` about the parent frame's axes, in degrees. */
function turnOf(estimate: Quaternion, truth: Quaternion): number[] {
  const [w, ...axis] = multiply(estimate, conjugate(truth));
  return axis.map((part) => (w < 0 ? -2 : 2) * part * DEGREES_PER_RADIAN);
}

/** Whether a message holds enough to find the pose from nothing. */
function fixesPose({ torsoPosition, fixedObjects, lines }: ParsedData): boolean {
  return torsoPosition !== undefined || fixedObjects.size + Math.min(1, lines.length) >= 2;
}

/** Scores the precision of one recording's estimates: what is in view, once a pose can be known. */
export class Scorer {
  messages = 0;
  scored = 0;
  /** Images that were scored on the message after them. */
  lateImages = 0;
  #last: Moment | undefined;
  #isBlind = false;
  #ballSeenAt = -Infinity;

  constructor(
    private readonly recording: string,
    private readonly player: RecordedPlayer,
    private readonly track: TruthTrack,
    private readonly scores: Scores,
    private readonly circumstances: Circumstances,
  ) {}

  add(data: ParsedData, moment: Moment | undefined, estimate: Estimate): void {
    if (moment) {
      this.#isBlind ||= this.#wasTeleported(moment);
      this.#last = moment;
    }
    if (fixesPose(data)) this.#isBlind = false;
    if (++this.messages <= WARM_UP_MESSAGES || this.#isBlind) return;
    if (data.ball) this.#ballSeenAt = data.time ?? this.#ballSeenAt;
    if (!moment) return;
    this.scored++;
    this.#scoreHead(moment, estimate);
    if (!moment.image) return;
    if (!data.hasVision) this.lateImages++;
    this.#scoreBall(moment, estimate);
    this.#scorePlayers(moment, estimate);
  }

  #wasTeleported({ frame, position }: Moment): boolean {
    if (!this.#last) return false;
    const isNextCycle = cyclesBetween(this.#last.frame.time, frame.time) <= 1 && this.track.step === 1;
    return position.distanceTo(this.#last.position) > (isNextCycle ? TELEPORT.inOneCycle : TELEPORT.acrossGap);
  }

  #scoreHead(moment: Moment, { self }: Estimate): void {
    const { position, orientation, positionSigma, positionCovariance, orientationCovariance } = self?.head ?? {};
    const { hasVision } = moment.data;
    const error = errorOf(position, inTeamFrame(moment.position, moment), 3);
    this.#log(hasVision ? "headPosition" : "headPositionBetweenSees", lengthOf(error), moment);
    if (error && moment.image) {
      for (const [k, axis] of (["headX", "headY", "headZ"] as const).entries()) {
        const variance = positionCovariance?.[k]![k];
        this.scores.consistency.addSigmas(axis, [error[k]!], [positionSigma?.[k] ?? (variance && Math.sqrt(variance))]);
      }
      this.scores.consistency.addCovariance("headPosition", error, positionCovariance);
    }

    if (!moment.head) return;
    const truth = toTeamFrame(moment.head, moment.side).orientation;
    const stated = orientation && normalize(orientation);
    const degrees = stated ? radiansBetween(stated, truth) * DEGREES_PER_RADIAN : NaN;
    this.#log(hasVision ? "headOrientation" : "headOrientationBetweenSees", degrees, moment);
    if (stated && moment.image)
      this.scores.consistency.addCovariance("headOrientation", turnOf(stated, truth), orientationCovariance);
  }

  #scoreBall(moment: Moment, { ball = {} }: Estimate): void {
    const { track } = this;
    const { image, frame, index } = moment;
    const error = errorOf(ball.position, inTeamFrame(frame.ball, moment), 2);
    if (!image?.ball) {
      if (isLeftAlone(track, track.indexUpTo(this.#ballSeenAt), index))
        this.#log("ballJustLost", lengthOf(error), moment);
      return;
    }
    const distance = moment.position.distanceTo(Vector3D.from(frame.ball));
    this.#log("ballPosition", lengthOf(error), moment, { distance });
    this.#log("ballHeight", Math.abs((ball.position?.[2] ?? NaN) - frame.ball[2]), moment);
    if (error && ball.positionCovariance)
      this.scores.consistency.addCovariance("ballPosition", error, ball.positionCovariance);
    else if (error) this.scores.consistency.addSigmas("ballPosition", error, ball.positionSigma ?? []);

    const velocity = ballVelocity(track, index);
    if (!velocity) return;
    const velocityError = errorOf(ball.velocity, inTeamFrame(velocity, moment), 2);
    if (velocity.r < SPEED.resting) this.#log("ballVelocityResting", lengthOf(velocityError), moment);
    if (velocity.r <= SPEED.moving) return;
    this.#log("ballVelocityMoving", lengthOf(velocityError), moment);
    if (velocityError) this.scores.consistency.addCovariance("ballVelocity", velocityError, ball.velocityCovariance);
    const later = velocity.r > SPEED.worthPredicting && freeBallInOneSecond(track, index);
    if (later) this.#log("ballInOneSecond", lengthOf(errorOf(ball.inOneSecond, inTeamFrame(later, moment), 2)), moment);
  }

  #scorePlayers(moment: Moment, { players = [] }: Estimate): void {
    const listed = new Set(players.map(({ teammate, unum }) => keyOf(moment, teammate, unum)));
    listed.delete(moment.ownKey);
    this.scores.ghostPlayers += players.length - [...listed].filter((key) => moment.frame.has(key)).length;

    for (const { key, teammate, unum, truth } of seenPlayers(moment, this.player)) {
      const estimate = players.find((other) => other.teammate === teammate && other.unum === unum);
      const error = errorOf(estimate?.head, inTeamFrame(truth, moment), 2);
      this.#log("playerPosition", lengthOf(error), moment, {
        distance: moment.position.distanceTo(truth),
        player: key,
      });
      if (error)
        this.scores.consistency.addSigmas("playerPosition", error, [estimate?.positionSigma, estimate?.positionSigma]);
    }
  }

  /** `error` is not finite if there was no estimate. */
  #log(
    metric: MetricName,
    error: number,
    { data, frame, ownKey }: Moment,
    seen?: { distance: number; player?: string },
  ): void {
    const moment = {
      error: Number.isFinite(error) ? error : undefined,
      recording: this.recording,
      time: frame.time,
      gameTime: data.gameState?.time,
      player: seen?.player,
      subject: seen?.player ?? (metric.startsWith("ball") ? BALL : ownKey),
    };
    this.scores.metrics[metric].add(moment, this.circumstances, seen?.distance);
  }
}
