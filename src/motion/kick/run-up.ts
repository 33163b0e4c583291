import { clamp, DEGREES_PER_RADIAN, RADIANS_PER_DEGREE, turnBetween } from "../../core/geometry/angles.js";
import { Pose } from "../../core/geometry/pose.js";
import { Vector3D } from "../../core/geometry/vector.js";
import type { BallEstimate } from "../../world/ball/ball-estimate.js";
import type { Agility } from "../footwork.js";
import { GoalNets } from "../goal-nets.js";
import { LegKinematics } from "../leg-kinematics.js";
import { MODEST_AGILITY } from "../locomotion.js";
import { distanceBetween, length, type Point } from "../math.js";
import { Progress } from "../progress.js";
import type { MotionAgent, MotionStatus } from "../skill.js";
import { closingSpeed, footingOf } from "../steering.js";
import { type Bend, bendFrom } from "./bend.js";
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
  /** The share of the walk's acceleration with which its last steps slow down to that. Default 0.5. */
  readonly braking?: number;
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
/** A player is in the way if it was seen within so many seconds, and by these standing heights. */
const PLAYER = { oldest: 2, atBall: 1.5, detour: 0.4 };
/** Lining up takes this many times as long as it would at top speeds. */
const CAUTION = 2.5;
/** Within so many degrees of the line behind the ball, the ball is not in the way. */
const OPEN_CONE = 40;
/** The shares of the walk's acceleration and rate of turn that the plan counts on. */
const SHARE = { braking: 0.5, turning: 1.1 };
/** How much longer than planned the steps may be, before two more are taken. */
const STRETCH = 1.1;
const CLOSING = { share: 0.9, braking: SHARE.braking, delay: 0.15 };
/**
 * The curve onto the line. In standing heights: its `radius`, how far `beyond` the line it aims, the straight `leadIn` after it, and how `close` to the
 * ball a robot that is `astray` by so many degrees sidles instead. It is `done` with so many degrees left. `lookAhead`
 * is in radii, `berth` is a multiple of the room around the ball, and the rest are shares of what the walk can do.
 */
const BEND = {
  berth: 1.3,
  beyond: 0.08,
  radius: 0.5,
  leadIn: 0.2,
  close: 1.3,
  astray: 65,
  done: 25,
  lookAhead: 1.1,
  budget: 0.9,
  braking: 0.55,
};
/** For the estimate: the share of the acceleration that a run-up gets, and the seconds until the first step. */
const BRAKED = 0.75;
const START_SECONDS = 0.25;
/** Seconds for which the body keeps a speed that the steps no longer have. */
const CARRY = 0.27;
const MOST_STEPS = 40;

/** Where the ball will be by then. */
export function ballIn(ball: BallEstimate, seconds: number): Vector3D<"team"> {
  return ball.motion === "resting" ? ball.position : seconds === Infinity ? ball.stopPosition : ball.predict(seconds);
}

/** Steers round the ball and through a {@link Mark} without stopping. */
export class RunUp {
  readonly #ankleOnFoot: Vector3D<"part">;
  readonly #progress: Progress;
  #last: { velocity: Required<WalkVelocity>; isPrecise: boolean; cycle: number } | undefined;

  constructor(
    private readonly agent: MotionAgent,
    private readonly walker: Walker,
  ) {
    this.#ankleOnFoot = new LegKinematics(agent.robot, "left").ankleOnFoot;
    this.#progress = new Progress(agent);
  }

