import { type PointInput, toVector, type Vector3D } from "../core/geometry/vector.js";
import { Arbiter } from "./arbiter.js";
import { checkKick, checkVelocity, checkWalkTo } from "./checks.js";
import { Dribble } from "./dribble/dribble.js";
import type { Footwork } from "./footwork.js";
import type { GaitParameters } from "./gait/parameters.js";
import { GetUp } from "./get-up/get-up.js";
import type { GetUpParameters } from "./get-up/parameters.js";
import { isStanding } from "./get-up/standing.js";
import { Kick, type KickEstimate, type KickOptions } from "./kick/kick.js";
import type { KickParameters } from "./kick/parameters.js";
import { Locomotion } from "./locomotion.js";
import type { SaveParameters } from "./save/parameters.js";
import { Save } from "./save/save.js";
import type { Limb, MotionAgent, MotionStatus, Skill } from "./skill.js";
import { WalkTo } from "./walk-to.js";
import type { Walk, Walker, WalkToOptions, WalkVelocity } from "./walker.js";

/**
 * Parameters in place of the robot's tuned ones, such as the tuner's result, and a walk of your own.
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
  /** For a goalkeeper's crouch and dive. */
  readonly save?: SaveParameters;
  /** Walks in place of the gait, which is left with standing and with the last steps to a point. */
  readonly walk?: Walk;
}

/**
 * Moves a robot's body: all joints but the head's. Call one method in every cycle; it commands that cycle and returns
 * at once. A speed or point that is not finite throws `INVALID_COMMAND`.
 *
 * A {@link Skill} says when it can be left: getting up and the swing of a kick cannot, and a walk halts first. Until
 * then every method goes on with it and returns `"running"`.
 *
 * @example
 * ```ts
 * const agent = await Agent.connect({ teamName: "Blue" });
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
  /** @internal */
  readonly footwork: Footwork;

  readonly #agent: MotionAgent;
  readonly #options: MotionOptions;
  readonly #legs: Locomotion;
  readonly #arbiter: Arbiter;
  readonly #walkTo: WalkTo;
  /** Built when first used, so that a robot can walk before it has parameters for these. */
  #getUp: GetUp | undefined;
  #kick: Kick | undefined;
  #dribble: Dribble | undefined;
  #save: Save | undefined;

  /** Throws `INVALID_OPTIONS` for a robot that has no tuned gait and is given neither `gait` nor `walk`. */
  constructor(agent: MotionAgent, options: MotionOptions = {}) {
    this.#agent = agent;
    this.#options = options;
    this.#legs = new Locomotion(agent, options);
    this.#arbiter = new Arbiter(agent, this.#legs);
    this.#walkTo = new WalkTo(agent, this.#legs);
    const legs = this.#legs;
    const precisely = { step: (velocity: WalkVelocity) => legs.step(velocity, true) };
    this.footwork = {
      get support() {
        return legs.isUsersWalk ? undefined : legs.gait!.support;
      },
      get isStrideFixed() {
        return legs.isStrideFixed;
      },
      get splay() {
        return legs.gait?.splay ?? 0;
      },
      stanceWidth: legs.gait?.parameters.stanceWidth ?? 0,
      agility: (isPrecise) => legs.agility(isPrecise),
      landOn: (landing) => legs.gait?.landOn(landing),
      walk: (velocity) => this.#arbiter.walk(precisely, velocity),
    };
  }

  /** What the skill that has the body leaves to you, such as the head to your gaze. */
  get freeLimbs(): readonly Limb[] {
    return this.#arbiter.freeLimbs;
  }

  /** {@inheritDoc Walker.stand} */
  stand(): MotionStatus {
    return this.#arbiter.walk(this.#legs, "stand");
  }

  /** {@inheritDoc Walker.walk} */
  walk(velocity: WalkVelocity): MotionStatus {
    checkVelocity(velocity);
    return this.#arbiter.walk(this.#legs, velocity);
  }

  /** {@inheritDoc Walker.walkTo} */
  walkTo(point: PointInput<"team">, heading?: number, options: WalkToOptions = {}): MotionStatus {
    const { x, y } = toVector(point, "walkTo()", "INVALID_COMMAND");
    checkWalkTo(heading, options);
    const { tolerance, headingTolerance, avoid } = options;
    return this.#arbiter.walk(this.#walkTo, { x, y, heading, tolerance, headingTolerance, avoid });
  }

  /**
   * Walks up to the ball and kicks it toward `target`, in metres in the team frame. It is `"done"` when the robot
   * stands again. It is `"failed"` after a fall, when it gets no nearer, and while the pose or the ball is unknown.
   */
  kick(target: PointInput<"team">, options: KickOptions = {}): MotionStatus {
    const point: Vector3D<"team"> = toVector(target, "kick()", "INVALID_COMMAND");
    checkKick(options);
    return this.run(this.#kicker, { target: point, distance: options.distance, leeway: options.leeway });
  }

  /** How soon and how far this robot can kick toward `target`. It commands nothing, so ask it as often as you like. */
  estimateKick(target: PointInput<"team">): KickEstimate {
    return this.#kicker.estimate(toVector(target, "estimateKick()", "INVALID_COMMAND"));
  }

  /**
   * Drives the ball to `target` with its steps, past opponents or away from one. It is `"done"` while the ball lies
   * there and the robot stands. It is `"failed"` as {@link kick} is.
   */
  dribble(target: PointInput<"team">): MotionStatus {
    const point: Vector3D<"team"> = toVector(target, "dribble()", "INVALID_COMMAND");
    return this.run((this.#dribble ??= new Dribble(this.#agent, this)), point);
  }

  /**
   * Keeps a shot out of the own goal from where the robot is: it steps, crouches or dives, and gets up again. It is
   * `"done"` while it stands ready and no shot comes, and `"failed"` when it cannot get up.
   */
  save(): MotionStatus {
    return this.run((this.#save ??= new Save(this.#agent, this, () => this.#riser, this.#options.save)));
  }

  /**
   * Gets up after a fall. For a robot that is on its feet it is `"done"` and commands nothing, so it can come before
   * another method in the same cycle.
   */
  getUp(): MotionStatus {
    const getUp = this.#riser;
    return getUp.isInterruptible && isStanding(this.#agent) ? "done" : this.run(getUp);
  }

  /**
   * Runs a skill of your own for one cycle, and starts it first unless it is the one that is running. The skill may
   * call {@link stand}, {@link walk} and {@link walkTo}. If it fails, the robot stands.
   */
  run(skill: Skill): MotionStatus;
  /** The same for a skill that takes a goal. */
  run<Goal>(skill: Skill<Goal>, goal: Goal): MotionStatus;
  run<Goal>(skill: Skill<Goal | undefined>, goal?: Goal): MotionStatus {
    return this.#arbiter.run(skill, goal);
  }

  get #kicker(): Kick {
    return (this.#kick ??= new Kick(this.#agent, this, this.#options.kick));
  }

  get #riser(): GetUp {
    return (this.#getUp ??= new GetUp(this.#agent, this.#options.getUp));
  }
}
