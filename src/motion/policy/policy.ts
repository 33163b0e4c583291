import { z } from "zod";
import { PitchsightError } from "../../core/errors/pitchsight-error.js";
import { validate } from "../../core/errors/validate.js";
import { checkControl, type Control, Controller } from "../control.js";
import type { Limb, MotionAgent, MotionStatus, Skill } from "../skill.js";
import type { WalkLimits, WalkVelocity } from "../walker.js";
import { Network, type TensorNames } from "./network.js";
import type { Tensors } from "./runtime.js";

/**
 * What a skill that waits for its commands needs of an agent. An `Agent` is one.
 *
 * @category Motion
 */
export interface PolicyAgent extends MotionAgent {
  /** Keeps this cycle's answer back until `work` is done. */
  answerAfter(work: Promise<unknown>): void;
}

const name = z.string().optional();
const namesSchema = z.strictObject({
  observation: name,
  action: name,
  state: z.record(z.string(), z.string()).optional(),
});

/**
 * An ONNX network as a skill, recurrent or not. It needs the package `onnxruntime-web`. Its {@link step} returns at
 * once, and the agent answers the cycle when the network has acted.
 *
 * @category Motion
 */
export class Policy<Goal = Required<WalkVelocity>> implements Skill<Goal> {
  readonly #agent: PolicyAgent;
  readonly #network: Network;
  readonly #controller: Controller<Goal>;
  #state: Tensors;
  /** The world's count at the start of this attempt, or `undefined` between two. */
  #teleports: number | undefined;
  /** The latest step. The network's answer to any other is dropped. */
  #latest: { readonly cycle: number } | undefined;
  #closing: Promise<void> | undefined;

  /**
   * Loads a network from a file or from bytes. Rejects with `MISSING_DEPENDENCY`, `FILE_UNREADABLE`, `INVALID_OPTIONS`,
   * or `INVALID_DATA` for a network that does not fit the control.
   */
  static async load<Goal = Required<WalkVelocity>>(
    agent: PolicyAgent,
    source: string | URL | Uint8Array,
    control: Control<Goal>,
    names: TensorNames = {},
  ): Promise<Policy<Goal>> {
    checkControl(control, "Policy.load");
    validate(namesSchema, names, "names for Policy.load");
    return new Policy(agent, await Network.load(source, control.actionSize, names), control);
  }

  private constructor(agent: PolicyAgent, network: Network, control: Control<Goal>) {
    this.#agent = agent;
    this.#network = network;
    this.#controller = new Controller(control, network.name);
    this.#state = network.firstState;
  }

  /** As its control says. */
  get isInterruptible(): boolean | undefined {
    return this.#controller.control.isInterruptible;
  }

  /** As its control says. */
  get haltGoal(): Goal | undefined {
    return this.#controller.control.haltGoal;
  }

  /** As its control says. */
  get startsAtSpeed(): boolean | undefined {
    return this.#controller.control.startsAtSpeed;
  }

  /** As its control says. */
  get freeLimbs(): readonly Limb[] | undefined {
    return this.#controller.control.freeLimbs;
  }

  /** As its control says. */
  get limits(): WalkLimits | undefined {
    return this.#controller.control.limits;
  }

  /** Clears the network's memory and the last action. So does a teleport. */
  start(): void {
    this.#latest = undefined;
    this.#teleports = this.#agent.world.teleports;
    this.#state = this.#network.firstState;
    this.#controller.start();
  }

  /**
   * Observes, and has the network act on this cycle. An observation that is not finite or does not fit throws
   * `INVALID_DATA`. For an action that is not finite, the agent's `run()` or `step()` rejects with that.
   */
  step(goal: Goal): MotionStatus {
    if (this.#closing) throw new PitchsightError("INVALID_COMMAND", "This policy is closed. Load it again.");
    const { cycle, teleports, body } = this.#agent.world;
    if (teleports !== this.#teleports) this.start();
    // As in training, the attempt begins with the first cycle that knows which way is up.
    if (!body.up) this.stop();
    if (cycle === this.#latest?.cycle || !body.up) return "running";
    const status = this.#controller.status(goal, body);
    if (status !== "running") {
      this.stop();
      return status;
    }
    const inference = this.#network.run(this.#controller.observe(goal), this.#state);
    const step = (this.#latest = { cycle });
    this.#agent.answerAfter(
      inference.then(({ action, state }) => {
        if (step !== this.#latest) return;
        this.#controller.act(action);
        this.#state = state;
      }),
    );
    return status;
  }

  /** Ends the attempt, and drops an action that is on its way. */
  stop(): void {
    this.#latest = this.#teleports = undefined;
  }

  /** Frees the network's memory, for a process that loads many. */
  close(): Promise<void> {
    this.stop();
    return (this.#closing ??= this.#network.release());
  }
}