  get footing(): Pose<"team", "torso"> {
    const { world } = this.agent;
    const footing = footingOf(world, this.#ankleOnFoot, this.walker.footwork);
    // A user's walk tells of no support. It may turn its feet anywhere, and takes its velocity in the torso's frame.
    return this.walker.footwork?.support ? footing : Pose.fromHeading(footing.position, world.self!.torso.heading);
  }

  /** About how long the way to the mark takes. */
  seconds(mark: Mark): number {
    const { footing } = this;
    const agility = this.#agility(false);
    const { maxForward, maxSideways, maxTurn, accelerationX } = agility;
    const { velocity, torso } = this.agent.world.self!;
    const now = clamp(torso.directionToLocal(velocity).x, 0, maxForward);
    const walking = (metres: number, last: number): number => {
      const top = Math.min(maxForward, Math.sqrt(BRAKED * accelerationX * metres + (now ** 2 + last ** 2) / 2) + 1e-3);
      const lost = ((top - now) ** 2 + (top - last) ** 2) / (2 * BRAKED * accelerationX * top);
      return metres / top + lost + START_SECONDS * (1 - now / maxForward);
    };
    const bend = this.#bend(mark, agility, footing);
    if (bend) {
      const turning = (bend.degrees * RADIANS_PER_DEGREE * bend.radius) / bend.speed + Math.abs(bend.turn) / maxTurn;
      return walking(bend.straight + BEND.leadIn * this.agent.robot.standingHeight, bend.speed) + turning;
    }
    const { metres, heading, behind, aside } = this.#way(mark, 0, footing);
    const sidling = behind > Math.abs(aside) ? 0 : metres / maxSideways;
    return length(walking(metres, Math.min(mark.speed, metres)), length(sidling, heading / maxTurn) / SHARE.braking);
  }

  /** Commands one cycle. It is `"failed"` while the robot is down, and when it gets no nearer. */
  step(mark: Mark): MotionStatus {
    const { walker, agent } = this;
    const last = this.#last;
    if (last?.cycle === agent.world.cycle - 1 && walker.footwork?.isStrideFixed)
      return this.#walk(last.velocity, last.isPrecise);
    const { footing } = this;
    const { ball } = mark;
    const { standingHeight } = agent.robot;
    const metres = distanceBetween(ball, footing.position);
    const nets = GoalNets.around(agent);
    const line = Pose.fromHeading<"team", never>(ball, mark.heading);
    const isBehind = Math.abs(line.toLocal(footing.position).times(-1).phi) < OPEN_CONE;
    const radius = this.#radius;
    const isTight = !isBehind && nets.isWithin(ball, radius + CLEARANCE * standingHeight);
    if (isTight || this.#hasPlayerBetween(footing.position, ball) || nets.route(footing.position, ball).next !== ball) {
      const start = line.toParent([-mark.ahead - HOLD_BACK * standingHeight, -mark.left, 0]);
      const avoid = [ball, nets.nearest(ball)].map(({ x, y }) => ({ x, y, radius }));
      // A robot that stands there and still has a net before the ball would wait for ever.
      return walker.walkTo(start, mark.heading, { avoid }) === "running" ? "running" : "failed";
    }
    if (metres > RANGE.far * standingHeight) return walker.walkTo(ball) === "failed" ? "failed" : "running";

    const isPrecise = mark.foot !== undefined && metres < RANGE.precise * standingHeight;
    const agility = this.#agility(isPrecise);
    const bend = this.#bend(mark, agility, footing);
    const velocity = bend ? along(bend, agility) : this.#velocity(mark, agility, footing);
    const status = this.#walk(velocity, isPrecise);
    return this.#progress.isStuck(ball, this.#way(mark, 0, footing).metres) ? "failed" : status;
  }

  #walk(velocity: Required<WalkVelocity>, isPrecise: boolean): MotionStatus {
    const { walker } = this;
    this.#last = { velocity, isPrecise, cycle: this.agent.world.cycle };
    return isPrecise && walker.footwork ? walker.footwork.walk(velocity) : walker.walk(velocity);
  }

