import { clamp, turnBetween } from "../../core/geometry/angles.js";
import { VIEW_HALF_ANGLE } from "../../core/soccer/camera.js";
import type { RobotModel } from "../../core/soccer/robot.js";
import type { Surroundings } from "../../world/play-rules.js";
import { isFromOutside } from "../../world/track-history.js";
import { type Gaze, type Neck, panRange } from "./neck.js";
import { secondsToTouch, TouchRate } from "./touches.js";

/** Where the head has the ball in view, in degrees, and what it risks by looking elsewhere. */
export interface BallWindow {
  /** The pan that centres it, which may lie past a stop, and the least and most that show it. */
  readonly centre: number;
  readonly least: number;
  readonly most: number;
  /** For all of these. */
  readonly tilt: number;
  /** No pan shows it and nobody tells of it, so the head waits for it at the nearer stop. */
  readonly isBehind: boolean;
  /** Seconds since it was observed, by anyone. */
  readonly age: number;
  /** The chance per second that it leaves its predicted course unobserved. */
  readonly hazard: number;
  /** What adds to that once a robot can be at the ball, and the seconds until then, or since if negative. */
  readonly touchHazard: number;
  readonly safeSeconds: number;
}

/** The ball is kept this many degrees inside the image's edge, for the sway of a walk. */
const EDGE_MARGIN = 7;
/** Seconds from an image until the head has answered it and the next is taken. */
const LEAD = 0.17;
/** Degrees from straight ahead. */
const BEHIND = 176;
/** The head tilts down to the ball by at most these degrees, so that the horizon stays in view. */
const MOST_TILT = 50;
/** A ball that is higher than this many degrees over the horizon raises the head. */
const HIGH_BALL = 25;
/**
 * The ages in seconds at which a ball counts as missing from where it should show, as no longer reported by teammates,
 * and as lost wherever it was.
 */
const AGE = { missed: 0.15, told: 0.8, lost: 3 };
/** Images that are more seconds apart do not show how the ball moves. */
const LONGEST_GAP = 0.2;
/** Per second: with nobody near, on an unsure course, and what is left while teammates report it. */
const HAZARD = { alone: 0.005, unsure: 3, shareIfTold: 0.15 };
/** A course with this sigma of speed, in m/s, is wholly unsure. */
const UNSURE_SPEED = 0.3;
/** Teammates that have reported the ball are trusted to go on for this many seconds. */
const TOLD_SECONDS = 3;

/** Follows the ball as the gaze needs it. */
export class BallWatch {
  /** The pan at which the ball last was, and when it was observed. */
  lastPan = 0;
  observedAt = 0;
  /** Of that pan, in deg/s: the ball's own motion and the robot's turning together. */
  #panRate = 0;
  #time = -Infinity;
  #toldAt = -Infinity;
  #wasMissed = false;
  #age = Infinity;
  /** When a robot may first touch it. */
  #touchAt = -Infinity;
  readonly #touches = new TouchRate();
  /** As of its last observation, in m²/s². */
  #speedVariance = 0;

  constructor(
    private readonly neck: Neck,
    private readonly robot: RobotModel,
  ) {}

  /** Takes an image that was taken with the gaze `image`. `undefined` if the ball is lost. */
  update(world: Surroundings, image: Gaze, time: number): BallWindow | undefined {
    const { self, ball } = world;
    const relative = self && !ball ? undefined : world.relativeBall;
    if (!relative) return undefined;
    const { age } = relative;
    const { pan: bearing, tilt: depression } = this.neck.toward(relative.position);
    // A ball right behind is waited for over the shoulder that the head is at.
    const pan = Math.abs(bearing) > BEHIND && bearing * image.pan < 0 ? bearing - Math.sign(bearing) * 360 : bearing;
    const seconds = time - this.#time;
    const isNext = seconds > 0 && seconds < LONGEST_GAP;
    this.#panRate = isNext ? (this.#panRate + turnBetween(this.lastPan, pan) / seconds) / 2 : 0;
    this.#time = time;
    this.lastPan = pan;
    this.observedAt = time - age;
    if (ball && isFromOutside(ball)) this.#toldAt = time - ball.age;

    const inner = VIEW_HALF_ANGLE - EDGE_MARGIN;
    const tilt = depression < -HIGH_BALL ? depression : clamp(depression, this.neck.widestTilt, MOST_TILT);
    const range = panRange(depression, tilt, inner);
    const { reach } = this.neck;
    const isBehind = Math.abs(pan) - range > reach;
    const hasLooked = !isBehind && Math.abs(pan - image.pan) < range + EDGE_MARGIN / 2;
    const isTold = time - this.#toldAt < AGE.told;
    this.#wasMissed = age > AGE.missed && !isTold && (this.#wasMissed || hasLooked);
    if (this.#wasMissed || (age > AGE.lost && ball?.source !== "referee")) return undefined;

    const isObserved = age <= this.#age;
    if (ball && isObserved) {
      this.#touches.observe(ball, time, this.#touchAt);
      // Later the covariance also allows for unseen touches, which the hazard stands for here.
      this.#speedVariance = ball.velocityCovariance[0][0] + ball.velocityCovariance[1][1];
    }
    const touchAt = time + (self && ball ? secondsToTouch(ball, self, world.players, this.robot) : 0);
    // A touch that may have come while the ball was out of view counts until it is seen again.
    if (isObserved || this.#touchAt > time) this.#touchAt = touchAt;
    this.#age = age;
    const isLeftToOthers = isTold && isBehind;
    const drift = clamp(this.#panRate * (LEAD + this.neck.lag), -range, range);
    const share = time - this.#toldAt < TOLD_SECONDS ? HAZARD.shareIfTold : 1;
    const unsure = HAZARD.unsure * Math.min(this.#speedVariance / UNSURE_SPEED ** 2, 1);
    return {
      centre: pan,
      least: isLeftToOthers ? -reach : Math.min(pan - range + Math.max(drift, 0), reach),
      most: isLeftToOthers ? reach : Math.max(pan + range + Math.min(drift, 0), -reach),
      tilt,
      isBehind: isBehind && !isTold,
      age,
      hazard: share * Math.max(HAZARD.alone, unsure),
      touchHazard: share * this.#touches.perSecond,
      safeSeconds: this.#touchAt - time,
    };
  }
}
