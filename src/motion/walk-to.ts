import { clamp, normalizeAngle, RADIANS_PER_DEGREE, turnBetween } from "../core/geometry/angles.js";
import type { Vector3D } from "../core/geometry/vector.js";
import type { SelfEstimate } from "../world/self-estimate.js";
import { Detour } from "./detour.js";
import { GoalNets } from "./goal-nets.js";
import { LegKinematics } from "./leg-kinematics.js";
import type { Locomotion } from "./locomotion.js";
import { distanceBetween, length, type Point } from "./math.js";
import { Progress } from "./progress.js";
import type { MotionAgent, MotionStatus, Skill } from "./skill.js";
import { closingSpeed, footingOf } from "./steering.js";
import type { Obstacle, WalkToOptions, WalkVelocity } from "./walker.js";
import { CYCLE_SECONDS } from "../core/soccer/physics.js";

/** Where to stand, in metres and degrees in the team frame. */
export interface Destination extends WalkToOptions {
  readonly x: number;
  readonly y: number;
  readonly heading?: number;
}

const DEFAULT_TOLERANCE = { metres: 0.05, degrees: 5 };
/** The robot stops within this share of the tolerance, because stopping moves it a little. */
const ARRIVAL = 0.6;
const CLOSING = { share: 0.8, braking: 0.6, delay: 0.3 };
/** In standing heights: from farther away the robot faces where it goes, and from nearer it turns to the heading. */
const TURN_IN = { far: 2.2, near: 1.2 };
/** The room left around another robot's head, in standing heights. */
const CLEARANCE = { upright: 1.3, fallen: 2 };
/** The nearest that the robot stands to a net or post, in standing heights. */
const NET_ROOM = 0.45;
/** A player that has been out of sight for more seconds than this is no obstacle. */
const OLDEST_PLAYER = 5;
/** A user's walk brings the robot this near, in standing heights, and takes over again from twice as far. */
const LAST_STEPS = 0.3;
/**
 * A robot that marks time drifts, and would settle beside its place. Within `reach` standing heights it therefore aims
 * beyond that by the integral of its error, times `gain` per second.
 */
const INTEGRAL = { reach: 0.1, gain: 1.5 };
/** Metres. A farther point is drawn in toward the pitch's centre, since its distance could overflow. */
const FARTHEST = 1000;

/** Steers the walk to a place on the pitch. */
export class WalkTo implements Skill<Destination> {
  readonly #detour = new Detour();
  readonly #ankleOnFoot: Vector3D<"part">;
  readonly #progress: Progress;
  #last: { velocity: WalkVelocity; cycle: number } | undefined;
  #hasArrived = false;
  #isNear = false;
  /** Metres in the team frame. */
  #beyond = { x: 0, y: 0 };

  constructor(
    private readonly agent: MotionAgent,
    private readonly legs: Locomotion,
  ) {
    this.#ankleOnFoot = new LegKinematics(agent.robot, "left").ankleOnFoot;
    this.#progress = new Progress(agent);
  }

