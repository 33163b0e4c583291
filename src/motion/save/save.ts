import { validate } from "../../core/errors/validate.js";
import { clamp } from "../../core/geometry/angles.js";
import { Pose } from "../../core/geometry/pose.js";
import { CYCLE_SECONDS } from "../../core/soccer/physics.js";
import type { JointAngles } from "../../core/soccer/robot.js";
import { isStanding } from "../get-up/standing.js";
import { KeyframePlayer } from "../keyframes/keyframe-player.js";
import { type Keyframe, resolveKeyframes } from "../keyframes/keyframe.js";
import { MODEST_AGILITY } from "../locomotion.js";
import type { MotionAgent, MotionStatus, Skill } from "../skill.js";
import type { Walker } from "../walker.js";
import { type SaveParameters, saveParameters, saveSchema } from "./parameters.js";

/** Where a shot passes the robot. */
interface Shot {
  /** Metres to its left, and their standard deviation. */
  readonly left: number;
  readonly sigma: number;
  readonly seconds: number;
}

/** Metres beside a post within which a ball may still go in, and the standard deviations that are added. */
const DOUBT = { metres: 0.1, sigmas: 1.5 };
/** Seconds: a ball that was last seen longer ago is no shot, and a move is held this long after the ball was due. */
const OLDEST_BALL = 0.5;
const HOLD = 0.4;
/** Seconds until side steps are up to speed, and in which they make up the rest of the way. */
const STEPPING = { delay: 0.45, closing: 0.3 };
/** Metres to each side. */
const WIDEST = 10;

/** Keeps shots out of the own goal from where the robot stands: it steps into their way, crouches or dives. */
export class Save implements Skill {
  /** A shot does not wait for the walk to halt. */
  readonly startsAtSpeed = true;

  readonly #ready: JointAngles;
  #move: KeyframePlayer | undefined;
  /** The cycle until which the move is held, and the world's count when it began. */
  #until = 0;
  #teleports = 0;

  /** `getUp` gives the skill that gets the robot up afterwards. */
  constructor(
    private readonly agent: MotionAgent,
    private readonly walker: Walker,
    private readonly getUp: () => Skill,
    private readonly parameters: SaveParameters = saveParameters(agent.robot.type),
  ) {
    validate(saveSchema, parameters, "parameters for saving");
    const [ready] = resolveKeyframes(
      agent.robot,
      [{ seconds: 0, angles: parameters.ready }, ...parameters.crouch.keyframes, ...parameters.dive.keyframes],
      false,
    );
    this.#ready = Object.fromEntries(ready!.angles);
  }

  get isInterruptible(): boolean {
    return !this.#move && this.getUp().isInterruptible !== false;
  }

  start(): void {
    this.#move = undefined;
    // A beam may have ended the last save half-way through getting up.
    this.getUp().start?.();
  }

  step(): MotionStatus {
    const { cycle, teleports } = this.agent.world;
    if (cycle > this.#until || teleports !== this.#teleports) this.#move = undefined;
    if (this.#move) return this.#hold();
    if (!this.isInterruptible || !isStanding(this.agent))
      return this.getUp().step() === "failed" ? "failed" : "running";

    const shot = this.#shot();
    const status = shot ? this.#meet(shot) : this.walker.stand();
    if (!this.#move) this.agent.setJointTargets(this.#ready);
    return shot && status === "done" ? "running" : status;
  }

  /** A ball that is on its way into the goal, and has yet to pass the robot. */
  #shot(): Shot | undefined {
    const { self, ball, field } = this.agent.world;
    if (!self || !ball || ball.age > OLDEST_BALL || ball.velocity.x >= 0 || ball.motion === "resting") return undefined;
    const { length, goalWidth, goalHeight } = field.dimensions;
    // Just before the posts, so that a predicted rebound does not hide a shot.
    const line = 2 * ball.radius - length / 2;
    const atGoal = ball.crossing([line, -WIDEST], [line, WIDEST]);
    if (!atGoal || atGoal.position.z > goalHeight + DOUBT.metres + DOUBT.sigmas * atGoal.heightSigma) return undefined;
    if (Math.abs(atGoal.position.y) > goalWidth / 2 + DOUBT.metres + DOUBT.sigmas * atGoal.positionSigma)
      return undefined;

    const feet = self.parts.lfoot.position.plus(self.parts.rfoot.position).times(0.5);
    const stance = Pose.fromHeading<"team", never>(feet, self.torso.heading);
    const passing = ball.crossing(stance.toParent([0, -WIDEST, 0]), stance.toParent([0, WIDEST, 0]));
    return (
      passing && { left: stance.toLocal(passing.position).y, sigma: passing.positionSigma, seconds: passing.seconds }
    );
  }

  #meet({ left, sigma, seconds }: Shot): MotionStatus {
    const { crouch, dive } = this.parameters;
    const { maxSideways } = this.walker.footwork?.agility(false) ?? MODEST_AGILITY;
    const beyond = Math.abs(left) - crouch.reach;
    const steppable = maxSideways * Math.max(0, seconds - crouch.lead - STEPPING.delay);
    const isSure = sigma < Math.max(Math.abs(left), crouch.reach);
    if (beyond <= 0 && seconds <= crouch.lead) return this.#play(crouch.keyframes, left, seconds);
    if (beyond > steppable && seconds <= dive.lead && isSure) {
      return this.#play(Math.abs(left) > dive.leap ? dive.keyframes : dive.keyframes.slice(0, -1), left, seconds);
    }
    if (!isSure || Math.abs(left) < crouch.reach / 2) return this.walker.stand();
    return this.walker.walk({ left: clamp(left / STEPPING.closing, -maxSideways, maxSideways) });
  }

  #play(keyframes: readonly Keyframe[], left: number, seconds: number): MotionStatus {
    const { cycle, teleports } = this.agent.world;
    this.#move = new KeyframePlayer(this.agent, keyframes, { mirrored: left < 0, gains: this.parameters.gains });
    this.#until = cycle + (seconds + HOLD) / CYCLE_SECONDS;
    this.#teleports = teleports;
    return this.#hold();
  }

  #hold(): MotionStatus {
    this.#move!.step();
    return "running";
  }
}
