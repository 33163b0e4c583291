import { clamp, turnBetween } from "../geometry/angles.js";
import { CAMERA } from "../soccer/camera.js";
import type { BallEstimate } from "../world/ball/ball-estimate.js";
import type { Place, Surroundings } from "../world/play-rules.js";
import { isFromOutside } from "../world/track-history.js";
import { type Gaze, type Neck, panRange } from "./neck.js";

/** Where the head has the ball in view, in degrees, and what it risks by looking elsewhere. */
export interface BallWindow {
  /** The pan that centres it, and the least and most that show it. They may lie past the stops. */
  readonly centre: number;
  readonly least: number;
  readonly most: number;
  /** For all of these. */
  readonly tilt: number;
  /** Seconds since it was observed, by anyone. */
  readonly age: number;
  /** The chance per second that it leaves its predicted course unobserved. */
  readonly hazard: number;
}

/** The ball is kept this many degrees inside the image's edge, for the sway of a walk. */
const EDGE_MARGIN = 7;
/** Seconds from an image until the head has answered it and the next is taken. */
const LEAD = 0.12;
/** The head tilts by this share of the ball's depression, within these degrees, so that the horizon stays in view. */
const TILT = { share: 0.6, least: 8, most: 50 };
/** A ball that is higher than this many degrees over the horizon raises the head. */
const HIGH_BALL = 25;
/** The ages in seconds of a ball that the last images lacked, that teammates no longer report, and that may be anywhere. */
const AGE = { missed: 0.15, told: 0.8, lost: 3 };
/** Images that are more seconds apart do not show how the ball moves. */
const LONGEST_GAP = 0.2;
/** Per second: with nobody near, with a robot at the ball, and what is left while teammates report it. */
const HAZARD = { alone: 0.02, contested: 1, shareIfTold: 0.15 };
/** A robot this many metres from the ball can touch it before the head is back, on top of the ball's way in these seconds. */
const CONTEST = { metres: 1.2, seconds: 0.5 };
/** A course with this sigma of speed, in m/s, is as unsafe as a contested ball. */
const UNSURE_SPEED = 0.3;
/** Teammates that have reported the ball are trusted to go on for this many seconds. */
const TOLD_SECONDS = 3;

/** Follows the ball as the gaze needs it. */
export class BallWatch {
  /** The pan at which the ball last was. */
  lastPan = 0;
  /** Of that pan, in deg/s: the ball's own motion and the robot's turning together. */
  #panRate = 0;
  #time = -Infinity;
  #toldAt = -Infinity;
  #wasMissed = false;
  #age = Infinity;
  /** As of its last observation, in m²/s². */
  #speedVariance = 0;

  constructor(private readonly neck: Neck) {}

  /** Takes an image that was taken with the gaze `image`. `undefined` if the ball is lost. */
  update(world: Surroundings, image: Gaze, time: number): BallWindow | undefined {
    const { self, ball } = world;
    const relative = self && !ball ? undefined : world.relativeBall;
    if (!relative) return undefined;
    const { age } = relative;
    const { pan, tilt: depression } = this.neck.toward(relative.position);
    const seconds = time - this.#time;
    const isNext = seconds > 0 && seconds < LONGEST_GAP;
    this.#panRate = isNext ? (this.#panRate + turnBetween(this.lastPan, pan) / seconds) / 2 : 0;
    this.#time = time;
    this.lastPan = pan;
    if (ball && isFromOutside(ball)) this.#toldAt = time - ball.age;

    const inner = CAMERA.halfAngle - EDGE_MARGIN;
    const tilt = TILT.share * depression;
    const kept = depression < -HIGH_BALL ? tilt : clamp(tilt, TILT.least, TILT.most);
    const range = panRange(depression, kept, inner);
    const isInReach = Math.abs(pan) - range < this.neck.reach;
    const hasLooked = Math.abs(pan - image.pan) < range + EDGE_MARGIN / 2 || !isInReach;
    const isTold = time - this.#toldAt < AGE.told;
    this.#wasMissed = age > AGE.missed && !isTold && (this.#wasMissed || hasLooked);
    if (this.#wasMissed || (age > AGE.lost && ball?.source !== "referee")) return undefined;

    // Later the covariance also allows for unseen touches, which the hazard stands for here.
    if (ball && age <= this.#age) this.#speedVariance = ball.velocityCovariance[0][0] + ball.velocityCovariance[1][1];
    this.#age = age;
    const drift = clamp(this.#panRate * LEAD, -range, range);
    const risk = self && ball ? hazardOf(ball, self.torso.position, world) : HAZARD.contested;
    const unsure = HAZARD.contested * Math.min(this.#speedVariance / UNSURE_SPEED ** 2, 1);
    return {
      centre: pan,
      least: pan - range + Math.max(drift, 0),
      most: pan + range + Math.min(drift, 0),
      tilt: kept,
      age,
      hazard: Math.max(risk, unsure) * (time - this.#toldAt < TOLD_SECONDS ? HAZARD.shareIfTold : 1),
    };
  }
}

function hazardOf(ball: BallEstimate, self: Place, { players }: Surroundings): number {
  const { position, velocity } = ball;
  const near = CONTEST.metres + CONTEST.seconds * velocity.r;
  const isNear = ({ x, y }: Place, sigma: number): boolean =>
    (x - position.x) ** 2 + (y - position.y) ** 2 < (near + Math.min(sigma, CONTEST.metres)) ** 2;
  const isContested = isNear(self, 0) || players.some((player) => isNear(player.position, player.positionSigma));
  return isContested ? HAZARD.contested : HAZARD.alone;
}
