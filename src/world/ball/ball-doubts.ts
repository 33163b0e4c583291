import { CYCLE_SECONDS } from "../../core/soccer/physics.js";
import type { Measurement } from "../planar-filter.js";
import { DOUBT_TUNING, GATE_TUNING } from "../tuning.js";

const { missedSigma, kickSpeedSigma, kickSeconds, kickDiffusion, watchedCycles, jump } = DOUBT_TUNING;

/** Reasons to think that the ball is somewhere else altogether. They widen the stated covariance, and not the filter's. */
export class BallDoubts {
  /** Whether a view since it was observed should have shown it and did not, or showed another. */
  isMissing = false;
  #cyclesSinceKick: number | undefined;
  #isJumpExcused = false;
  /** How many cycles after its last sighting the ball was gone from a view that no kick could have left. */
  #cyclesToVanish: number | undefined;
  /** A trainer's moves of the ball, and the seconds of watching in which they were found. Both fade. */
  #jumps = 0;
  #seconds: number = jump.priorSeconds;

  advance(cycles: number): void {
    if (this.#cyclesSinceKick !== undefined) this.#cyclesSinceKick += cycles;
  }

  noteKick(): void {
    this.#cyclesSinceKick = 0;
  }

  excuseJump(): void {
    this.#isJumpExcused = true;
  }

  /** Views have shown no ball within a kick's reach, so many cycles after it was observed. */
  noteVanishing(cycles: number): void {
    this.#cyclesToVanish ??= cycles;
  }

  /**
   * Takes two sightings so many cycles apart. If no kick could get from one to the other, a trainer is at work. Most such
   * moves lead out of view, so one that was watched counts however late the ball is found.
   */
  compare(before: Measurement, now: Measurement, cycles: number): void {
    const seconds = (this.#cyclesToVanish ?? cycles) * CYCLE_SECONDS;
    if (this.#isJumpExcused || seconds > jump.longestGap) return;
    const squared = (now.x - before.x) ** 2 + (now.y - before.y) ** 2;
    const reach = jump.leastMetres + GATE_TUNING.fastestBall * seconds;
    const noise = GATE_TUNING.gate * (now.xx + now.yy + before.xx + before.yy);
    const kept = 1 - seconds / jump.rememberedSeconds;
    this.#jumps = kept * this.#jumps + +(squared > reach ** 2 + noise);
    this.#seconds = kept * this.#seconds + seconds;
  }

  /** The ball has been observed. */
  clear(): void {
    this.isMissing = this.#isJumpExcused = false;
    this.#cyclesSinceKick = this.#cyclesToVanish = undefined;
  }

  /** On each axis, in m², for a ball that was observed so many cycles ago, and has had a robot at it for so long since. */
  variance(cyclesUnseen: number, secondsAttended: number): number {
    const kicked = kickSpeedSigma * Math.min(kickSeconds, (this.#cyclesSinceKick ?? 0) * CYCLE_SECONDS);
    const missed = this.isMissing ? missedSigma ** 2 : 0;
    if (cyclesUnseen <= watchedCycles) return missed + kicked ** 2;
    const played = (kickDiffusion * Math.min(kickSeconds, secondsAttended) ** 3) / 3;
    const chanceOfJump = Math.min(1, (cyclesUnseen * CYCLE_SECONDS * this.#jumps) / this.#seconds);
    return missed + Math.max(kicked ** 2, played) + chanceOfJump * jump.sigma ** 2;
  }
}
