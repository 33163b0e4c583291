import { PitchsightError } from "../../core/errors/pitchsight-error.js";
import type { Matrix3 } from "../../core/geometry/matrix.js";
import { type PointInput, toVector, Vector3D } from "../../core/geometry/vector.js";
import { type BallState, copyBall } from "../../core/soccer/ball-motion.js";
import { CYCLE_SECONDS } from "../../core/soccer/physics.js";
import type { ObservationSource, TrackHistory } from "../track-history.js";
import { BALL_TUNING } from "../tuning.js";
import type { BallHypothesis } from "./ball-hypothesis.js";
import { BallPath } from "./ball-path.js";
import { type Crossing, findCrossing } from "./crossing.js";

/** Metres. */
const FAR_FROM_GOALS = 1000;

/**
 * Where and when a player can first reach the ball.
 *
 * @category World model
 */
export interface Interception {
  /** The ball's centre then, in metres in the team frame. */
  readonly position: Vector3D<"team">;
  /** From now. */
  readonly seconds: number;
}

/**
 * The ball in one cycle, in the team frame. Immutable. Predictions know the ground and the goals, and assume that no
 * robot touches it.
 *
 * @example
 * ```ts
 * const { world } = await Agent.connect({ teamName: "Blue" });
 * if (world.ball && world.self) {
 *   const meeting = world.ball.intercept(world.self.torso.position, 0.7);
 *   console.log(world.ball.predict(1), world.ball.stopPosition, meeting?.seconds);
 * }
 * ```
 * @category World model
 */
export class BallEstimate {
  /** Of the centre, in metres. */
  readonly position: Vector3D<"team">;
  /** m/s. */
  readonly velocity: Vector3D<"team">;
  /** Of the position, in m². While the ball is unseen it also allows for touches. */
  readonly covariance: Matrix3;
  /** Of the velocity, in m²/s². */
  readonly velocityCovariance: Matrix3;
  /** `flying` includes bouncing. */
  readonly motion: "resting" | "rolling" | "flying";
  /** Seconds since it was last seen, placed by the referee or observed from outside. */
  readonly age: number;
  /** Which of those it was. */
  readonly source: ObservationSource;
  /** Seconds since the agent's own camera saw it from a known pose. `undefined` if it never has. */
  readonly sightingAge: number | undefined;
  readonly #filter: BallHypothesis;
  #stopPosition: Vector3D<"team"> | undefined;
  #path: BallPath | undefined;

  /** Only a {@link WorldModel} makes these. For a ball of your own, see {@link WorldModel.observe}. */
  private constructor(filter: BallHypothesis, isOnGround: boolean, history: TrackHistory, secondsInPlay: number) {
    const touched = unseenTouchVariance(secondsInPlay);
    this.position = Vector3D.cartesian(filter.x, filter.y, filter.z);
    this.velocity = Vector3D.cartesian(filter.u, filter.v, isOnGround ? 0 : filter.w);
    this.covariance = [
      [filter.xx + touched.position, filter.xy, 0],
      [filter.xy, filter.yy + touched.position, 0],
      [0, 0, filter.zz],
    ];
    this.velocityCovariance = [
      [filter.uu + touched.velocity, filter.uv, 0],
      [filter.uv, filter.vv + touched.velocity, 0],
      [0, 0, filter.ww],
    ];
    this.motion = !isOnGround ? "flying" : this.velocity.r < BALL_TUNING.restingSpeed ? "resting" : "rolling";
    this.age = history.age;
    this.source = history.source;
    this.sightingAge = history.sightingAge;
    this.#filter = filter;
  }

  /** @internal It keeps `filter`, which must not change afterwards. */
  static of(filter: BallHypothesis, isOnGround: boolean, history: TrackHistory, secondsInPlay: number): BallEstimate {
    return new BallEstimate(filter, isOnGround, history, secondsInPlay);
  }

  /** Of this server's ball, in metres. */
  get radius(): number {
    return this.#filter.physics.radius;
  }

