import type { Phase } from "../core/soccer/play-mode.js";
import type { Rules } from "./rules.js";

/** A clock that moves on by more seconds at once was set, or its messages were missed. */
const CLOCK_JUMP = 1;
/** A half is a whole number of seconds and not tiny, and the clock stops within a cycle of its end. */
const HALF_TIME = { leastSeconds: 5, overrun: 0.025 };

/** Follows which half it is and when that ends. No percept tells either, and the clock is not reset at half time. */
export class Halves {
  /** The length of a half, if it was told or a swap of sides has shown it. */
  #knownSeconds: number | undefined;
  /** Halves that are over, those of extra time included. `undefined` until the clock has placed the match. */
  #over: number | undefined;
  #time: number | undefined;
  /** Whether play has gone on past the end of a half. */
  #isContradicted = false;
  /** The whole second of a pause that is the half time of a match with other halves, or a trainer's after lost messages. */
  #doubtfulPause: number | undefined;
  #hasJumpedPastHalf = false;

  constructor(public rules: Rules) {}

  get half(): 1 | 2 | undefined {
    if (this.#over === undefined || this.#doubtfulPause !== undefined) return undefined;
    return this.#over === 0 ? 1 : this.#isLengthTrusted ? 2 : undefined;
  }

  /** The game time at which this half ends. */
  get end(): number | undefined {
    return this.half && this.#isLengthTrusted ? this.#ends[this.#over!] : undefined;
  }

  get #isLengthTrusted(): boolean {
    return !this.#isContradicted && (this.#knownSeconds !== undefined || this.rules.halves.isUsual);
  }

  get #ends(): readonly number[] {
    const { halves } = this.rules;
    return halves.endsFor(this.#knownSeconds ?? halves.usualSeconds);
  }

  setLength(seconds: number): void {
    if (seconds === this.#knownSeconds) return;
    this.#knownSeconds = seconds;
    this.#startAnew();
    if (this.#time !== undefined) this.#over = this.#endsUpTo(this.#time);
  }

  /** The teams have changed sides, so the latest pause was half time. */
  confirmHalfTime(): void {
    if (this.#over === 0) this.setLength(this.#doubtfulPause ?? Math.floor(this.#time!));
  }

  /** Takes a reading of the game clock. Says if half time may have just begun, and how sure that is. */
  update(time: number, phase: Phase | undefined, isNewPause: boolean): "certain" | "possible" | undefined {
    const [before, overBefore, hadJumped] = [this.#time, this.#over, this.#hasJumpedPastHalf];
    this.#time = time;
    if (time < (before ?? time)) this.#startAnew();
    if (time > 2 * (this.#doubtfulPause ?? Infinity) + HALF_TIME.overrun && phase !== "gameOver")
      this.#doubtfulPause = undefined;

    const hasJumped = time - (before ?? time) > CLOCK_JUMP;
    if (this.#over === undefined || hasJumped) {
      this.#over = this.#endsUpTo(phase === "gameOver" ? time - HALF_TIME.overrun : time);
    } else if (!this.#isContradicted && phase !== "gameOver") {
      const end = this.#ends[this.#over] ?? Infinity;
      if (phase === "beforeKickOff" && time >= end) this.#over++;
      else this.#isContradicted = time >= end + this.rules.halves.overrun;
    }

    const isPastHalf = overBefore === 0 && this.#over > 0;
    // The referee calls the pause in the cycle after a trainer has set the clock past it.
    this.#hasJumpedPastHalf = isPastHalf && hasJumped;
    if (isPastHalf || (hadJumped && isNewPause)) {
      this.#doubtfulPause = undefined;
      return "certain";
    }
    if (!isNewPause || this.#over > 0 || this.#knownSeconds !== undefined) return undefined;
    // The referee calls half time as the clock ticks, and a trainer's pause comes between two ticks. Only a server that
    // may swap the sides plays two halves in one run.
    if (time === before || !this.rules.sideSwap) return undefined;
    if (time < HALF_TIME.leastSeconds || time % 1 >= HALF_TIME.overrun) return undefined;
    this.#doubtfulPause = Math.floor(time);
    return "possible";
  }

  #endsUpTo(time: number): number {
    return this.#ends.filter((end) => end <= time).length;
  }

  #startAnew(): void {
    this.#over = this.#doubtfulPause = undefined;
    this.#isContradicted = false;
  }
}
