import { z } from "zod";
import type { Agent } from "../../agent/connect/agent.js";
import type { ArenaPlayer, ArenaScene } from "../../arena/options.js";
import { validate } from "../../core/errors/validate.js";
import type { RobotType } from "../../core/soccer/robot.js";
import type { Control } from "../../motion/control.js";
import type { MotionStatus } from "../../motion/skill.js";
import type { WalkVelocity } from "../../motion/walker.js";
import { ROBOT_TYPES } from "../../servers/index.js";
import type { ArenaTruth, TruePlayer } from "../../simulation/truth.js";

/**
 * What came of one action. The agent plays on the left, so its team frame is the global frame.
 *
 * @category Learning
 */
export interface Transition<Goal = void> {
  readonly agent: Agent;
  /** The goal that the action was chosen for. */
  readonly goal: Goal;
  readonly action: Float32Array;
  /** The one before, or zeros. */
  readonly lastAction: Float32Array;
  /** As a `Policy` would have it. Anything but `"running"` ends the episode. */
  readonly status: MotionStatus;
  /** Since the episode began. */
  readonly seconds: number;
  readonly truth: ArenaTruth;
  /** The robot as it truly is. */
  readonly self: TruePlayer<"global">;
  /** The torso's true velocity over this step, along and across its heading. */
  readonly velocity: Required<WalkVelocity>;
}

/**
 * A skill to learn: what the network sees and does, where it starts, and what it earns.
 *
 * @category Learning
 */
export interface LearningTask<Goal = void> {
  /** The robot, which also decides the server. */
  readonly robotType: RobotType;
  /** After this long an episode is truncated. */
  readonly seconds: number;
  /** The code that observes and acts. Hand the same to `Policy.load`. */
  control(agent: Agent): Control<Goal>;
  /** The first scene. By default the robot stands on the centre spot, far from the ball. `random` is uniform from 0 to 1. */
  start?(random: () => number): Omit<ArenaPlayer, "agent"> & Pick<ArenaScene, "ball">;
  /** Draws what the skill is asked for. */
  goal?(random: () => number): Goal;
  /** How long each goal lasts. Default: the whole episode. */
  readonly goalSeconds?: number;
  /** The terms of a step's reward, which is their sum. */
  readonly rewards: Readonly<Record<string, (step: Transition<Goal>) => number>>;
  /** Ends the episode, as the control's status does. */
  isOver?(step: Transition<Goal>): boolean;
}

const taskSchema = z.object({
  robotType: z.literal(ROBOT_TYPES),
  seconds: z.number().positive(),
  control: z.function(),
  start: z.function().optional(),
  goal: z.function().optional(),
  goalSeconds: z.number().positive().optional(),
  rewards: z.record(z.string(), z.function()).refine((terms) => Object.keys(terms).length > 0, "expected a term"),
  isOver: z.function().optional(),
});

/** Throws `INVALID_OPTIONS`. */
export function checkLearningTask(task: unknown): void {
  validate(taskSchema, task, "learning task");
}
