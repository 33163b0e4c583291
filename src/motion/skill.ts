import type { JointAngles, JointName, RobotModel } from "../core/soccer/robot.js";
import type { WorldModel } from "../world/world-model.js";

/**
 * How a skill stands after a cycle. Call it again while it is `"running"`.
 *
 * @category Motion
 */
export type MotionStatus = "running" | "done" | "failed";

/**
 * What a skill needs of an agent: it reads the body from `world` and commands the joints. An `Agent` is one.
 *
 * @category Motion
 */
export interface MotionAgent {
  /** The body's links, joints and motors. */
  readonly robot: RobotModel;
  /** This cycle's estimates. */
  readonly world: Pick<
    WorldModel,
    "time" | "cycle" | "teleports" | "self" | "body" | "ball" | "relativeBall" | "players" | "field"
  >;
  /** Drives joints to angles in degrees and holds them there. */
  setJointTargets(angles: JointAngles): void;
  /** The MuJoCo server's whole motor command: degrees, deg/s, N·m/rad, N·m·s/rad and N·m. */
  setMotor(joint: JointName, command: { angle: number; speed: number; kp: number; kd: number; torque: number }): void;
}

/**
 * A part of the body that a skill can leave to others. The waist goes with the legs.
 *
 * @category Motion
 */
export type Limb = "head" | "arms" | "legs";

/**
 * A movement of the body that takes many cycles, such as a kick or a learned policy. It is built with its agent. It
 * commands angles, not lasting speeds, so that no joint runs away when it is dropped.
 *
 * @category Motion
 */
export interface Skill<Goal = void> {
  /**
   * While this is false, `Motion` goes on with the skill and its last goal, whatever it is asked for, until a
   * teleport. Default true.
   */
  readonly isInterruptible?: boolean;
  /**
   * The goal with which it comes to rest. `Motion` runs it so until the body is calm, and only then hands over. For a
   * skill whose goal is a walking velocity, the default is no velocity. Others hand over at once.
   */
  readonly haltGoal?: Goal;
  /** Whether it takes over from a walk in full stride. By default the walk halts first, unless the skill walks on. */
  readonly startsAtSpeed?: boolean;
  /** What it does not command. If that includes the legs, they stand or walk beneath it. Default: the head. */
  readonly freeLimbs?: readonly Limb[];
  /** Forgets the last attempt. Called before the first {@link step} after another skill has had the body. */
  start?: () => void;
  /** Commands the joints for one cycle. The goal may change from cycle to cycle. */
  step(goal: Goal): MotionStatus;
  /** Called when it loses the body while it is running. It must command nothing more, in this cycle either. */
  stop?: () => void;
}
