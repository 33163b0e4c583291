import { clamp } from "../../core/geometry/angles.js";
import { VIEW_HALF_ANGLE } from "../../core/soccer/camera.js";
import type { FieldDimensions } from "../../servers/field.js";
import { CYCLE_SECONDS } from "../../core/soccer/physics.js";
import type { JointAngles, RobotModel } from "../../core/soccer/robot.js";
import type { Surroundings } from "../../world/play-rules.js";
import { ballRisk } from "./ball-risk.js";
import { BallWatch, type BallWindow } from "./ball-watch.js";
import { type Gaze, Neck, panRange } from "./neck.js";
import { checkedWeight, type LookAroundOptions } from "./options.js";
import { type Head, PlayerWatch } from "./player-watch.js";
import { Sweep } from "./sweep.js";

/** Seconds for which the head follows the last plan before a new one acts. */
const COMMAND_DELAY = CYCLE_SECONDS;
/** A second with a wrong ball costs as much as this many seconds with every player wrong. */
const BALL_COST = 4;
/** The head takes the ball's tilt if it will be within these `degrees` of showing it, `seconds` after the plan acts. */
const NEAR_BALL = { degrees: 35, seconds: 0.06 };
/** A pose that vision has not confirmed for this many seconds needs landmarks. */
const POSE_AGE = 0.5;
/** Seconds. If a search does not bring the pose back, the ball gets its turn before the next. */
const POSE_SEARCH = { lasts: 1.5, every: 4 };

/**
 * Chooses where the head looks next. It sweeps while the ball or the pose is lost. Otherwise it pans to and fro, as far
 * as pays: the worth of the players that come into view, less the risk to the ball and the delay to the rest.
 * It reads no clock and draws no random number. Angles are in degrees and times in seconds.
 */
export class GazePlanner {
  readonly #neck: Neck;
  readonly #sweep: Sweep;
  readonly #ball: BallWatch;
  readonly #players: PlayerWatch;
  #goal: Gaze | undefined;
  /** The torso's, when it was last known. */
  #heading = 0;
  /** 1 while the head goes left, and -1 right. */
  #side = 1;
  #poseLostAt: number | undefined;

  constructor(robot: RobotModel, field: FieldDimensions) {
    this.#neck = new Neck(robot);
    this.#sweep = new Sweep(this.#neck);
    this.#ball = new BallWatch(this.#neck, robot);
    this.#players = new PlayerWatch(this.#neck, field);
  }

  /** The neck's targets after an image, from the joint angles that came with it and the estimates that have taken it. */
  plan(
    world: Surroundings,
    joints: JointAngles,
    time: number,
    options: LookAroundOptions,
  ): { hj1: number; hj2: number } {
    const image = { pan: joints.hj1 ?? 0, tilt: this.#neck.down * (joints.hj2 ?? 0) };
    const { self } = world;
    const torso = self?.posture === "upright" ? self.torso : undefined;
    this.#heading = torso?.heading ?? this.#heading;
    const head = {
      heading: this.#heading,
      pan: image.pan,
      start: this.#neck.panAfter(image.pan, this.#goal?.pan ?? image.pan, COMMAND_DELAY),
      halfWidth: panRange(0, image.tilt, VIEW_HALF_ANGLE),
    };
    this.#players.update(head, torso?.position, world.players, options.players ?? 1, time);
    this.#sweep.notice(image.pan, time);
    this.#poseLostAt = self && self.age < POSE_AGE ? undefined : (this.#poseLostAt ?? time);

    const ballWeight = checkedWeight(options.ball ?? 1, "ball");
    const ball = ballWeight > 0 ? this.#ball.update(world, image, time) : undefined;
    const needsPose = (time - (this.#poseLostAt ?? NaN)) % POSE_SEARCH.every < POSE_SEARCH.lasts;
    // The wait for a ball that is behind the robot lasts only while a search could still find a moved one in time.
    const needsBall = ball ? ball.isBehind && this.#sweep.lateness(image.pan, 0, -ball.age) > 0 : ballWeight > 0;
    if (needsPose || needsBall) {
      const { pan, tilt } = this.#sweep.next(image.pan, this.#ball);
      // A ball that is only behind the robot needs no search to the horizon.
      this.#goal = { pan, tilt: world.ball && !needsPose ? Math.max(tilt, this.#neck.widestTilt) : tilt };
    } else {
      this.#sweep.end();
      const pan = this.#bestPan(head, ball, ballWeight);
      const next = this.#neck.panAfter(head.start, pan, NEAR_BALL.seconds);
      const isAtBall = ball && Math.abs(next - clamp(next, ball.least, ball.most)) < NEAR_BALL.degrees;
      this.#goal = { pan, tilt: isAtBall ? ball.tilt : this.#neck.widestTilt };
    }
    return { hj1: this.#goal.pan, hj2: this.#neck.down * this.#goal.tilt };
  }

  /** The head keeps its direction while going on pays for the delay to all else, and then takes the better side. */
  #bestPan(head: Head, ball: BallWindow | undefined, ballWeight: number): number {
    const riskOf = (pan: number): number =>
      ball ? BALL_COST * ballWeight * ballRisk(ball, head.start, pan, this.#neck, this.#sweep) : 0;
    const onward = this.#players.bestTurn(this.#side, head, riskOf);
    if (onward && onward.net > 0) return onward.pan;
    // On its way back to the ball it does not turn before an image has shown it, or it could dither just short of that.
    const isReturning = ball && this.#side * (clamp(head.pan, ball.least, ball.most) - head.pan) > 0;
    const back = isReturning ? undefined : this.#players.bestTurn(-this.#side, head, riskOf);
    if (back && !(onward && onward.net >= back.net)) {
      this.#side = -this.#side;
      return back.pan;
    }
    // With nothing to gain, the head rests on the ball.
    return onward?.pan ?? clamp(ball?.centre ?? head.start, -this.#neck.reach, this.#neck.reach);
  }
}