  step(destination: Destination): MotionStatus {
    const { self, cycle } = this.agent.world;
    if (!self) {
      this.legs.step("stand");
      return "failed";
    }
    const last = this.#last;
    if (last?.cycle === cycle - 1 && this.legs.isStrideFixed && !this.#isNear) return this.#walk(last.velocity);
    const { tolerance = DEFAULT_TOLERANCE.metres, headingTolerance = DEFAULT_TOLERANCE.degrees } = destination;
    const here = this.#footing(self);
    const { standingHeight } = this.agent.robot;
    const nets = GoalNets.around(this.agent);
    const place = nets.clearOf(withinReach(destination), NET_ROOM * standingHeight);
    const { next, metres: distance } = nets.route(here, place);
    const turn = turnBetween(here.heading, destination.heading ?? here.heading);
    const share = this.#hasArrived ? 1 : ARRIVAL;
    this.#hasArrived = distance <= share * tolerance && Math.abs(turn) <= share * headingTolerance;
    this.#isNear = distance <= (this.#isNear ? 2 : 1) * LAST_STEPS * standingHeight;
    if (this.#hasArrived) {
      const status = this.legs.step("stand");
      if (status !== "done") return status;
      this.#progress.reset();
      return distanceBetween(here, destination) <= tolerance ? "done" : "failed";
    }

    const aim = this.#aim(here, next, distance);
    const bearing = Math.atan2(aim.y - here.y, aim.x - here.x) / RADIANS_PER_DEGREE;
    const way = distance + distanceBetween(here, aim) - distanceBetween(here, next);
    const detour = this.#detour.angle(here, next, this.#obstacles(destination));
    const velocity = this.#velocity(way, turnBetween(here.heading, bearing + detour), turn);
    const status = this.#walk(velocity);
    const remaining = distance + (Math.abs(turn) * RADIANS_PER_DEGREE * standingHeight) / 2;
    return this.#progress.isStuck(place, remaining) ? "failed" : status;
  }

  #walk(velocity: WalkVelocity): MotionStatus {
    this.#last = { velocity, cycle: this.agent.world.cycle };
    return this.legs.step(velocity, this.#isNear);
  }

  #aim(here: Point, next: Point, distance: number): Point {
    const reach = INTEGRAL.reach * this.agent.robot.standingHeight;
    const summed = (axis: "x" | "y"): number =>
      clamp(this.#beyond[axis] + INTEGRAL.gain * CYCLE_SECONDS * (next[axis] - here[axis]), -reach, reach);
    this.#beyond = distance < reach ? { x: summed("x"), y: summed("y") } : { x: 0, y: 0 };
    return { x: next.x + this.#beyond.x, y: next.y + this.#beyond.y };
  }

  #footing({ torso }: SelfEstimate): Point & { heading: number } {
    const { isUsersWalk, gait } = this.legs;
    const steps = gait && { support: gait.support, splay: gait.splay, stanceWidth: gait.parameters.stanceWidth };
    // Another walk may turn its feet and waist anywhere, and takes its velocity in the torso's frame.
    const { position, heading } = isUsersWalk ? torso : footingOf(this.agent.world, this.#ankleOnFoot, steps);
    return { x: position.x, y: position.y, heading };
  }

  #obstacles({ avoid = [] }: Destination): Obstacle[] {
    const { world, robot } = this.agent;
    const obstacles = [...avoid];
    for (const { position, fallen, age } of world.players) {
      const radius = robot.standingHeight * (fallen ? CLEARANCE.fallen : CLEARANCE.upright);
      if (age <= OLDEST_PLAYER) obstacles.push({ x: position.x, y: position.y, radius });
    }
    return obstacles;
  }

  /** To go `distance` metres in `direction` and end turned by `finalTurn`, both in degrees from the present heading. */
  #velocity(distance: number, direction: number, finalTurn: number): WalkVelocity {
    const p = this.legs.agility(this.#isNear);
    const heights = distance / this.agent.robot.standingHeight;
    const farness = clamp((heights - TURN_IN.near) / (TURN_IN.far - TURN_IN.near), 0, 1);
    const turn = normalizeAngle(finalTurn + farness * turnBetween(finalTurn, direction));
    const cos = Math.cos(direction * RADIANS_PER_DEGREE);
    const sin = Math.sin(direction * RADIANS_PER_DEGREE);
    // Sideways and in a turn, the leading foot goes the way of two steps.
    const forward = closingSpeed(distance * cos, p.stepTime, p.accelerationX, CLOSING);
    const aside = closingSpeed(distance * sin, 2 * p.stepTime, p.accelerationY, CLOSING);
    // From afar a slight turn makes up the way to the side, where side steps would cost forward speed.
    const left = aside * (1 - farness * cos ** 2);
    const excess = Math.max(1, length(forward / (cos > 0 ? p.maxForward : p.maxBackward), left / p.maxSideways));
    // While it still has to turn toward a far goal, steps in any other direction only slow the turn.
    const share = (1 - farness * (1 - Math.max(0, cos))) / excess;
    return {
      forward: share * forward,
      left: share * left,
      turn: closingSpeed(turn, 2 * p.stepTime, p.turnAcceleration, CLOSING),
    };
  }
}

function withinReach({ x, y }: Point): Point {
  const share = Math.min(1, FARTHEST / Math.max(Math.abs(x), Math.abs(y)));
  return { x: share * x, y: share * y };
}
