import { randomInt } from "node:crypto";
import { z } from "zod";
import type { Agent } from "../../agent/connect/agent.js";
import type { Arena } from "../../arena/arena.js";
import { PitchsightError } from "../../core/errors/pitchsight-error.js";
import { validate } from "../../core/errors/validate.js";
import { turnBetween } from "../../core/geometry/angles.js";
import { Pose } from "../../core/geometry/pose.js";
import { CYCLE_SECONDS } from "../../core/soccer/physics.js";
import { Controller } from "../../motion/control.js";
import { Motion } from "../../motion/motion.js";
import type { WalkVelocity } from "../../motion/walker.js";
import { uniformRandom } from "../random.js";
import { isLostServer } from "../session-jobs.js";
import { fastestEngine, type SessionOptions, sessionShape, startTraining, type TrainingSession } from "../session.js";
import { disturber, type Disturbances, disturbancesShape, scattered } from "./disturbances.js";
import { rewardsOf } from "./rewards.js";
import { checkLearningTask, type LearningTask, type Transition } from "./task.js";

/**
 * The options of {@link Environment.start}.
 *
 * @category Learning
 */
export interface EnvironmentOptions extends Omit<SessionOptions, "monitor">, Disturbances {}

/**
 * What {@link Environment.step} gives, in Gymnasium's terms.
 *
 * @category Learning
 */
export interface StepResult {
  readonly observation: Float32Array;
  /** The sum of the terms. */
  readonly reward: number;
  /** The episode has come to an end of its own, such as a fall. */
  readonly terminated: boolean;
  /** Its time is up, and it could have gone on. */
  readonly truncated: boolean;
  /**
   * `rewards` has each term by its name. They are 0 in a step that is `lost`: physics that diverges terminates the
   * episode, and an installed server that dies or freezes truncates it.
   */
  readonly info: { readonly rewards: Readonly<Record<string, number>>; readonly lost: boolean };
}

interface Episode<Goal> {
  /** The task's own stream, so that a disturbance that is switched on leaves its draws as they were. */
  readonly random: () => number;
  readonly disturb: () => void;
  /** The arena's time at the start. */
  readonly startTime: number;
  goal: Goal;
  /** In cycles since the start: the latest step's end, and when the goal was drawn. */
  cycles: number;
  goalCycle: number;
  torso: Pose<"global", "torso">;
  observation: Float32Array;
  lastAction: Float32Array;
}

const optionsSchema = z.strictObject({ ...sessionShape, ...disturbancesShape });
const seedSchema = z.int();
/** On every pitch, and out of the way. */
const FAR_BALL = [13, 8] as const;
/** How long after a reset the agent may take to know which way is up. */
const MOST_WAKING_CYCLES = 100;

/**
 * A {@link LearningTask} on an arena of its own, one action per cycle. Nothing moves between two calls.
 *
 * @example
 * ```ts
 * import { Environment } from "pitchsight/training";
 * const environment = await Environment.start(walkLearningTask("T1"), { pushes: 10 });
 * await environment.reset(1);
 * const { reward, terminated } = await environment.step(new Float32Array(environment.actionSize));
 * await environment.close();
 * ```
 * @category Learning
 */
export class Environment<Goal = void> {
  readonly agent: Agent;
  readonly arena: Arena;

  readonly #task: LearningTask<Goal>;
  readonly #session: TrainingSession;
  readonly #disturbances: Required<Disturbances>;
  readonly #controller: Controller<Goal>;
  /** It stands beneath a control that leaves the legs free, as in a match. */
  readonly #legs: Motion | undefined;
  #observationSize: number | undefined;
  #nextSeed = randomInt(2 ** 32);
  #episode: Episode<Goal> | undefined;
  #isBusy = false;

  /** Rejects with `INVALID_OPTIONS`, as `Arena.start` does, or as a first {@link reset} would. */
  static async start<Goal = void>(
    task: LearningTask<Goal>,
    options: EnvironmentOptions = {},
  ): Promise<Environment<Goal>> {
    checkLearningTask(task);
    const checked = validate(optionsSchema, options, "options for Environment.start");
    const { engine = fastestEngine(task.robotType, checked.command) } = checked;
    if (checked.pushes > 0 && engine !== "embedded") {
      throw new PitchsightError("INVALID_OPTIONS", "Only the embedded engine can push a robot. Leave `pushes` out.");
    }
    const session = await startTraining(task.robotType, { ...checked, engine, monitor: false });
    try {
      const environment = new Environment(task, session, checked);
      await environment.#begin(0);
      return environment;
    } catch (error) {
      await session.close();
      throw error;
    }
  }

