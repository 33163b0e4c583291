import { clamp, DEGREES_PER_RADIAN, RADIANS_PER_DEGREE, turnBetween } from "../../core/geometry/angles.js";
import { Pose } from "../../core/geometry/pose.js";
import { Vector3D } from "../../core/geometry/vector.js";
import type { BallEstimate } from "../../world/ball/ball-estimate.js";
import type { Agility } from "../footwork.js";
import { GoalNets } from "../goal-nets.js";
import { LegKinematics } from "../leg-kinematics.js";
import { MODEST_AGILITY } from "../locomotion.js";
import { distanceBetween, length } from "../math.js";
import { Progress } from "../progress.js";
import type { MotionAgent, MotionStatus } from "../skill.js";
import type { Walker, WalkVelocity } from "../walker.js";

/** A place beside the ball, through which the midpoint of the ankles should pass. Metres and degrees, team frame. */
export interface Mark {
  readonly ball: Vector3D<"team">;
  /** Of the robot at the mark. */
  readonly heading: number;
  /** Where the ball then is: ahead of the robot, and to its left. */
  readonly ahead: number;
  readonly left: number;
  /** In m/s. */
  readonly speed: number;
  /** How far to the side and off the heading it may be passed. */
  readonly tolerance: { readonly metres: number; readonly degrees: number };
  /** The foot that must land at the mark. Without one the robot walks on, into the ball. */
  readonly foot?: "left" | "right";
}

/** In standing heights: from farther away `walkTo` steers, and from nearer only the gait is exact enough. */
const RANGE = { far: 4, precise: 1.3 };
/** In standing heights: the room between the ball and the robot's middle, and how far it holds back until lined up. */
const CLEARANCE = 0.42;
const HOLD_BACK = 0.2;
/** Within so many degrees of the line behind the ball, the ball is not in the way. */
const OPEN_CONE = 40;
/** The shares of the walk's acceleration and rate of turn that the plan counts on. */
const SHARE = { braking: 0.7, turning: 1.1 };
/** How much longer than planned the steps may be, before two more are taken. */
const STRETCH = 1.1;
const MOST_STEPS = 40;

/** Where the ball will be by then. */
export function ballIn(ball: BallEstimate, seconds: number): Vector3D<"team"> {
  return ball.motion === "resting" ? ball.position : seconds === Infinity ? ball.stopPosition : ball.predict(seconds);
}

/** Steers round the ball and through a {@link Mark} without stopping. */
export class RunUp {
  readonly #ankleOnFoot: Vector3D<"part">;
  readonly #progress: Progress;

  constructor(
    private readonly agent: MotionAgent,
    private readonly walker: Walker,
  ) {
    this.#ankleOnFoot = new LegKinematics(agent.robot, "left").ankleOnFoot;
    this.#progress = new Progress(agent);
  }

