import { clamp } from "../../core/geometry/angles.js";
import { CYCLE_SECONDS } from "../../core/soccer/physics.js";
import type { FullGaitParameters } from "./parameters.js";

/** Recent late answers: so many are a hiccup and change nothing, and from so many on the gait is at its slowest. */
const LATE_ANSWERS = { harmless: 1.2, worst: 3 };
/** Seconds after which a late answer counts 1/e as much. */
const MEMORY = 4;
/** What each parameter is multiplied by at full caution. */
const CAUTIOUS = Object.entries({
  stepTime: 1.7,
  lift: 1.7,
  armSwing: 0.3,
  maxForward: 0.4,
  maxBackward: 0.5,
  maxSideways: 0.4,
  maxTurn: 0.45,
  accelerationX: 0.6,
  accelerationY: 0.5,
  turnAcceleration: 0.5,
}) as [keyof FullGaitParameters, number][];

/** Slows the gait while answers come late, as they can in real-time mode, because joints then lag behind quick steps. */
export class Caution {
  /** The parameters in force. They are changed in place. */
  readonly parameters: { -readonly [Name in keyof FullGaitParameters]: number };
  #lateAnswers = 0;
  #level = 0;

  constructor(private readonly tuned: FullGaitParameters) {
    this.parameters = { ...tuned };
  }

  /** Forgets the late answers, from the next {@link update} on. */
  reset(): void {
    this.#lateAnswers = 0;
  }

  /** Takes the number of cycles since the last command. */
  update(cycles: number): void {
    const { harmless, worst } = LATE_ANSWERS;
    const remembered = this.#lateAnswers * (1 - (cycles * CYCLE_SECONDS) / MEMORY);
    this.#lateAnswers = Math.min(remembered + (cycles > 1 ? 1 : 0), 2 * worst);
    const level = this.tuned.caution * clamp((this.#lateAnswers - harmless) / (worst - harmless), 0, 1);
    if (level === this.#level) return;
    this.#level = level;
    for (const [name, factor] of CAUTIOUS) this.parameters[name] = this.tuned[name] * (1 + level * (factor - 1));
  }
}
