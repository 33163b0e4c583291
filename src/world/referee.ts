import { CYCLE_SECONDS } from "../soccer/physics.js";
import { oppositeSide, type Side } from "../soccer/side.js";
import type { BallTracker } from "./ball/ball-tracker.js";
import type { PlayerTracker } from "./players/player-tracker.js";
import type { BallAtCall, Call, Rules, Ruling, Spot } from "./rules.js";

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
  #spot: Spot | undefined;

  constructor(private readonly rules: Rules) {}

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

  /** Acts on trackers that have been advanced by `cycles`, before they take this cycle's view. */
  update(call: Call | undefined, cycles: number, side: Side, ball: BallTracker, players: PlayerTracker): void {
    // The half turn between the global and the team frame.
    const flip = side === "left" ? 1 : -1;
    this.#cyclesSinceCall += cycles;
    if (call && call !== this.#call) this.#hear(call, ball, flip);
    const { placement, displacement } = this.#ruling;
    if (placement && !this.#isPlaced) {
      this.#followBall(ball, flip);
      if (this.#cyclesSinceCall >= placement.cycles) {
        const spot = (this.#spot = placement.spot(this.#ballAtCall));
        if (spot) ball.place({ ...spot, x: flip * spot.x + 0, y: flip * spot.y + 0 });
        else ball.lose();
        this.#isPlaced = true;
      }
    }
    if (!displacement) return;
    players.displace(this.#cyclesSinceCall <= REACTION_CYCLES ? 0 : TRUSTED_CYCLES, ({ x, y, teammate }) =>
      displacement(flip * x, flip * y, teammate ? side : oppositeSide(side), this.#spot),
    );
  }

  #hear(call: Call, ball: BallTracker, flip: number): void {
    this.previousSpot = this.#spot;
    this.#call = call;
    this.#ruling = this.rules.rulingOn(call);
    this.#cyclesSinceCall = 0;
    this.#isPlaced = this.#hasSeenBallSinceCall = false;
    this.#spot = undefined;
    this.#ballAtCall = this.#traceBack(ball, flip);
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
