import { CYCLE_SECONDS } from "../core/soccer/physics.js";

const CYCLE_MS = 1000 * CYCLE_SECONDS;
/** How long a sync-mode server waits for a newcomer that sends no `(syn)`. */
const NEWCOMER_MS = 1000;

/** When the next cycle may start: on the 50 Hz beat, at once, after a newcomer's grace, or not before a change. */
export type Pace = "beat" | "now" | "grace" | "hold";

/** Starts each cycle when `pace` allows it. */
export class Pacer {
  #planned: Pace = "hold";
  #cancel = (): void => {};
  #lastBeat = performance.now();
  #isStopped = false;

  constructor(
    private readonly pace: () => Pace,
    private readonly cycle: () => void,
  ) {}

  /** Asks `pace` again. Call it at the start, and whenever the answer may have changed. */
  review(): void {
    const pace = this.#isStopped ? "hold" : this.pace();
    if (pace === this.#planned) return;
    this.#cancel();
    this.#planned = pace;
    if (pace === "hold") return;
    if (pace === "now") {
      // Not at once, so that all that has already arrived belongs to this cycle.
      const immediate = setImmediate(() => this.#run());
      this.#cancel = () => clearImmediate(immediate);
    } else {
      const timer = setTimeout(() => this.#run(), pace === "grace" ? NEWCOMER_MS : this.#msToNextBeat());
      this.#cancel = () => clearTimeout(timer);
    }
  }

  stop(): void {
    this.#isStopped = true;
    this.review();
  }

  #run(): void {
    this.#planned = "hold";
    this.cycle();
    this.review();
  }

  /** An overloaded server falls behind the wall clock. It does not rush to catch up, which would leave agents no time. */
  #msToNextBeat(): number {
    const now = performance.now();
    this.#lastBeat = Math.max(this.#lastBeat + CYCLE_MS, now + CYCLE_MS / 2);
    return this.#lastBeat - now;
  }
}
