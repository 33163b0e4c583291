import { PitchsightError } from "../core/errors/pitchsight-error.js";
import { type PointInput, toVector, type Vector3D } from "../core/geometry/vector.js";
import { checkVelocity, checkWalkTo } from "./checks.js";
import { Gait } from "./gait/gait.js";
import type { GaitParameters } from "./gait/parameters.js";
import { GetUp } from "./get-up/get-up.js";
import type { GetUpParameters } from "./get-up/parameters.js";
import { isStanding } from "./get-up/standing.js";
import { Kick } from "./kick/kick.js";
import type { KickParameters } from "./kick/parameters.js";
import type { MotionAgent, MotionStatus, Skill } from "./skill.js";
import { WalkTo } from "./walk-to.js";
import type { Walker, WalkToOptions, WalkVelocity } from "./walker.js";

/**
 * Parameters in place of the robot's tuned ones, such as the tuner's result.
 *
 * @category Motion
 */
export interface MotionOptions {
  /** For standing and walking. */
  readonly gait?: GaitParameters;
  /** For getting up. */
  readonly getUp?: GetUpParameters;
  /** For the kick and its approach. */
  readonly kick?: KickParameters;
}

/**
 * Moves a robot's body: all joints but the head's. Call one method in every cycle; it commands that cycle and returns
 * at once. A speed or point that is not finite throws `INVALID_COMMAND`.
 *
 * Getting up and the swing of a kick cannot be left half-way. While one is under way, every method goes on with it and
 * returns `"running"`.
 *
 * @example
 * ```ts
 * declare const agent: Agent;
 * const motion = new Motion(agent);
 * await agent.run(({ world }) => {
 *   if (motion.getUp() !== "done") return;
 *   if (world.ball) motion.kick([15, 0]);
 *   else motion.walk({ turn: 60 });
 * });
 * ```
 * @category Motion
 */
export class Motion implements Walker {
  readonly #agent: MotionAgent;
  readonly #options: MotionOptions;
  readonly #gait: Gait;
  readonly #walkTo: WalkTo;
  /** Built when first used, so that a robot can walk before it has parameters for these. */
  #getUp: GetUp | undefined;
  #kick: Kick | undefined;
  /** The skill that was still running after the last call, and its goal. */
  #running: Skill<unknown> | undefined;
  #goal: unknown;
  /** Whether a skill's step is under way, and whether that has used the gait. */
  #isInSkill = false;
  #hasWalked = false;

  /** Throws `INVALID_OPTIONS` for a robot that has no tuned parameters and is given none. */
  constructor(agent: MotionAgent, options: MotionOptions = {}) {
    this.#agent = agent;
    this.#options = options;
    this.#gait = new Gait(agent, options.gait);
    this.#walkTo = new WalkTo(agent, this.#gait);
  }

  /** {@inheritDoc Walker.stand} */
  stand(): MotionStatus {
    return this.#useGait(this.#gait, "stand");
  }

  /** {@inheritDoc Walker.walk} */
  walk(velocity: WalkVelocity): MotionStatus {
    checkVelocity(velocity);
    return this.#useGait(this.#gait, velocity);
  }

  /** {@inheritDoc Walker.walkTo} */
  walkTo(point: PointInput<"team">, heading?: number, options: WalkToOptions = {}): MotionStatus {
    const { x, y } = toVector(point, "walkTo()", "INVALID_COMMAND");
    checkWalkTo(heading, options);
    const { tolerance, headingTolerance, avoid } = options;
    return this.#useGait(this.#walkTo, { x, y, heading, tolerance, headingTolerance, avoid });
  }

  /**
   * Walks up to the ball and kicks it toward `target`, in metres in the team frame. It is `"done"` when the robot
   * stands again. It is `"failed"` after a fall, and while the pose or the ball is unknown; the robot then stands.
   */
  kick(target: PointInput<"team">): MotionStatus {
    const point: Vector3D<"team"> = toVector(target, "kick()", "INVALID_COMMAND");
    return this.run((this.#kick ??= new Kick(this.#agent, this, this.#options.kick)), point);
  }

  /**
   * Gets up after a fall. For a robot that is on its feet it is `"done"` and commands nothing, so it can come before
   * another method in the same cycle.
   */
  getUp(): MotionStatus {
    this.#getUp ??= new GetUp(this.#agent, this.#options.getUp);
    return this.#running !== this.#getUp && isStanding(this.#agent) ? "done" : this.run(this.#getUp);
  }

  /**
   * Runs a skill of your own for one cycle, and starts it first unless it is the one that is running. The skill may
   * call {@link stand}, {@link walk} and {@link walkTo}. If it fails, the robot stands.
   */
  run(skill: Skill): MotionStatus;
  /** The same for a skill that takes a goal. */
  run<Goal>(skill: Skill<Goal>, goal: Goal): MotionStatus;
  run<Goal>(skill: Skill<Goal | undefined>, goal?: Goal): MotionStatus {
    if (this.#isInSkill) {
      throw new PitchsightError("INVALID_COMMAND", "A skill cannot run another through Motion. Call its step().");
    }
    if (skill !== this.#running && this.#goesOn()) return "running";
    if (skill !== this.#running) skill.start?.();
    this.#goal = goal;
    this.#running = undefined;
    this.#hasWalked = false;
    this.#isInSkill = true;
    try {
      const status = skill.step(goal);
      if (status === "running") this.#running = skill;
      if (!this.#hasWalked && status === "failed") this.stand();
      else if (!this.#hasWalked) this.#gait.start();
      return status;
    } finally {
      this.#isInSkill = false;
    }
  }

  /** Gives this cycle to the running skill if that must not be interrupted, and says whether it did. */
  #goesOn(): boolean {
    const skill = this.#running;
    if (!skill || (skill !== this.#getUp && !(skill === this.#kick && this.#kick.isSwinging))) return false;
    this.run(skill, this.#goal);
    return true;
  }

  #useGait<Goal>(skill: Skill<Goal>, goal: Goal): MotionStatus {
    if (!this.#isInSkill) {
      if (this.#goesOn()) return "running";
      this.#running = undefined;
    }
    this.#hasWalked = true;
    return skill.step(goal);
  }
}
