import { PitchsightError } from "../core/errors/pitchsight-error.js";
import { isVelocity } from "./checks.js";
import { Halt, NO_VELOCITY } from "./halt.js";
import type { Locomotion } from "./locomotion.js";
import type { Limb, MotionAgent, MotionStatus, Skill } from "./skill.js";

const HEAD: readonly Limb[] = ["head"];

/** Decides which skill has the body in a cycle, from what the skills say of themselves. */
export class Arbiter {
  readonly #halt: Halt;
  /** The skill that was still running after its last step, and its goal. */
  #running: Skill<unknown> | undefined;
  #goal: unknown;
  #teleports = 0;
  /** Whether a skill's step is under way, and whether the latest one used the legs. */
  #isInSkill = false;
  #hasWalked = false;
  /** The cycle of the user's last own call of a walk, while the running skill has not had a step since. */
  #walkedAt: number | undefined;
  /** A skill that waits for the walk to halt. */
  #waiting: Skill<unknown> | undefined;

  constructor(
    private readonly agent: MotionAgent,
    private readonly legs: Locomotion,
  ) {
    this.#halt = new Halt(agent);
  }

  get freeLimbs(): readonly Limb[] {
    return this.#running?.freeLimbs ?? this.legs.freeLimbs ?? HEAD;
  }

  /** Runs a skill that works through the legs' walk, for the user or for the running skill. */
  walk<Goal>(skill: Pick<Skill<Goal>, "step">, goal: Goal): MotionStatus {
    if (!this.#isInSkill) {
      const { cycle } = this.agent.world;
      // A skill of the upper body goes on beside the walk for as long as it is run in every cycle.
      const isBeside = this.#running && leavesLegs(this.#running) && (this.#walkedAt ?? cycle) === cycle;
      if (!isBeside && !this.#release()) return "running";
      this.#walkedAt = cycle;
      this.#waiting = undefined;
    }
    this.#hasWalked = true;
    return skill.step(goal);
  }

  run<Goal>(skill: Skill<Goal>, goal: Goal): MotionStatus {
    if (this.#isInSkill) {
      throw new PitchsightError("INVALID_COMMAND", "A skill cannot run another through Motion. Call its step().");
    }
    const isNew = skill !== this.#running;
    if (isNew && !this.#release()) return "running";
    if (skill === this.#waiting && this.legs.isInStride) return this.#haltFor(skill);
    this.#waiting = undefined;
    this.#halt.cancel();
    if (isNew) skill.start?.();
    const status = this.#step(skill, goal, isNew && !skill.startsAtSpeed && this.legs.isInStride);
    return status ?? this.#haltFor(skill);
  }

  /** Ends the running skill, or else gives it this cycle. Says whether the body is free. */
  #release(): boolean {
    const skill = this.#running;
    if (!skill) return true;
    // A robot that was put somewhere has no move left to finish.
    const wasMoved = this.agent.world.teleports !== this.#teleports;
    const isHeld = skill.isInterruptible === false && !wasMoved;
    const haltGoal =
      this.#hasWalked || wasMoved ? undefined : (skill.haltGoal ?? (isVelocity(this.#goal) ? NO_VELOCITY : undefined));
    if (isHeld || (haltGoal !== undefined && !this.#halt.isOver())) {
      this.#step(skill, isHeld ? this.#goal : haltGoal, false);
      return false;
    }
    this.#running = undefined;
    skill.stop?.();
    if (haltGoal !== undefined) this.legs.settleFirst();
    return true;
  }

  /** Only its first step shows whether a skill walks on. If it had to and did not, it is stopped, with no status. */
  #step<Goal>(skill: Skill<Goal>, goal: Goal, mustWalk: boolean): MotionStatus | undefined {
    const isUpperBody = leavesLegs(skill);
    if (isUpperBody && this.#walkedAt !== this.agent.world.cycle) this.legs.step("stand");
    this.#goal = goal;
    this.#teleports = this.agent.world.teleports;
    this.#running = this.#walkedAt = undefined;
    this.#hasWalked = isUpperBody;
    this.#isInSkill = true;
    let status: MotionStatus;
    try {
      status = skill.step(goal);
    } finally {
      this.#isInSkill = false;
    }
    if (!this.#hasWalked) {
      if (status === "failed") this.legs.step("stand");
      else if (mustWalk) return void skill.stop?.();
      else this.legs.stop();
    }
    if (status === "running") this.#running = skill;
    return status;
  }

  #haltFor(skill: Skill<unknown>): MotionStatus {
    this.#waiting = skill;
    this.legs.step("stand");
    return "running";
  }
}

function leavesLegs({ freeLimbs }: Skill<unknown>): boolean {
  return freeLimbs?.includes("legs") ?? false;
}