  /** Where the robot would stand with the other foot beside the supporting one. It needs a pose. */
  get footing(): Pose<"team", "torso"> {
    const { self, body } = this.agent.world;
    const { torso } = self!;
    const { support, stanceWidth = 0 } = this.walker.footwork ?? {};
    if (!support)
      return Pose.fromHeading(
        torso.toParent(
          body.parts.lfoot.position
            .plus(body.parts.rfoot.position)
            .times(0.5)
            .plus(Vector3D.from(this.#ankleOnFoot.toArray())),
        ),
        torso.heading,
      );
    const foot = torso.compose(body.parts[support === "left" ? "lfoot" : "rfoot"]);
    const inward = (support === "left" ? -stanceWidth : stanceWidth) / 2;
    return Pose.fromHeading(foot.toParent(this.#ankleOnFoot.plus(Vector3D.cartesian(0, inward, 0))), foot.heading);
  }

  /** About how long the way to the mark takes. */
  seconds(mark: Mark): number {
    const { maxForward, maxTurn, accelerationX } = this.#agility(false);
    const { metres, direction, heading } = this.#way(mark, 0);
    const course = clamp(metres / (2 * this.agent.robot.standingHeight), 0, 1) * direction;
    const turning = (Math.abs(course - heading) + Math.abs(course)) / maxTurn;
    const { velocity, torso } = this.agent.world.self!;
    const lacking = maxForward - clamp(torso.directionToLocal(velocity).x, 0, maxForward);
    const speeding = Math.min(lacking ** 2 / (2 * accelerationX * maxForward), Math.sqrt(metres / accelerationX));
    return 1.15 * length(metres / maxForward, turning) + speeding;
  }

  /** Commands one cycle. It is `"failed"` while the robot is down, and when it gets no nearer. */
  step(mark: Mark): MotionStatus {
    const { walker, agent, footing } = this;
    const { ball } = mark;
    const { standingHeight } = agent.robot;
    const metres = distanceBetween(ball, footing.position);
    const nets = GoalNets.around(agent);
    const line = Pose.fromHeading<"team", never>(ball, mark.heading);
    const isBehind = Math.abs(line.toLocal(footing.position).times(-1).phi) < OPEN_CONE;
    const post = nets.nearest(ball);
    const radius = this.#radius;
    const isTight = !isBehind && distanceBetween(ball, post) < radius + CLEARANCE * standingHeight;
    if (isTight || nets.route(footing.position, ball).next !== ball) {
      const start = line.toParent([-mark.ahead - HOLD_BACK * standingHeight, -mark.left, 0]);
      const avoid = [ball, post].map(({ x, y }) => ({ x, y, radius }));
      return walker.walkTo(start, mark.heading, { avoid }) === "failed" ? "failed" : "running";
    }
    if (metres > RANGE.far * standingHeight) return walker.walkTo(ball) === "failed" ? "failed" : "running";

    const isPrecise = mark.foot !== undefined && metres < RANGE.precise * standingHeight;
    const velocity = this.#velocity(mark, this.#agility(isPrecise), footing);
    const status = isPrecise && walker.footwork ? walker.footwork.walk(velocity) : walker.walk(velocity);
    return this.#progress.isStuck(ball, this.#way(mark, 0, footing).metres) ? "failed" : status;
  }

  /** Of the circle around the ball that the robot's middle stays out of, in metres. */
  get #radius(): number {
    return this.agent.world.ball!.radius + CLEARANCE * this.agent.robot.standingHeight;
  }

  #agility(isPrecise: boolean): Agility {
    return this.walker.footwork?.agility(isPrecise) ?? MODEST_AGILITY;
  }

  /**
   * The way round the ball to `back` metres behind the mark. Its first direction and the robot's heading are degrees
   * from the mark's heading, counted the way round that keeps the ball in view.
   */
  #way({ ball, heading: finalHeading, ahead, left }: Mark, back: number, footing = this.footing): Way {
    const { x, y } = Pose.fromHeading<"team", never>(ball, finalHeading).toLocal(footing.position);
    const [goalX, goalY] = [-ahead - back, -left];
    const toBall = Math.atan2(-y, -x) * DEGREES_PER_RADIAN;
    const unwrapped = (degrees: number): number => toBall + turnBetween(toBall, degrees);
    const heading = unwrapped(footing.heading - finalHeading);
    const straight = unwrapped(Math.atan2(goalY - y, goalX - x) * DEGREES_PER_RADIAN);
    const way = {
      metres: length(goalX - x, goalY - y),
      direction: straight,
      heading,
      behind: -ahead - x,
      aside: y + left,
    };

    const range = length(x, y);
    const radius = this.#radius;
    const halfWidth = range > radius ? Math.asin(radius / range) * DEGREES_PER_RADIAN : 180 - (90 * range) / radius;
    const tangent = Math.sqrt(Math.max(0, range ** 2 - radius ** 2));
    const isBlocked = Math.abs(toBall) > OPEN_CONE && Math.abs(straight - toBall) < halfWidth && way.metres > tangent;
    if (!isBlocked) return way;
    const arc = radius * RADIANS_PER_DEGREE * Math.max(0, Math.abs(toBall) - 90 + Math.min(halfWidth, 90));
    return { ...way, metres: Math.max(way.metres, tangent + arc), direction: toBall + Math.sign(toBall) * halfWidth };
  }

  #velocity(mark: Mark, agility: Agility, footing: Pose<"team", "torso">): Required<WalkVelocity> {
    const { maxForward, maxBackward, maxSideways, maxTurn, stepTime } = agility;
    const { standingHeight } = this.agent.robot;
    const { tolerance, foot } = mark;
    const { behind, aside, heading } = this.#way(mark, 0, footing);
    // Lining up must be over before the mark is reached.
    const excess = (error: number, allowed: number): number => Math.max(0, Math.abs(error) - allowed);
    const liningUp = excess(aside, tolerance.metres) / maxSideways + excess(heading, tolerance.degrees) / maxTurn;
    const back = Math.min(liningUp * mark.speed, HOLD_BACK * standingHeight);
    const isOnCourse =
      liningUp * mark.speed <= Math.max(behind, 0) && behind > (foot ? -tolerance.metres : -mark.ahead);
    const { metres, direction } = this.#way(mark, back, footing);

    const turnable = (SHARE.turning * maxTurn * Math.max(0, metres - 0.5 * standingHeight)) / maxForward;
    const turn = clamp(direction, -turnable, turnable) - heading;
    const bearing = (direction - heading) * RADIANS_PER_DEGREE;
    const [x, y] = [metres * Math.cos(bearing), metres * Math.sin(bearing)];
    const farness = clamp(metres / standingHeight - 1, 0, 1);
    let forward = closing(x, stepTime, agility.accelerationX);
    let left = closing(y, 2 * stepTime, agility.accelerationY) * (1 - farness * Math.cos(bearing) ** 2);
    if (isOnCourse) forward = this.#pace(mark, x + back, agility);
    else {
      const share = 1 / Math.max(1, length(forward / (x > 0 ? maxForward : maxBackward), left / maxSideways));
      [forward, left] = [share * forward, share * left];
    }
    return { forward, left, turn: closing(turn, 2 * stepTime, agility.turnAcceleration) };
  }

  /** The forward speed with which the right foot lands at the mark, after steps that slow down to the mark's speed. */
  #pace({ foot, speed }: Mark, metres: number, { maxForward, accelerationX, stepTime }: Agility): number {
    const braking = SHARE.braking * accelerationX;
    const support = this.walker.footwork?.support;
    if (!foot || !support) return Math.sqrt(speed ** 2 + 2 * braking * Math.max(0, metres));
    let covered = 0;
    for (let steps = 1; steps < MOST_STEPS; steps++) {
      const pace = Math.min(maxForward, speed + (steps - 1) * braking * stepTime);
      covered += pace * stepTime;
      if ((steps % 2 === 0) === (support === foot) && STRETCH * covered >= metres) return (pace * metres) / covered;
    }
    return maxForward;
  }
}

interface Way {
  readonly metres: number;
  readonly direction: number;
  readonly heading: number;
  /** Of the robot from the mark itself, in metres: behind it and to its left. */
  readonly behind: number;
  readonly aside: number;
}

/** The speed that covers most of `way` in `seconds`, and from which the walk can still brake in time. */
function closing(way: number, seconds: number, acceleration: number): number {
  const braking = SHARE.braking * acceleration;
  const lag = braking * 0.15;
  const limit = Math.sqrt(lag ** 2 + 2 * braking * Math.abs(way)) - lag;
  return clamp((0.9 * way) / seconds, -limit, limit);
}
