import { z } from "zod";
import { validate } from "../core/errors/validate.js";
import { clamp } from "../core/geometry/angles.js";
import type { Agility } from "./footwork.js";
import { Gait } from "./gait/gait.js";
import { type GaitParameters, TUNED_GAITS } from "./gait/parameters.js";
import { isStanding } from "./get-up/standing.js";
import { Halt, NO_VELOCITY } from "./halt.js";
import type { Limb, MotionAgent, MotionStatus, Skill } from "./skill.js";
import type { Walk, WalkVelocity } from "./walker.js";

/** What a user's walk is taken to manage. */
const MODEST = { accelerationX: 1.2, accelerationY: 0.7, turnAcceleration: 200, stepTime: 0.25 };
const MOST_SETTLING_CYCLES = 100;
/** The same for a walker that says nothing of itself. */
export const MODEST_AGILITY: Agility = { ...MODEST, maxForward: 1, maxBackward: 0.5, maxSideways: 0.3, maxTurn: 60 };
const limit = z.number().positive().optional();
const walkSchema = z.object({
  step: z.function(),
  limits: z.strictObject({ forward: limit, backward: limit, sideways: limit, turn: limit }).optional(),
});

/** Standing and walking: by the gait alone, or by a user's walk that hands over to the gait to stand. */
export class Locomotion implements Skill<WalkVelocity | "stand"> {
  /** A robot without one marches on the spot in place of standing. */
  readonly gait: Gait | undefined;

  readonly #agent: MotionAgent;
  readonly #walk: Walk | undefined;
  readonly #walkAgility: Agility;
  readonly #halt: Halt;
  /** Which of the two has the body. */
  #active: "gait" | "walk" | undefined;
  #isAtRest = true;
  #teleports = 0;
  #settlesUntil = 0;

  constructor(agent: MotionAgent, { gait, walk }: { gait?: GaitParameters; walk?: Walk }) {
    if (walk !== undefined) validate(walkSchema, walk, "walk for Motion");
    const { forward = 1, backward = 0.5, sideways = 0.3, turn = 60 } = walk?.limits ?? {};
    this.gait = walk && !gait && !TUNED_GAITS[agent.robot.type] ? undefined : new Gait(agent, gait);
    this.#agent = agent;
    this.#walk = walk;
    this.#walkAgility = { ...MODEST, maxForward: forward, maxBackward: backward, maxSideways: sideways, maxTurn: turn };
    this.#halt = new Halt(agent);
  }

  /** Whether a skill that knows nothing of walking would topple the robot. */
  get isInStride(): boolean {
    return !this.#isAtRest && !this.#wasMoved && isStanding(this.#agent);
  }

  /** Whether the user's walk has the body, or is all that there is. */
  get isUsersWalk(): boolean {
    return this.#active === "walk" || !this.gait;
  }

  /** Whether it is too late in the gait's step for another velocity to change it. */
  get isStrideFixed(): boolean {
    return this.#active === "gait" && !this.#wasMoved && this.gait!.isStrideFixed;
  }

  get freeLimbs(): readonly Limb[] | undefined {
    return this.#active === "walk" ? this.#walk!.freeLimbs : undefined;
  }

  /** Of the walk that {@link step} would use. */
  agility(isPrecise: boolean): Agility {
    return this.#wantsGait(isPrecise) ? this.gait!.parameters : this.#walkAgility;
  }

  /** Another skill has the body, so the next step takes it over as it finds it. */
  stop(): void {
    if (this.#active === "walk") this.#walk!.stop?.();
    this.gait?.start();
    this.#active = undefined;
    this.#isAtRest = true;
  }

  /** Another walk leaves the feet anywhere, so the gait finds its stance before it walks. */
  settleFirst(): void {
    this.#settlesUntil = this.#agent.world.cycle + MOST_SETTLING_CYCLES;
  }

  /** Steps that must be precise are the gait's. */
  step(goal: WalkVelocity | "stand", isPrecise = false): MotionStatus {
    if (this.#wasMoved) {
      this.stop();
      this.#settlesUntil = 0;
    }
    this.#teleports = this.#agent.world.teleports;
    if (!this.#wantsGait(isPrecise || goal === "stand")) return this.#stepWalk(goal);
    if (this.#active === "walk") {
      if (!this.#hasHalted()) return this.#stepWalk("stand");
      this.stop();
      this.settleFirst();
    }
    this.#active = "gait";
    const status = this.#stepGait(this.#agent.world.cycle < this.#settlesUntil ? "stand" : goal);
    if (status !== "running") this.#settlesUntil = 0;
    return status === "done" && goal !== "stand" ? "running" : status;
  }

  get #wasMoved(): boolean {
    return this.#agent.world.teleports !== this.#teleports;
  }

  #wantsGait(isPrecise: boolean): boolean {
    return !this.#walk || (isPrecise && this.gait !== undefined);
  }

  #hasHalted(): boolean {
    return this.#walk!.isInterruptible !== false && this.#halt.isOver();
  }

  #stepGait(goal: WalkVelocity | "stand"): MotionStatus {
    const status = this.gait!.step(goal);
    // After its last step the body still sways for a while.
    this.#isAtRest = status === "done" || (this.#isAtRest && this.gait!.support === undefined);
    return status;
  }

  #stepWalk(goal: WalkVelocity | "stand"): MotionStatus {
    const walk = this.#walk!;
    if (this.#active !== "walk") {
      if (this.isInStride) return this.#stepGait("stand") === "failed" ? "failed" : "running";
      this.stop();
      this.#halt.cancel();
      this.#isAtRest = false;
      walk.start?.();
      this.#active = "walk";
    }
    if (goal !== "stand") this.#halt.cancel();
    this.#isAtRest = goal === "stand" && (this.#isAtRest || this.#hasHalted());
    const status = walk.step(goal === "stand" ? NO_VELOCITY : this.#withinLimits(goal));
    const { posture } = this.#agent.world.body;
    if (!posture) return "running";
    // A walk that stumbles keeps the body, since it may yet catch itself.
    if (status === "failed" || posture !== "upright") this.stop();
    if (status === "failed" || !isStanding(this.#agent)) return "failed";
    return this.#isAtRest && !this.gait ? "done" : "running";
  }

  #withinLimits({ forward = 0, left = 0, turn = 0 }: WalkVelocity): Required<WalkVelocity> {
    const { maxForward, maxBackward, maxSideways, maxTurn } = this.#walkAgility;
    return {
      forward: clamp(forward, -maxBackward, maxForward),
      left: clamp(left, -maxSideways, maxSideways),
      turn: clamp(turn, -maxTurn, maxTurn),
    };
  }
}
