import type { Phase } from "../core/soccer/play-mode.js";
import type { BallEstimate } from "./ball/ball-estimate.js";
import type { Place } from "./place.js";
import { groundDistance, type Surroundings } from "./play-rules.js";
import type { TrackingModel } from "./tracking-model.js";

/** Cycles after a restart until the ball's new course is known, and between two looks at it. */
const SETTLING_CYCLES = 25;
const CYCLES_PER_CHECK = 5;
/** A ball whose stop moves by these metres, plus this share of the way it had left, has been touched. */
const TOUCH = { metres: 0.3, shareOfWay: 0.4 };
/** Seconds. A ball that was just observed shows its course, and one unobserved for long may have been touched. */
const BALL_AGE = { fresh: 0.1, stale: 2 };

/** Follows whether the agent took a restart and nobody has touched the ball since. No perceptor tells either. */
export class DoubleTouchWatch {
  /** Whether the agent's next touch would be a foul. */
  isBarred: boolean | undefined = false;

  #cycles = 0;
  /** Where the untouched ball will stop, and by how many metres that may be wrong. */
  #course: { readonly stop: Place; readonly tolerance: number } | undefined;

  constructor(private readonly model: TrackingModel) {}

  /** A restart at `spot` has ended before its time, so somebody took it: the player nearest to the spot or the ball. */
  start(restart: Phase, spot: Place | undefined, world: Surroundings): void {
    this.#cycles = 0;
    this.#course = undefined;
    const isForbidden = this.model.rules.play.forbidsDoubleTouch(restart, world.players);
    const isTaker = isForbidden !== false && this.#isTaker(spot, world);
    this.isBarred = isTaker === false ? false : isTaker && isForbidden;
  }

  /** Takes one cycle of open play, while {@link isBarred} is not false. */
  update(world: Surroundings): void {
    if (++this.#cycles < SETTLING_CYCLES || this.#cycles % CYCLES_PER_CHECK !== 0) return;
    const { ball } = world;
    if (!ball || ball.age > BALL_AGE.stale) this.isBarred = undefined;
    else if (ball.age <= BALL_AGE.fresh && ball.motion !== "flying") this.#followCourse(ball);
  }

  #followCourse(ball: BallEstimate): void {
    const stop = ball.stopPosition;
    const sigma = Math.sqrt(ball.covariance[0][0] + ball.covariance[1][1]);
    const tolerance = TOUCH.metres + TOUCH.shareOfWay * groundDistance(stop, ball.position) + 3 * sigma;
    const course = this.#course;
    if (course && groundDistance(stop, course.stop) > course.tolerance + 3 * sigma) this.isBarred = false;
    // Only a much surer course replaces the last, so that small pushes add up.
    else if (!course || tolerance < 0.8 * course.tolerance) this.#course = { stop, tolerance };
  }

  #isTaker(spot: Place | undefined, { self, ball, relativeBall, players }: Surroundings): boolean | undefined {
    const { reach } = this.model.robots;
    const places = [spot, ball?.position].filter((place) => place !== undefined);
    if (!self || places.length === 0)
      return relativeBall && relativeBall.position.r - relativeBall.positionSigma > 2 * reach ? false : undefined;
    const distanceOf = (robot: Place): number => Math.min(...places.map((place) => groundDistance(robot, place)));
    const own = distanceOf(self.torso.position);
    const others = Math.min(...players.filter(({ age }) => age <= BALL_AGE.stale).map((p) => distanceOf(p.position)));
    if (own > 2 * reach || others < own - reach / 2) return false;
    return own < reach && own < others - reach / 4 ? true : undefined;
  }
}
