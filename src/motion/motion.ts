import { PitchsightError } from "../errors/pitchsight-error.js";
import { type PointInput, toVector } from "../geometry/vector.js";
import { checkWalkTo } from "./checks.js";
import { Gait } from "./gait/gait.js";
import type { GaitParameters } from "./gait/parameters.js";
import type { MotionAgent, MotionStatus, Skill } from "./skill.js";
import { WalkTo } from "./walk-to.js";
import type { Walker, WalkToOptions, WalkVelocity } from "./walker.js";

/**
 * Parameters in place of the robot's tuned ones, such as the tuner's result.
 *
 * @category Motion
 */
export interface MotionOptions {
  readonly gait?: GaitParameters;
}

/**
 * Moves a robot's body: all joints but the head's. Call one method in every cycle; it commands that cycle and returns
 * at once. A speed or point that is not finite throws `INVALID_COMMAND`.
 *
 * @example
 * ```ts
 * const motion = new Motion(agent);
 * await agent.run(({ world }) => {
 *   if (world.ball) motion.walkTo(world.ball.position);
 *   else motion.walk({ turn: 60 });
 * });
 * ```
 * @category Motion
 */
export class Motion implements Walker {
  readonly #gait: Gait;
  readonly #walkTo: WalkTo;
  /** The skill that was still running after the last call. */
  #running: Skill<never> | undefined;
  /** Whether a skill's step is under way, and whether that has used the gait. */
  #isInSkill = false;
  #hasWalked = false;

  /** Throws `INVALID_OPTIONS` for a robot that has no tuned parameters and is given none. */
  constructor(agent: MotionAgent, options: MotionOptions = {}) {
    this.#gait = new Gait(agent, options.gait);
    this.#walkTo = new WalkTo(agent, this.#gait);
  }

  stand(): MotionStatus {
    return this.#useGait(this.#gait, "stand");
  }

  walk(velocity: WalkVelocity): MotionStatus {
    return this.#useGait(this.#gait, velocity);
  }

  walkTo(point: PointInput<"team">, heading?: number, options: WalkToOptions = {}): MotionStatus {
    const { x, y } = toVector(point, "walkTo()", "INVALID_COMMAND");
    checkWalkTo(heading, options);
    const { tolerance, headingTolerance, avoid } = options;
    return this.#useGait(this.#walkTo, { x, y, heading, tolerance, headingTolerance, avoid });
  }

  /**
   * Runs a skill of your own for one cycle, and starts it first unless it is the one that is running. The skill may
   * call {@link stand}, {@link walk} and {@link walkTo}. If it fails, the robot stands.
   */
  run(skill: Skill): MotionStatus;
  run<Goal>(skill: Skill<Goal>, goal: Goal): MotionStatus;
  run<Goal>(skill: Skill<Goal | undefined>, goal?: Goal): MotionStatus {
    if (this.#isInSkill) {
      throw new PitchsightError("INVALID_COMMAND", "A skill cannot run another through Motion. Call its step().");
    }
    if (skill !== this.#running) skill.start?.();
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

  #useGait<Goal>(skill: Skill<Goal>, goal: Goal): MotionStatus {
    if (!this.#isInSkill) this.#running = undefined;
    this.#hasWalked = true;
    return skill.step(goal);
  }
}
