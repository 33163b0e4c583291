import { z } from "zod";
import { PitchsightError } from "../core/errors/pitchsight-error.js";
import { quote } from "../core/errors/printable.js";
import { validate } from "../core/errors/validate.js";
import type { BodyEstimate } from "../world/self-estimate.js";
import type { MotionStatus, Skill } from "./skill.js";
import type { WalkLimits } from "./walker.js";

/**
 * What a network sees and how its output moves the robot. It is built with its agent. Training and play run this same
 * code, so it reads only what the agent knows.
 *
 * @category Motion
 */
export interface Control<Goal = void> extends Omit<Skill<Goal>, "step" | "stop"> {
  /** How many numbers an action has. */
  readonly actionSize: number;
  /** For a walk: how fast it may be asked to go. */
  readonly limits?: WalkLimits;
  /** This cycle's input, always of one length. `lastAction` is all zeros after a start. */
  observe(goal: Goal, lastAction: Float32Array): ArrayLike<number>;
  /** Commands the joints. */
  act(action: Float32Array): void;
  /** How the skill stands, asked before each observation. Default: `"failed"` while the robot is down, else `"running"`. */
  status?(goal: Goal): MotionStatus;
}

const controlSchema = z.object({ actionSize: z.int().positive(), observe: z.function(), act: z.function() });

/** Throws `INVALID_OPTIONS`, with the name of what the control is for. */
export function checkControl(control: unknown, name: string): void {
  validate(controlSchema, control, `control for ${name}`);
}

/** Runs a {@link Control} for a network or a learner, and lets only finite numbers through. */
export class Controller<Goal> {
  #lastAction: Float32Array;

  /** `name` is that of the network or task, for errors. Throws `INVALID_OPTIONS`. */
  constructor(
    readonly control: Control<Goal>,
    private readonly name: string,
  ) {
    checkControl(control, name);
    this.#lastAction = new Float32Array(control.actionSize);
  }

  start(): void {
    this.#lastAction = new Float32Array(this.control.actionSize);
    this.control.start?.();
  }

  /** Throws `INVALID_DATA`. */
  observe(goal: Goal): Float32Array {
    return this.#finite(this.control.observe(goal, this.#lastAction), "observation");
  }

  /** Ask it before each observation. */
  status(goal: Goal, { posture }: BodyEstimate<"torso">): MotionStatus {
    return this.control.status?.(goal) ?? (posture === "upright" ? "running" : "failed");
  }

  /** Throws `INVALID_DATA`, before any motor is commanded. */
  act(action: ArrayLike<number>): void {
    this.control.act((this.#lastAction = this.check(action)));
  }

  /** A copy of the action. Throws `INVALID_DATA`. */
  check(action: ArrayLike<number>): Float32Array {
    const checked = this.#finite(action, "action");
    const { actionSize } = this.control;
    if (checked.length !== actionSize) {
      throw new PitchsightError(
        "INVALID_DATA",
        `An action of ${this.name} has ${actionSize} numbers, not ${checked.length}.`,
      );
    }
    return checked;
  }

  #finite(values: ArrayLike<number> | undefined, kind: string): Float32Array {
    if (typeof values !== "object" || !Number.isInteger(values?.length)) {
      throw new PitchsightError("INVALID_DATA", `The ${kind} of ${this.name} must be an array of numbers.`);
    }
    const copy = new Float32Array(values);
    for (let k = 0; k < copy.length; k++) {
      if (typeof values[k] === "number" && Number.isFinite(copy[k])) continue;
      const message = `Number ${k} of the ${kind} of ${this.name} is ${quote(String(values[k]))}. It must be a finite 32-bit float.`;
      throw new PitchsightError("INVALID_DATA", message);
    }
    return copy;
  }
}
