import { clamp } from "../../core/geometry/angles.js";
import { CYCLE_SECONDS } from "../../core/soccer/physics.js";
import type { Bracing, FullGaitParameters } from "./parameters.js";

type Factors = [keyof FullGaitParameters, number][];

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
}) as Factors;

/** Seconds for which the gait stays braced, and the last of them, in which that fades. */
const BRACED = { seconds: 1.4, fading: 0.5 };

/**
 * Slows the gait while answers come late, as they can in real-time mode, because joints then lag behind quick steps.
 * It also braces the gait for the steps that catch the robot after a kick.
 */
export class Caution {
  /** The parameters in force. They are changed in place. */
  readonly parameters: { -readonly [Name in keyof FullGaitParameters]: number };
  #lateAnswers = 0;
  #level = 0;
  #bracing: Factors = [];
  #bracedSeconds = 0;

  constructor(private readonly tuned: FullGaitParameters) {
    this.parameters = { ...tuned };
  }

  /** Forgets the late answers, from the next {@link update} on. */
  reset(): void {
    this.#lateAnswers = 0;
  }

  /** Multiplies those parameters for a while, from the next {@link update} on. */
  brace(factors: Bracing): void {
    for (const [name] of this.#bracing) this.parameters[name] = this.tuned[name];
    this.#bracing = Object.entries(factors) as Factors;
    this.#bracedSeconds = BRACED.seconds;
  }

  /** Takes the number of cycles since the last command. */
  update(cycles: number): void {
    const { harmless, worst } = LATE_ANSWERS;
    const remembered = this.#lateAnswers * (1 - (cycles * CYCLE_SECONDS) / MEMORY);
    this.#lateAnswers = Math.min(remembered + (cycles > 1 ? 1 : 0), 2 * worst);
    const level = this.tuned.caution * clamp((this.#lateAnswers - harmless) / (worst - harmless), 0, 1);
    if (level === this.#level && this.#bracedSeconds === 0) return;
    this.#level = level;
    this.#bracedSeconds = Math.max(0, this.#bracedSeconds - cycles * CYCLE_SECONDS);
    for (const [name] of [...CAUTIOUS, ...this.#bracing]) this.parameters[name] = this.tuned[name];
    this.#scale(CAUTIOUS, level);
    this.#scale(this.#bracing, Math.min(1, this.#bracedSeconds / BRACED.fading));
  }

  #scale(factors: Factors, share: number): void {
    for (const [name, factor] of factors) this.parameters[name] *= 1 + share * (factor - 1);
  }
}