  private constructor(task: LearningTask<Goal>, session: TrainingSession, disturbances: Required<Disturbances>) {
    [this.agent, this.arena] = [session.agent, session.arena];
    [this.#task, this.#session, this.#disturbances] = [task, session, disturbances];
    this.#controller = new Controller(task.control(this.agent), "the task");
    if (this.#controller.control.freeLimbs?.includes("legs")) this.#legs = new Motion(this.agent);
  }

  /** How many numbers an observation has. */
  get observationSize(): number {
    return this.#observationSize!;
  }

  /** How many numbers an action has. */
  get actionSize(): number {
    return this.#controller.control.actionSize;
  }

  /**
   * Starts an episode. On the embedded engine, a seed and the actions decide all of it. Without a seed it follows from
   * the last one, or at first from chance.
   */
  reset(seed = this.#nextSeed): Promise<{ observation: Float32Array }> {
    return this.#alone(async () => {
      validate(seedSchema, seed, "seed for reset");
      this.#nextSeed = Math.floor(2 ** 32 * uniformRandom(seed, 2)());
      this.#episode = undefined;
      // A server that fails under a reset is replaced by the next.
      const episode = await this.#begin(seed).catch((error: Error) =>
        isLostServer(error) ? this.#begin(seed) : Promise.reject(error),
      );
      this.#episode = episode;
      return { observation: episode.observation };
    });
  }

  /**
   * Acts, and runs a cycle. An action that does not fit or is not finite rejects with `INVALID_DATA` and moves nothing.
   * A bad observation or reward rejects so too, and ends the episode.
   */
  step(action: ArrayLike<number>): Promise<StepResult> {
    return this.#alone(async () => {
      const episode = this.#episode;
      if (!episode) throw new PitchsightError("INVALID_COMMAND", "No episode is under way. Call reset() first.");
      const checked = this.#controller.check(action);
      this.#episode = undefined;
      this.#legs?.stand();
      this.#controller.act(checked);
      episode.disturb();
      try {
        await this.agent.step();
      } catch (error) {
        const terminated = error instanceof PitchsightError && error.code === "PHYSICS_DIVERGED";
        if (!terminated && !isLostServer(error)) throw error;
        const rewards = Object.fromEntries(Object.keys(this.#task.rewards).map((name) => [name, 0]));
        const { observation } = episode;
        return { observation, reward: 0, terminated, truncated: !terminated, info: { rewards, lost: true } };
      }
      const result = this.#judge(episode, checked);
      if (!result.terminated && !result.truncated) this.#episode = episode;
      return result;
    });
  }

  /** Ends the agent and the server. */
  close(): Promise<void> {
    return this.#session.close();
  }

  async #alone<Result>(work: () => Promise<Result>): Promise<Result> {
    if (this.#isBusy) throw new PitchsightError("AGENT_BUSY", "Await each reset() and step() before the next.");
    this.#isBusy = true;
    try {
      return await work();
    } finally {
      this.#isBusy = false;
    }
  }

  async #begin(seed: number): Promise<Episode<Goal>> {
    const { agent, arena } = this;
    const [random, chance] = [uniformRandom(seed, 0), uniformRandom(seed, 1)];
    const { ball = FAR_BALL, at = [0, 0], joints: given = {}, ...pose } = this.#task.start?.(random) ?? {};
    const joints = scattered(agent.robot, given, this.#disturbances.randomStarts, chance);
    await arena.reset({ players: [{ ...pose, agent, at, joints }], ball, playMode: "PlayOn", seed });
    // A Policy waits for this too.
    for (let cycle = 0; !agent.world.body.up; cycle++) {
      if (cycle === MOST_WAKING_CYCLES) {
        throw new PitchsightError("WAIT_TIMEOUT", "From the task's start, the robot cannot tell which way is up.");
      }
      await agent.step();
    }
    const goal = this.#task.goal?.(random) as Goal;
    this.#controller.start();
    this.#controller.status(goal, agent.world.body);
    const { time, players } = arena.truth;
    return {
      random,
      disturb: disturber(this.#session, this.#disturbances, chance),
      startTime: time,
      goal,
      cycles: 0,
      goalCycle: 0,
      torso: players[0]!.torso,
      observation: this.#observe(goal),
      lastAction: new Float32Array(this.actionSize),
    };
  }

  /** Scores the step that has just run, and moves the episode on. */
  #judge(episode: Episode<Goal>, action: Float32Array): StepResult {
    const { agent, arena } = this;
    const task = this.#task;
    const { goal, lastAction } = episode;
    const { truth } = arena;
    const self = truth.players[0]!;
    const cycles = Math.round((truth.time - episode.startTime) / CYCLE_SECONDS);
    const velocity = velocityBetween(episode.torso, self.torso, (cycles - episode.cycles) * CYCLE_SECONDS);
    const status = this.#controller.status(goal, agent.world.body);
    const seconds = cycles * CYCLE_SECONDS;
    const step: Transition<Goal> = { agent, goal, action, lastAction, status, seconds, truth, self, velocity };
    const rewards = rewardsOf(task.rewards, step);
    const terminated = status !== "running" || Boolean(task.isOver?.(step));

    Object.assign(episode, { cycles, torso: self.torso, lastAction: action });
    if (hasLasted(cycles - episode.goalCycle, task.goalSeconds)) {
      Object.assign(episode, { goal: task.goal?.(episode.random), goalCycle: cycles });
    }
    return {
      observation: (episode.observation = this.#observe(episode.goal)),
      reward: Object.values(rewards).reduce((sum, term) => sum + term),
      terminated,
      truncated: !terminated && hasLasted(cycles, task.seconds),
      info: { rewards, lost: false },
    };
  }

  #observe(goal: Goal): Float32Array {
    const observation = this.#controller.observe(goal);
    if (observation.length === (this.#observationSize ??= observation.length)) return observation;
    const message = `An observation of the task had ${this.#observationSize} numbers, and now has ${observation.length}.`;
    throw new PitchsightError("INVALID_DATA", message);
  }
}

function hasLasted(cycles: number, seconds = Infinity): boolean {
  return cycles >= Math.round(seconds / CYCLE_SECONDS);
}

function velocityBetween(
  from: Pose<"global", "torso">,
  to: Pose<"global", "torso">,
  seconds: number,
): Required<WalkVelocity> {
  const { x, y } = Pose.fromHeading<"global">(from.position, from.heading).toLocal(to.position);
  return { forward: x / seconds, left: y / seconds, turn: turnBetween(from.heading, to.heading) / seconds };
}
