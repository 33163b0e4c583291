import { CYCLE_SECONDS } from "../../core/soccer/physics.js";
import type { Measurement } from "../planar-filter.js";
import { DOUBT_TUNING, GATE_TUNING } from "../tuning.js";

const { missedSigma, kickSpeedSigma, kickSeconds, jump } = DOUBT_TUNING;

/** Reasons to think that the ball is somewhere else altogether. They widen the stated covariance, and not the filter's. */
export class BallDoubts {
  /** Whether a view has lacked the ball since it was observed, though every hypothesis was in it. */
  isMissing = false;
  #cyclesSinceKick: number | undefined;
  #isJumpExcused = false;
  /** The squared ways that a trainer has lately moved the ball, on each axis, and the seconds that they took. Both fade. */
  #jumped = 0;
  #seconds: number = jump.priorSeconds;

  advance(cycles: number): void {
    if (this.#cyclesSinceKick !== undefined) this.#cyclesSinceKick += cycles;
    const kept = Math.max(0, 1 - (cycles * CYCLE_SECONDS) / jump.rememberedSeconds);
    this.#jumped *= kept;
    this.#seconds = kept * this.#seconds + (1 - kept) * jump.rememberedSeconds;
  }

  noteKick(): void {
    this.#cyclesSinceKick = 0;
  }

  excuseJump(): void {
    this.#isJumpExcused = true;
  }

  /** Takes two sightings so many cycles apart. If no kick could get from one to the other, a trainer is at work. */
  compare(before: Measurement, now: Measurement, cycles: number): void {
    const squared = (now.x - before.x) ** 2 + (now.y - before.y) ** 2;
    const reach = jump.leastMetres + GATE_TUNING.fastestBall * cycles * CYCLE_SECONDS;
    const noise = GATE_TUNING.gate * (now.xx + now.yy + before.xx + before.yy);
    if (!this.#isJumpExcused && squared > reach ** 2 + noise) this.#jumped += squared / 2;
  }

  /** The ball has been observed. */
  clear(): void {
    this.isMissing = this.#isJumpExcused = false;
    this.#cyclesSinceKick = undefined;
  }

  /** On each axis, in m², for a ball that was observed so many cycles ago. */
  variance(cyclesUnseen: number): number {
    const kicked = kickSpeedSigma * Math.min(kickSeconds, (this.#cyclesSinceKick ?? 0) * CYCLE_SECONDS);
    const unseen = cyclesUnseen > jump.watchedCycles ? Math.min(cyclesUnseen * CYCLE_SECONDS, jump.priorSeconds) : 0;
    return (this.isMissing ? missedSigma ** 2 : 0) + kicked ** 2 + (unseen * this.#jumped) / this.#seconds;
  }
}
