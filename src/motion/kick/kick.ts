import { clamp, RADIANS_PER_DEGREE, turnBetween } from "../../core/geometry/angles.js";
import type { Vector3D } from "../../core/geometry/vector.js";
import type { SelfEstimate } from "../../world/self-estimate.js";
import { check } from "../keyframes/check.js";
import { KeyframePlayer } from "../keyframes/keyframe-player.js";
import { length } from "../math.js";
import type { MotionAgent, MotionStatus, Skill } from "../skill.js";
import type { Walker } from "../walker.js";
import { type KickParameters, kickParameters, kickSchema } from "./parameters.js";
import { planSwing, type Shot } from "./swing.js";

/** In standing heights: how much farther back the robot aims while it is not lined up, to keep its feet off the ball. */
const RUN_UP = 0.3;
/** The robot counts as lined up within this many of the kick's tolerances. */
const LINED_UP = 2.5;
/** In standing heights: nearer to the ball than this, the robot no longer changes feet. */
const COMMITTED = 1.5;

/**
 * Walks round to behind the ball, stops, and kicks it toward a point in the team frame with the nearer foot. It leaves
 * the head alone, so keep the ball in view, for example with `agent.lookAround()`.
 *
 * It is `"done"` when the robot stands again after the kick. It is `"failed"` after a fall, after a beam in mid-swing,
 * and while the pose or the ball is unknown.
 *
 * @category Motion
 */
export class Kick implements Skill<Vector3D<"team">> {
  readonly #agent: MotionAgent;
  readonly #walker: Walker;
  readonly #parameters: KickParameters;
  #foot: Shot["foot"] | undefined;
  #aim: number | undefined;
  #swing: KeyframePlayer | "over" | undefined;
  /** The world's count when the swing began. */
  #teleports = 0;

  /** Without `parameters` it takes the robot's own, and throws `INVALID_OPTIONS` if there are none. */
  constructor(agent: MotionAgent, walker: Walker, parameters: KickParameters = kickParameters(agent.robot.type)) {
    check(kickSchema, parameters, "parameters for kicking");
    this.#agent = agent;
    this.#walker = walker;
    this.#parameters = parameters;
  }

  /** Whether the robot is on one leg, or about to be. */
  get isSwinging(): boolean {
    return this.#swing instanceof KeyframePlayer;
  }

  /** False during the swing. */
  get isInterruptible(): boolean {
    return !this.isSwinging;
  }

  /** Forgets the last attempt. */
  start(): void {
    this.#foot = this.#aim = this.#swing = undefined;
  }

  /** Commands the joints for one cycle. The target may change until the swing begins. */
  step(target: Vector3D<"team">): MotionStatus {
    const status = this.#advance(target);
    if (status !== "running") this.start();
    return status;
  }

  #advance(target: Vector3D<"team">): MotionStatus {
    if (this.#swing === "over") return this.#walker.stand();
    if (!this.#swing) return this.#approach(target);

    const { teleports, body } = this.#agent.world;
    if (teleports !== this.#teleports || body.posture !== "upright") return this.#fail();
    if (this.#swing.step() === "done") this.#swing = "over";
    return "running";
  }

  #approach(target: Vector3D<"team">): MotionStatus {
    const { robot, world } = this.#agent;
    const { self, ball, body } = world;
    if (!self || !ball) return this.#fail();
    const shot = this.#shotAt(ball.motion === "resting" ? ball.position : ball.stopPosition, target, self);
    const { ball: place, tolerance, gains } = this.#parameters;
    const aside = shot.foot === "right" ? place.aside : -place.aside;
    const [cos, sin] = [Math.cos(shot.aim * RADIANS_PER_DEGREE), Math.sin(shot.aim * RADIANS_PER_DEGREE)];

    // The goal slides up the line of the kick as the robot comes onto that line and turns along it.
    const { lfoot, rfoot } = body.parts;
    const feet = self.torso.toParent(lfoot.position.plus(rfoot.position).times(0.5)).minus(shot.ball);
    const offLine = Math.abs(feet.y * cos - feet.x * sin - aside) / tolerance.metres;
    const offAim = Math.abs(turnBetween(self.torso.heading, shot.aim)) / tolerance.degrees;
    const runUp = RUN_UP * robot.standingHeight;
    const behind = -(feet.x * cos + feet.y * sin);
    const unreadiness = behind < 0 ? 1 : clamp(Math.max(offLine, offAim) / LINED_UP - 1, 0, 1);
    // A fast walk overshoots its goal, so that stays half-way to the ball's place until the robot is nearly there.
    const braking = Math.min((behind - place.ahead) / 2 - tolerance.metres, 2 * runUp);
    const back = place.ahead + Math.max(unreadiness * runUp, braking);
    const goal = [shot.ball.x - back * cos - aside * sin, shot.ball.y - back * sin + aside * cos] as const;
    const status = this.#walker.walkTo(goal, shot.aim, {
      tolerance: tolerance.metres,
      headingTolerance: tolerance.degrees,
      avoid: unreadiness > 0 ? [{ x: shot.ball.x, y: shot.ball.y, radius: place.ahead + runUp }] : [],
    });
    if (status === "done" && ball.motion === "resting") {
      this.#teleports = world.teleports;
      this.#swing = new KeyframePlayer(this.#agent, planSwing(robot, self.parts, shot, this.#parameters), { gains });
    }
    return status === "failed" ? status : "running";
  }

  #shotAt(ball: Vector3D<"team">, target: Vector3D<"team">, { torso }: SelfEstimate): Shot {
    const way = target.minus(ball);
    const offset = torso.position.minus(ball);
    // With the ball on the target, any direction is as good, and a computed one would swing about.
    const isOnTarget = length(way.x, way.y) < this.#parameters.tolerance.metres;
    const aim = (this.#aim = isOnTarget ? (this.#aim ?? torso.heading) : way.phi);
    if (!this.#foot || length(offset.x, offset.y) > COMMITTED * this.#agent.robot.standingHeight) {
      this.#foot = turnBetween(aim, offset.phi) > 0 ? "right" : "left";
    }
    const { deflection } = this.#parameters;
    return { ball, aim: aim + (this.#foot === "right" ? deflection : -deflection), foot: this.#foot };
  }

  #fail(): MotionStatus {
    this.#walker.stand();
    return "failed";
  }
}
