import { clamp, turnBetween } from "../geometry/angles.js";
import { VIEW_HALF_ANGLE } from "../soccer/camera.js";
import type { RobotModel } from "../soccer/robot.js";
import type { BallEstimate } from "../world/ball/ball-estimate.js";
import type { Place, Surroundings } from "../world/play-rules.js";
import type { PlayerEstimate } from "../world/players/player-estimate.js";
import { isFromOutside } from "../world/track-history.js";
import { type Gaze, type Neck, panRange } from "./neck.js";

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
  /** What adds to that once a robot can be at the ball, and the seconds until then. */
  readonly touchHazard: number;
  readonly safeSeconds: number;
}

/** The ball is kept this many degrees inside the image's edge, for the sway of a walk. */
const EDGE_MARGIN = 5;
/** Seconds from an image until the head has answered it and the next is taken. */
const LEAD = 0.12;
/** Degrees from straight ahead. */
const BEHIND = 176;
/** The head tilts by this share of the ball's depression, within these degrees, so that the horizon stays in view. */
const TILT = { share: 0.6, least: 8, most: 50 };
/** A ball that is higher than this many degrees over the horizon raises the head. */
const HIGH_BALL = 25;
/**
 * The ages in seconds at which a ball counts as missing from where it should show, as not coming back from behind the
 * robot, as no longer reported by teammates, and as lost wherever it was.
 */
const AGE = { missed: 0.15, behind: 0.7, told: 0.8, lost: 3 };
/** Images that are more seconds apart do not show how the ball moves. */
const LONGEST_GAP = 0.2;
/** Per second: with nobody near, on an unsure course, with a robot at the ball, and what is left while teammates report it. */
const HAZARD = { alone: 0.005, unsure: 1, contested: 3, shareIfTold: 0.15 };
/** A robot touches a ball from this many times its torso's height, and walks at up to this many m/s. */
const TOUCH = { contact: 1.2, walkSpeed: 0.8 };
/** Seconds: of an unobserved player's walk toward the ball, and of the ball's way that is checked for players. */
const HORIZON = 0.5;
/** Seconds that a look away takes on top of the way there and back, for an image at the far end. */
const TURN_SECONDS = 0.04;
/** A course with this sigma of speed, in m/s, is wholly unsure. */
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

  readonly #contact: number;

  constructor(
    private readonly neck: Neck,
    robot: RobotModel,
  ) {
    this.#contact = TOUCH.contact * robot.standingHeight;
  }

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
    if (ball && isFromOutside(ball)) this.#toldAt = time - ball.age;

    const inner = VIEW_HALF_ANGLE - EDGE_MARGIN;
    const tilt = TILT.share * depression;
    const kept = depression < -HIGH_BALL ? tilt : clamp(tilt, TILT.least, TILT.most);
    const range = panRange(depression, kept, inner);
    const { reach } = this.neck;
    const isBehind = Math.abs(pan) - range > reach;
    const hasLooked = isBehind ? age > AGE.behind : Math.abs(pan - image.pan) < range + EDGE_MARGIN / 2;
    const isTold = time - this.#toldAt < AGE.told;
    this.#wasMissed = age > AGE.missed && !isTold && (this.#wasMissed || hasLooked);
    if (this.#wasMissed || (age > AGE.lost && ball?.source !== "referee")) return undefined;

    // Later the covariance also allows for unseen touches, which the hazard stands for here.
    if (ball && age <= this.#age) this.#speedVariance = ball.velocityCovariance[0][0] + ball.velocityCovariance[1][1];
    this.#age = age;
    const isLeftToOthers = isTold && isBehind;
    const drift = clamp(this.#panRate * (LEAD + this.neck.lag), -range, range);
    const share = time - this.#toldAt < TOLD_SECONDS ? HAZARD.shareIfTold : 1;
    const unsure = HAZARD.unsure * Math.min(this.#speedVariance / UNSURE_SPEED ** 2, 1);
    return {
      centre: pan,
      least: isLeftToOthers ? -reach : Math.min(pan - range + Math.max(drift, 0), reach),
      most: isLeftToOthers ? reach : Math.max(pan + range + Math.min(drift, 0), -reach),
      tilt: kept,
      age,
      hazard: share * Math.max(HAZARD.alone, unsure),
      touchHazard: share * HAZARD.contested,
      safeSeconds: self && ball ? this.#secondsToTouch(ball, self.torso.position, world.players) : 0,
    };
  }

  /** Seconds until the nearest robot can touch the ball, if it walks straight at where the ball is or is about to be. */
  #secondsToTouch({ position, velocity }: BallEstimate, self: Place, players: readonly PlayerEstimate[]): number {
    const [wayX, wayY] = [velocity.x * HORIZON, velocity.y * HORIZON];
    const secondsFor = ({ x, y }: Place, age: number): number => {
      const [dx, dy] = [x - position.x, y - position.y];
      const along = clamp((dx * wayX + dy * wayY) / (wayX * wayX + wayY * wayY + 1e-9), 0, 1);
      const gap = Math.sqrt((dx - along * wayX) ** 2 + (dy - along * wayY) ** 2) - this.#contact;
      return Math.max(gap / TOUCH.walkSpeed - Math.min(age, HORIZON), (along * HORIZON) / 2);
    };
    let soonest = secondsFor(self, 0);
    for (const player of players) soonest = Math.min(soonest, secondsFor(player.position, player.age));
    return soonest;
  }
}

/** The seconds with a wrong ball that a turn from `start` to `pan` and back adds, on average, to going straight to it. */
export function ballRisk(ball: BallWindow, start: number, pan: number, { speed, lag }: Neck): number {
  const { least, most, age, hazard, safeSeconds } = ball;
  const away = Math.max(least - start, start - most, 0) / speed;
  const back = Math.max(least - pan, pan - most, 0) / speed;
  if (back === 0) return 0;
  // A turn across the window shows the ball on the way.
  const isAcross = (start < least && pan > most) || (start > most && pan < least);
  const soonest = isAcross || away === 0 ? 0 : age + away;
  const unseen = TURN_SECONDS + 2 * lag + (isAcross || away === 0 ? 2 * back : age + Math.max(2 * back - away, away));
  // A touch at any moment leaves the ball wrong for the rest of the time unseen: hazard · seconds² / 2.
  const open = (seconds: number): number => Math.max(0, seconds - safeSeconds - (away === 0 ? 0 : age)) ** 2;
  return (hazard * (unseen ** 2 - soonest ** 2) + ball.touchHazard * (open(unseen) - open(soonest))) / 2;
}