  /** Where it will come to rest, in metres. */
  get stopPosition(): Vector3D<"team"> {
    // On a path of its own, so that it does not depend on how far another question has followed the ball.
    return (this.#stopPosition ??= new BallPath(this.#start(), this.#filter.physics).positionAt(Infinity));
  }

  /** Where it will be in `seconds`, in metres, with drag, bounces and rebounds from posts, bars and nets. */
  predict(seconds: number): Vector3D<"team"> {
    if (!(seconds >= 0))
      throw new PitchsightError("INVALID_OPTIONS", `predict() needs 0 or more seconds, not ${seconds}.`);
    if (seconds === Infinity) return this.stopPosition;
    return seconds === 0 ? this.position : this.path.positionAt(seconds / CYCLE_SECONDS);
  }

  /**
   * The earliest meeting with a player who starts at `from` and moves at `speed` m/s in any direction.
   * `undefined` if the player never gets there, which needs a speed of 0.
   *
   * @param from - In metres in the team frame. Its height is ignored.
   * @param reach - How near along the ground counts as there, and the highest ball that counts, in metres.
   */
  intercept(
    from: PointInput<"team">,
    speed: number,
    reach: { distance?: number; height?: number } = {},
  ): Interception | undefined {
    const start = toVector(from, "intercept()", "INVALID_OPTIONS");
    const { distance = 0, height = 0.5 } = reach;
    if (!(speed >= 0 && distance >= 0 && height >= this.#filter.physics.radius)) {
      const message =
        "intercept() needs a speed and distance of 0 or more, and a height of at least the ball's radius.";
      throw new PitchsightError("INVALID_OPTIONS", message);
    }
    const { path } = this;
    for (let cycles = 0; path.movesAfter(cycles); cycles++) {
      const [position, seconds] = [path.positionAt(cycles), cycles * CYCLE_SECONDS];
      const way = Math.hypot(position.x - start.x, position.y - start.y) - distance;
      if (position.z <= height && way <= speed * seconds) return { position, seconds };
    }
    const position = this.stopPosition;
    const rest = Math.hypot(position.x - start.x, position.y - start.y) - distance;
    const arrival = rest <= 0 ? 0 : rest / speed;
    const seconds = Math.max(path.cycles * CYCLE_SECONDS, arrival);
    return Number.isFinite(arrival) ? { position, seconds } : undefined;
  }

  /**
   * Where, when and how high the ball's centre first passes over the line on the ground between two points.
   * `undefined` if it stops short, rebounds or passes beside. To learn of near misses too, give a longer line.
   *
   * @example
   * ```ts
   * const { world } = await Agent.connect({ teamName: "Blue" });
   * const shot = world.ball?.crossing([-15, -3], [-15, 3]);
   * const mayGoIn = shot && Math.abs(shot.position.y) < 1.05 + 2 * shot.positionSigma;
   * ```
   * @param from - One end, in metres in the team frame. Heights are ignored.
   * @param to - The other end.
   */
  crossing(from: PointInput<"team">, to: PointInput<"team">): Crossing | undefined {
    const start = toVector(from, "crossing()", "INVALID_OPTIONS");
    const end = toVector(to, "crossing()", "INVALID_OPTIONS");
    if (start.x === end.x && start.y === end.y) {
      throw new PitchsightError("INVALID_OPTIONS", "crossing() needs two points that are apart on the ground.");
    }
    return findCrossing(this.#start(), this.#filter, start, end);
  }

  /** @internal The way in metres of this server's ball on open ground in that time, from these m/s without spin. */
  rollFrom(u: number, v: number, seconds = Infinity): Vector3D<"team"> {
    const { physics } = this.#filter;
    const [x, y, z] = [FAR_FROM_GOALS, FAR_FROM_GOALS, physics.restingHeight];
    const path = new BallPath({ x, y, z, u, v, w: 0, rolling: 0, spinX: 0, spinY: 0, spinZ: 0 }, physics);
    return path.positionAt(seconds / CYCLE_SECONDS).minus(Vector3D.cartesian(x, y, z));
  }

  #start(): BallState {
    const ball = copyBall(this.#filter);
    if (this.motion !== "flying") {
      ball.z = this.#filter.physics.restingHeight;
      ball.w = 0;
    }
    return ball;
  }

  /** @internal */
  get path(): BallPath {
    return (this.#path ??= new BallPath(this.#start(), this.#filter.physics));
  }
}

/** What touches that nobody saw add to the variances in so many seconds: the velocity does a bounded random walk. */
export function unseenTouchVariance(seconds: number): { position: number; velocity: number } {
  const walked = BALL_TUNING.touchDiffusion * seconds;
  return {
    position: Math.min((walked * seconds * seconds) / 3, walked),
    velocity: Math.min(walked, BALL_TUNING.mostTouchVariance),
  };
}
