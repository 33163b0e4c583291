import { CYCLE_SECONDS } from "../core/soccer/physics.js";
import { oppositeSide, type Side } from "../core/soccer/side.js";
import type { BallTracker } from "./ball/ball-tracker.js";
import type { Place } from "./place.js";
import type { PlayerTracker } from "./players/player-tracker.js";
import type { BallAtCall, Call, Displacement, Rules, Ruling, Spot } from "./rules.js";

/** An agent's answer to a call shows this many cycles later, and a slow agent's a little after. */
const REACTION_CYCLES = 4;
/** Later teleports are rare, so a player is then trusted for this many cycles after each observation. */
const TRUSTED_CYCLES = 20;
/** The share of the way that a ball has rolled since a call that counts as a sigma when it is traced back. */
const TRACING_SIGMA = 0.3;

/** Tells the trackers what the referee does to the ball and the players, which no perceptor announces. */
export class Referee {
  #call: Call | undefined;
  #ruling: Ruling = {};
  #cyclesSinceCall = 0;
  #ballAtCall: BallAtCall | undefined;
  #hasSeenBallSinceCall = false;
  #isPlaced = false;
  #isCleared = false;
  #spot: Spot | undefined;
  #isShootOut = false;

  constructor(private rules: Rules) {}

  /** Whether nothing can have touched the ball in this cycle. */
  get holdsBall(): boolean {
    return this.#isPlaced && this.#ruling.placement!.isHeld;
  }

  /** Where the ball is put for this restart, in the global frame. It is known before the ball is there. */
  get restartSpot(): Spot | undefined {
    return this.#isPlaced ? this.#spot : this.#ruling.placement?.spot(this.#ballAtCall);
  }

  /** The same for the mode before this one. */
  previousSpot: Spot | undefined;

  /** For trackers that start afresh: a ball that is still held is placed again. */
  repeatPlacement(): void {
    if (this.holdsBall) this.#isPlaced = false;
  }

  /** Judges the latest call anew. A ball that is known only from the old ruling is placed again. */
  reconsider(ball: BallTracker, rules: Rules, isShootOut = this.#isShootOut): void {
    if (rules === this.rules && isShootOut === this.#isShootOut) return;
    this.rules = rules;
    this.#isShootOut = isShootOut;
    if (this.#call) this.#ruling = rules.rulingOn(this.#call, isShootOut);
    this.#isPlaced &&= this.#ruling.placement !== undefined && ball.history.source !== "referee";
  }

  /**
   * Acts on trackers that have been advanced by `cycles`, before they take this cycle's view. Returns whether it has just
   * cleared the ground at `self`, the agent's place in the team frame.
   */
  update(
    call: Call | undefined,
    cycles: number,
    side: Side,
    { ball, players }: { ball: BallTracker; players: PlayerTracker },
    self: Place | undefined,
  ): boolean {
    // The half turn between the global and the team frame.
    const flip = side === "left" ? 1 : -1;
    this.#cyclesSinceCall += cycles;
    if (call && call !== this.#call) this.#hear(call, ball, flip);
    const { placement, displacement, clearing } = this.#ruling;
    if (placement && !this.#isPlaced) {
      this.#followBall(ball, flip);
      if (this.#cyclesSinceCall >= placement.cycles) {
        const spot = (this.#spot = placement.spot(this.#ballAtCall));
        if (spot) ball.place({ ...spot, x: flip * spot.x + 0, y: flip * spot.y + 0 });
        else ball.remove();
        this.#isPlaced = true;
      }
    }
    const spot = placement ? this.#spot : this.#ballAtCall;
    const sigmaBy = (rule: Displacement, { x, y, teammate }: Place & { teammate: boolean }): number =>
      rule(flip * x, flip * y, teammate ? side : oppositeSide(side), spot);
    if (displacement) {
      const leastCycles = this.#cyclesSinceCall <= REACTION_CYCLES ? 0 : TRUSTED_CYCLES;
      players.displace(leastCycles, (track) => sigmaBy(displacement, track));
    }
    if (!clearing || this.#isCleared || this.#cyclesSinceCall < (placement?.cycles ?? 1)) return false;
    this.#isCleared = true;
    players.displace(0, (track) => sigmaBy(clearing, track));
    return self !== undefined && sigmaBy(clearing, { x: self.x, y: self.y, teammate: true }) > 0;
  }

  #hear(call: Call, ball: BallTracker, flip: number): void {
    this.previousSpot = this.#spot;
    this.#call = call;
    this.#ruling = this.rules.rulingOn(call, this.#isShootOut);
    this.#cyclesSinceCall = 0;
    this.#isPlaced = this.#isCleared = this.#hasSeenBallSinceCall = false;
    this.#spot = undefined;
    this.#ballAtCall = this.#traceBack(ball, flip);
    if (this.#ruling.followsKick) ball.noteKick();
    if (this.#ballAtCall && this.#ruling.refutes?.(this.#ballAtCall)) ball.lose();
  }

  /** The first observation after the call tells best where the ball was, and a miss before it shows the belief wrong. */
  #followBall(ball: BallTracker, flip: number): void {
    if (this.#hasSeenBallSinceCall) return;
    if (!ball.isKnown) {
      this.#ballAtCall = undefined;
    } else if (ball.history.cyclesSinceUpdate <= this.#cyclesSinceCall) {
      this.#ballAtCall = this.#traceBack(ball, flip);
      this.#hasSeenBallSinceCall = true;
    }
  }

  #traceBack(tracker: BallTracker, flip: number): BallAtCall | undefined {
    const ball = tracker.estimate();
    if (!ball) return undefined;
    const seconds = this.#cyclesSinceCall * CYCLE_SECONDS;
    const way = ball.velocity.times(seconds);
    return {
      x: flip * (ball.position.x - way.x),
      y: flip * (ball.position.y - way.y),
      sigmaX: Math.hypot(Math.sqrt(ball.covariance[0][0]), TRACING_SIGMA * way.r),
      sigmaY: Math.hypot(Math.sqrt(ball.covariance[1][1]), TRACING_SIGMA * way.r),
      age: Math.abs(ball.age - seconds),
    };
  }
}
