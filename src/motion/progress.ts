import { CYCLE_SECONDS } from "../core/soccer/physics.js";
import { distanceBetween, type Point } from "./math.js";
import type { MotionAgent } from "./skill.js";

/** A skill is stuck when it has not gained so many metres in so many seconds. */
const LEAST = { metres: 0.03, seconds: 6 };
/** A goal that has moved farther than this many metres is a new one. */
const NEW_GOAL = 0.25;
/** After more cycles than this without a call, the skill has been left and is starting over. */
const LONGEST_GAP = 25;

/** Notices that a skill gets no nearer to its goal. */
export class Progress {
  /** The goal and the way to it when the skill last gained, and the world's counts at that time. */
  #best: { goal: Point; remaining: number; cycle: number; teleports: number } | undefined;
  #lastCall = 0;

  constructor(private readonly agent: Pick<MotionAgent, "world">) {}

  /** Starts the count afresh, as when the goal is reached. */
  reset(): void {
    this.#best = undefined;
  }

  /**
   * Call it in every cycle, with the metres that are left to `goal`. It is true for one cycle and then counts afresh,
   * so that a caller who insists gets another try. A new goal, a gap in the calls and a beam also start it afresh.
   */
  isStuck(goal: Point, remaining: number): boolean {
    const { cycle, teleports } = this.agent.world;
    const best = cycle - this.#lastCall > LONGEST_GAP ? undefined : this.#best;
    this.#lastCall = cycle;
    const isSame = best?.teleports === teleports && distanceBetween(goal, best.goal) <= NEW_GOAL;
    if (!isSame || remaining < best.remaining - LEAST.metres) {
      this.#best = { goal: { x: goal.x, y: goal.y }, remaining, cycle, teleports };
      return false;
    }
    const isStuck = (cycle - best.cycle) * CYCLE_SECONDS >= LEAST.seconds;
    if (isStuck) this.reset();
    return isStuck;
  }
}