  /** Whether someone who is not at the ball stands in the way to it. */
  #hasPlayerBetween(from: Point, ball: Point): boolean {
    const { robot, world } = this.agent;
    return world.players.some(({ position, age }) => {
      const fromBall = distanceBetween(position, ball);
      const detour = distanceBetween(from, position) + fromBall - distanceBetween(from, ball);
      const { standingHeight } = robot;
      return (
        age < PLAYER.oldest && fromBall > PLAYER.atBall * standingHeight && detour < PLAYER.detour * standingHeight
      );
    });
  }

  /** Of the circle around the ball that the robot's middle stays out of, in metres. */
  get #radius(): number {
    return this.agent.world.ball!.radius + CLEARANCE * this.agent.robot.standingHeight;
  }

  #agility(isPrecise: boolean): Agility {
    return this.walker.footwork?.agility(isPrecise) ?? MODEST_AGILITY;
  }

  /** A walk is fastest forward, so from the side it comes onto the mark's line in a curve. Close by, it sidles. */
  #bend(
    mark: Mark,
    { maxForward, maxTurn, budgetNorm = 2 }: Agility,
    footing: Pose<"team", "torso">,
  ): Curve | undefined {
    const { standingHeight } = this.agent.robot;
    const { x, y } = Pose.fromHeading<"team", never>(mark.ball, mark.heading).toLocal(footing.position);
    const from = { x: x + mark.ahead + BEND.leadIn * standingHeight, y: y + mark.left };
    // Pursuit cuts the corner, so the curve is laid a little beyond the line.
    from.y += clamp(from.y / 2, -BEND.beyond * standingHeight, BEND.beyond * standingHeight);
    const widest = BEND.radius * standingHeight;
    // In rad/s: the turn and the speed along the curve share the walk's budget.
    const cost = (widest / maxForward) ** budgetNorm + (DEGREES_PER_RADIAN / maxTurn) ** budgetNorm;
    const rate = BEND.budget / cost ** (1 / budgetNorm);
    const bend = bendFrom(from, widest, BEND.lookAhead * widest);
    // From beyond the ball, the curve may have to give way to it.
    const toBall = Math.atan2(-y, -x) * DEGREES_PER_RADIAN;
    const side = -Math.sign(from.y);
    const gap = Math.asin(Math.min(1, (BEND.berth * this.#radius) / length(x, y))) * DEGREES_PER_RADIAN;
    const direction = x > 0 && side * turnBetween(toBall, bend.direction) < gap ? toBall + side * gap : bend.direction;
    const turn = turnBetween(footing.heading, mark.heading + direction);
    const isClose = length(x, y) < BEND.close * standingHeight;
    const isLinedUp = Math.abs(turnBetween(footing.heading, mark.heading)) < BEND.done;
    if (bend.degrees < BEND.done || (isClose && (isLinedUp || Math.abs(turn) > BEND.astray))) return undefined;
    const { straight, degrees, radius } = bend;
    return {
      straight,
      degrees,
      radius,
      turn,
      speed: rate * Math.max(radius, widest / 2),
      seconds: BEND.lookAhead / rate / 2,
    };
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
    // The steps that are asked for now are taken after a part of that turn.
    const turned = clamp(turn / 2, -maxTurn * stepTime, maxTurn * stepTime);
    const bearing = (direction - heading - turned) * RADIANS_PER_DEGREE;
    const [x, y] = [metres * Math.cos(bearing), metres * Math.sin(bearing)];
    const farness = clamp(metres / standingHeight - 1, 0, 1);
    let forward = closingSpeed(x, stepTime, agility.accelerationX, CLOSING);
    let left = closingSpeed(y, 2 * stepTime, agility.accelerationY, CLOSING) * (1 - farness * Math.cos(bearing) ** 2);
    if (isOnCourse)
      forward = Math.min(this.#pace(mark, x + back, agility), Math.max(behind, 1e-3) / (CAUTION * liningUp));
    else {
      const share = 1 / Math.max(1, length(forward / (x > 0 ? maxForward : maxBackward), left / maxSideways));
      [forward, left] = [share * forward, share * left];
    }
    return { forward, left, turn: closingSpeed(turn, 2 * stepTime, agility.turnAcceleration, CLOSING) };
  }

  /** The forward speed with which the right foot lands at the mark, after steps that slow down to the mark's speed. */
  #pace(mark: Mark, way: number, { maxForward, accelerationX, stepTime }: Agility): number {
    const { foot, speed } = mark;
    const braking = (mark.braking ?? SHARE.braking) * accelerationX;
    const support = this.walker.footwork?.support;
    if (!foot || !support)
      return speed + closingSpeed(Math.max(0, way - 2 * stepTime * speed), 2 * stepTime, accelerationX, CLOSING);
    // A body that is faster than its steps draws them out.
    const { torso, velocity } = this.agent.world.self!;
    const metres = way - CARRY * Math.max(0, torso.directionToLocal(velocity).x - speed);
    let covered = 0;
    for (let steps = 1; steps < MOST_STEPS; steps++) {
      const pace = Math.min(maxForward, speed + (steps - 1) * braking * stepTime);
      covered += pace * stepTime;
      if ((steps % 2 === 0) === (support === foot) && STRETCH * covered >= metres) return (pace * metres) / covered;
    }
    return maxForward;
  }
}

/** A {@link Bend} with the turn toward it in degrees, the speed in it, and the seconds in which to make that turn. */
type Curve = Omit<Bend, "direction"> & Readonly<Record<"turn" | "speed" | "seconds", number>>;

/** Pure pursuit: it turns toward a point ahead on the way. */
function along(
  { straight, turn, speed, seconds }: Curve,
  { maxForward, maxTurn, accelerationX, stepTime }: Agility,
): Required<WalkVelocity> {
  const braking = Math.max(0, straight - 2 * stepTime * speed);
  const spare = Math.max(0, 1 - Math.abs(turn / seconds / maxTurn));
  const top = Math.min(
    Math.max(speed, spare * maxForward),
    Math.sqrt(speed ** 2 + 2 * BEND.braking * accelerationX * braking),
  );
  return {
    forward: top * clamp(Math.SQRT2 * Math.cos(turn * RADIANS_PER_DEGREE), 0, 1),
    left: 0,
    turn: turn / seconds,
  };
}

interface Way {
  readonly metres: number;
  readonly direction: number;
  readonly heading: number;
  /** Of the robot from the mark itself, in metres: behind it and to its left. */
  readonly behind: number;
  readonly aside: number;
}
