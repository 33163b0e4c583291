import { clamp, DEGREES_PER_RADIAN, turnBetween } from "../geometry/angles.js";
import { VIEW_HALF_ANGLE } from "../soccer/camera.js";
import type { RobotModel } from "../soccer/robot.js";
import type { Surroundings } from "../world/play-rules.js";
import { isFromOutside } from "../world/track-history.js";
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
  /** Seconds since it was observed, by anyone. */
  readonly age: number;
  /** The chance per second that it leaves its predicted course unobserved. */
  readonly hazard: number;
  /** What adds to that once a robot can be at the ball, and the seconds until then, or since if negative. */
  readonly touchHazard: number;
  readonly safeSeconds: number;
}

/** The ball is kept this many degrees inside the image's edge, for the sway of a walk. */
const EDGE_MARGIN = 5;
/** Seconds from an image until the head has answered it and the next is taken. */
const LEAD = 0.12;
/** Degrees from straight ahead. */
const BEHIND = 176;
/** The head tilts by this share of the ball's depression, up to these degrees, so that the horizon stays in view. */
const TILT = { share: 0.6, most: 50 };
/** A ball that is higher than this many degrees over the horizon raises the head. */
const HIGH_BALL = 25;
/**
 * The ages in seconds at which a ball counts as missing from where it should show, as not coming back from behind the
 * robot, as no longer reported by teammates, and as lost wherever it was.
 */
const AGE = { missed: 0.15, behind: 0.7, told: 0.8, lost: 3 };
/** Images that are more seconds apart do not show how the ball moves. */
const LONGEST_GAP = 0.2;
/** Per second: with nobody near, on an unsure course, and what is left while teammates report it. */
const HAZARD = { alone: 0.005, unsure: 1, shareIfTold: 0.15 };
/** If a touch may come within `seconds`, the ball is kept this many `metres` farther inside the image. */
const KICK_ROOM = { seconds: 0.3, metres: 0.25 };
/** Seconds that a look away takes on top of the way there and back, for an image at the far end. */
const TURN_SECONDS = 0.04;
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
    const tilt = TILT.share * depression;
    const kept = depression < -HIGH_BALL ? tilt : clamp(tilt, this.neck.widestTilt, TILT.most);
    const range = panRange(depression, kept, inner);
    const { reach } = this.neck;
    const isBehind = Math.abs(pan) - range > reach;
    const hasLooked = isBehind ? age > AGE.behind : Math.abs(pan - image.pan) < range + EDGE_MARGIN / 2;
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
    const room = this.#touchAt < time + KICK_ROOM.seconds ? KICK_ROOM.metres / relative.position.r : 0;
    const held = Math.max(range - room * DEGREES_PER_RADIAN, range / 2);
    const drift = clamp(this.#panRate * (LEAD + this.neck.lag), -held, held);
    const share = time - this.#toldAt < TOLD_SECONDS ? HAZARD.shareIfTold : 1;
    const unsure = HAZARD.unsure * Math.min(this.#speedVariance / UNSURE_SPEED ** 2, 1);
    return {
      centre: pan,
      least: isLeftToOthers ? -reach : Math.min(pan - held + Math.max(drift, 0), reach),
      most: isLeftToOthers ? reach : Math.max(pan + held + Math.min(drift, 0), -reach),
      tilt: kept,
      age,
      hazard: share * Math.max(HAZARD.alone, unsure),
      touchHazard: share * this.#touches.perSecond,
      safeSeconds: this.#touchAt - time,
    };
  }
}

/** The seconds with a wrong ball that a turn from `start` to `pan` and back adds, on average, to going straight to it. */
export function ballRisk(ball: BallWindow, start: number, pan: number, { speed, lag }: Neck): number {
  const { least, most, age } = ball;
  const edge = clamp(pan, least, most);
  if (edge === pan) return 0;
  const back = (Math.abs(pan - start) + Math.abs(pan - edge)) / speed + TURN_SECONDS + 2 * lag;
  const toEdge = Math.abs(edge - start) / speed;
  // A head that is still in the window, or has to cross it, sees the ball until it passes the edge.
  if ((start - edge) * (pan - edge) <= 0) return secondsWrong(ball, toEdge, back);
  return secondsWrong(ball, -age, back) - secondsWrong(ball, -age, toEdge);
}

/** While it is unseen between two times. A touch at any moment leaves it wrong for the rest: hazard · seconds² / 2. */
function secondsWrong({ hazard, touchHazard, safeSeconds }: BallWindow, from: number, to: number): number {
  return (hazard * (to - from) ** 2 + touchHazard * Math.max(0, to - Math.max(from, safeSeconds)) ** 2) / 2;
}
