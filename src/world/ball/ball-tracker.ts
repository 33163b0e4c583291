import { CYCLE_SECONDS } from "../../core/soccer/physics.js";
import { type Measurement, standstill } from "../planar-filter.js";
import type { Spot } from "../rules.js";
import type { Sighting } from "../sighting.js";
import { isFromOutside, isInformative, TrackHistory, type TrackObservation } from "../track-history.js";
import type { TrackingModel } from "../tracking-model.js";
import { BALL_TUNING, GATE_TUNING } from "../tuning.js";
import { BallDoubts } from "./ball-doubts.js";
import { BallEstimate, unseenTouchVariance } from "./ball-estimate.js";
import { BallHypothesis, normalDensity } from "./ball-hypothesis.js";

const { touches, newBall, longestBridgedCycles, groundHeightSigma } = BALL_TUNING;
/** A free ball has long stopped after this many cycles. */
const CYCLES_TO_STOP = 1000;
const AT_REST = standstill(0);
const ANY_VELOCITY = standstill(newBall.speedSigma, newBall.speedSigma);

/**
 * Follows the ball with several hypotheses at once: that it moves freely, and that it was touched in this way at that
 * moment. A kick so shows in the first view after it, while a free ball is averaged over many.
 */
export class BallTracker {
  readonly history = new TrackHistory();
  /** As of this cycle, the likeliest first. None while the ball is unknown. */
  #hypotheses: BallHypothesis[] = [];
  /** As of the newest observation. A late observation starts from these, and touches from their mixture. */
  #updated: BallHypothesis[] = [];
  /** Hypotheses that are out of use, because building them anew for each view costs more than running them. */
  readonly #spare: BallHypothesis[] = [];
  readonly #scratch: BallHypothesis;
  /** Since the newest observation, the cycles in which a robot could have touched the ball. */
  #cyclesInPlay = 0;
  readonly #doubts = new BallDoubts();

  /** @param isAttended - Says if a robot is within reach of a point of the ground. */
  constructor(
    private readonly model: TrackingModel,
    private readonly isAttended: (x: number, y: number) => boolean,
  ) {
    this.#scratch = new BallHypothesis(model.ball);
  }

  /** False if the ball was never observed, or is known not to be where it was. */
  get isKnown(): boolean {
    return this.#hypotheses.length > 0;
  }

  estimate(): BallEstimate | undefined {
    if (!this.isKnown) return undefined;
    const mixture = this.#withErrorFloor(new BallHypothesis(this.model.ball).mix(this.#hypotheses));
    const secondsInPlay = this.#cyclesInPlay * CYCLE_SECONDS;
    const secondsAttended = this.isAttended(mixture.x, mixture.y) ? secondsInPlay : 0;
    mixture.addProcessNoise(this.#doubts.variance(this.history.cyclesSinceUpdate, secondsAttended), 0, 0);
    return BallEstimate.of(mixture, this.#hypotheses[0]!.isOnGround, this.history, secondsInPlay);
  }

  /** Lets cycles pass. `isHeld` says that the rules kept robots off the ball. */
  advance(cycles: number, isHeld: boolean): void {
    stepAll(this.#hypotheses, Math.min(cycles, CYCLES_TO_STOP - this.history.cyclesSinceUpdate));
    this.history.advance(cycles);
    this.#doubts.advance(cycles);
    if (!isHeld) this.#cyclesInPlay += cycles;
  }

  /** Takes an observation, and says if it was used. */
  observe(given: TrackObservation): boolean {
    const observation = isFromOutside(given) ? this.#screen(given) : given;
    if (!observation) return false;
    const { position, velocity, cyclesLate } = observation;
    const floor = this.history.errorFloor;
    if (floor && !isFromOutside(observation)) {
      for (const hypothesis of [...this.#hypotheses, ...this.#updated]) hypothesis.raiseTo(floor);
    }
    const [last] = this.#updated;
    if (last && observation.source === "vision" && !floor)
      this.#doubts.compare(last, position, this.history.cyclesSinceUpdate);
    if (velocity) this.#restart(position, velocity);
    else this.#update(position, cyclesLate);
    this.#discard(this.#updated, 0);
    for (const hypothesis of this.#hypotheses) this.#updated.push(this.#new().copy(hypothesis, hypothesis.weight));
    stepAll(this.#hypotheses, cyclesLate);
    this.history.record(observation);
    this.#cyclesInPlay = cyclesLate;
    this.#doubts.clear();
    return true;
  }

  /** The referee has put the ball at rest on a spot of the team frame. */
  place({ x, y, sigmaX, sigmaY }: Spot): void {
    const z = this.model.ball.restingHeight;
    const position = { x, y, z, xx: sigmaX ** 2, xy: 0, yy: sigmaY ** 2, zz: groundHeightSigma ** 2 };
    this.observe({ source: "referee", cyclesLate: 0, position, velocity: AT_REST });
  }

  /** Where the ball was so many cycles ago if nothing has touched it since it was observed. Valid until the next call. */
  expectedAt(cyclesLate: number): Measurement | undefined {
    if (!this.isKnown) return undefined;
    const ball = this.#withErrorFloor(this.#scratch.mix(this.#hypotheses));
    ball.predict(1, -cyclesLate * CYCLE_SECONDS);
    return ball;
  }

  /** Takes a view without the ball. Enough of those in a row rule out every hypothesis that the camera covers. */
  miss(camera: Sighting, missesToLose: number): void {
    if (!this.isKnown) return;
    const floor = this.history.errorFloor;
    const shared = floor ? floor.xx + floor.yy : 0;
    const isPossible = ({ x, y, z, xx, yy }: BallHypothesis): boolean =>
      !camera.mustSee(x, y, z, BALL_TUNING.viewMargin + 3 * Math.sqrt(xx + yy + shared));
    const possible = this.#hypotheses.filter(isPossible);
    this.#doubts.isMissing ||= possible.length === 0;
    if (possible.length === this.#hypotheses.length || ++this.history.misses < missesToLose) return;
    if (possible.length > 0) {
      this.#hypotheses = possible;
      return;
    }
    const { x, y, z } = this.#hypotheses[0]!;
    const cycles = this.history.cyclesSinceUpdate;
    if (camera.mustSee(x, y, z, GATE_TUNING.fastestBall * cycles * CYCLE_SECONDS)) this.#doubts.noteVanishing(cycles);
    this.lose();
  }

  /** The ball is not where it was believed. If it turns up soon, a touch since the last observation may explain that. */
  lose(): void {
    this.#discard(this.#hypotheses, 0);
    this.history.recordLoss();
  }

  /** A view has shown what may be the ball, somewhere else. */
  doubt(): void {
    this.#doubts.isMissing = true;
  }

  /** The referee's call shows that a robot has just played the ball. */
  noteKick(): void {
    this.#doubts.noteKick();
  }

  /** The referee has put the ball somewhere unknown. */
  remove(): void {
    this.lose();
    this.#doubts.excuseJump();
  }

  /** An observation from outside, if it is worth taking. */
  #screen(given: TrackObservation): TrackObservation | undefined {
    const [best] = this.#hypotheses;
    const observation = this.history.inSequence(given, best ? Math.hypot(best.u, best.v) : 0);
    if (!observation || !best) return observation;
    const then = this.#scratch.mix(this.#updated);
    stepAll([then], Math.min(this.history.cyclesSinceUpdate - observation.cyclesLate, CYCLES_TO_STOP));
    const touched = unseenTouchVariance(Math.max(0, this.#cyclesInPlay - observation.cyclesLate) * CYCLE_SECONDS);
    this.#withErrorFloor(then).addProcessNoise(touched.position, 0, touched.velocity);
    return isInformative(observation, then) ? observation : undefined;
  }

  /** A position with a velocity is a whole track, which may already hold what this one knows. So it replaces it. */
  #restart(position: Measurement, velocity: Measurement): void {
    const isAloft = position.z - this.model.ball.radius > 2 * Math.sqrt(position.zz);
    const ball = this.#new();
    if (isAloft || velocity.z ** 2 > 4 * velocity.zz) ball.startInAir(position, velocity, 1);
    else ball.startOnGround(position, velocity, 1);
    this.#discard(this.#hypotheses, 0);
    this.#hypotheses.push(ball);
  }

  /** Weighs every account of the time since the last observation by a measurement, and keeps the likeliest. */
  #update(position: Measurement, cyclesLate: number): void {
    const gap = this.history.cyclesSinceUpdate - cyclesLate;
    const candidates = this.#hypotheses;
    if (cyclesLate > 0 && this.isKnown) {
      this.#discard(candidates, 0);
      for (const hypothesis of this.#updated) candidates.push(this.#new().copy(hypothesis, hypothesis.weight));
      stepAll(candidates, Math.min(gap, CYCLES_TO_STOP));
    }
    const isBridged = gap <= longestBridgedCycles;
    if (isBridged) this.#addTouches(gap, position);
    for (const hypothesis of candidates) hypothesis.weight *= hypothesis.likelihood(position);
    const followed = candidates.length;
    // The longer the ball was out of sight, the more may have happened to it.
    this.#addNewBalls(position, isBridged ? Math.max(1, gap) * CYCLE_SECONDS * BALL_TUNING.teleportDensity : 1);

    let best = 0;
    for (const { weight } of candidates) best = Math.max(best, weight);
    const least = BALL_TUNING.leastWeight * best;
    for (let k = 0; k < followed; k++) if (candidates[k]!.weight >= least) candidates[k]!.update(position);
    sortByWeight(candidates);
    let count = 0;
    let total = 0;
    while (count < BALL_TUNING.mostHypotheses && (candidates[count]?.weight ?? -1) >= least) {
      total += candidates[count++]!.weight;
    }
    // Under coarse sightings a light touch shows only after many views, so what is pruned lives on in the last one kept.
    const last = candidates[count - 1]!;
    const isCoarse = position.xx + position.yy > BALL_TUNING.coarseSigma ** 2;
    for (let k = count; isCoarse && (candidates[k]?.weight ?? -1) >= least; k++) {
      if (!last.isOnGround || !candidates[k]!.isOnGround) continue;
      total += candidates[k]!.weight;
      last.absorb(candidates[k]!);
    }
    this.#discard(candidates, count);
    for (const hypothesis of candidates) hypothesis.weight /= total;
  }

  /** Adds each kind of touch at a few moments of the `gap` cycles that end with this measurement. */
  #addTouches(gap: number, position: Measurement): void {
    const untouched = this.#scratch.mix(this.#updated);
    const isInReach = this.isAttended(untouched.x, untouched.y) || this.isAttended(position.x, position.y);
    const exposure = (isInReach ? 1 : BALL_TUNING.unattended) * gap * CYCLE_SECONDS;
    const times = Math.min(gap, BALL_TUNING.mostTouchTimes);
    for (let time = 0, elapsed = 0; time < times; time++) {
      for (; elapsed < Math.floor(((time + 0.5) * gap) / times); elapsed++) untouched.step();
      for (const touch of touches) {
        if (!touch.isTimed && time !== times >> 1) continue;
        const touched = this.#new().copy(untouched, (touch.rate * exposure) / (touch.isTimed ? times : 1));
        touched.touch(touch);
        for (let k = elapsed; k < gap; k++) touched.step();
        this.#hypotheses.push(touched);
      }
    }
  }

  /** Adds a ball with no past: resting, rolling or in the air, as far as its height allows. */
  #addNewBalls(position: Measurement, density: number): void {
    const above = position.z - this.model.ball.restingHeight;
    const onGround = density * normalDensity(above, position.zz + groundHeightSigma ** 2);
    this.#hypotheses.push(
      this.#new().startOnGround(position, AT_REST, newBall.resting * onGround),
      this.#new().startOnGround(position, ANY_VELOCITY, newBall.rolling * onGround),
      this.#new().startInAir(position, ANY_VELOCITY, newBall.flying * density),
    );
  }

  #withErrorFloor(ball: BallHypothesis): BallHypothesis {
    if (this.history.errorFloor) ball.raiseTo(this.history.errorFloor);
    return ball;
  }

  #new(): BallHypothesis {
    return this.#spare.pop() ?? new BallHypothesis(this.model.ball);
  }

  /** Shortens a list to its first `kept`. */
  #discard(hypotheses: BallHypothesis[], kept: number): void {
    while (hypotheses.length > kept) this.#spare.push(hypotheses.pop()!);
  }
}

function stepAll(hypotheses: readonly BallHypothesis[], cycles: number): void {
  for (const hypothesis of hypotheses) for (let k = 0; k < cycles; k++) hypothesis.step();
}

/** Heaviest first. On two dozen items, an insertion sort takes a fraction of the time of `Array.sort`. */
function sortByWeight(hypotheses: BallHypothesis[]): void {
  for (let k = 1; k < hypotheses.length; k++) {
    const moved = hypotheses[k]!;
    let place = k;
    for (; place > 0 && hypotheses[place - 1]!.weight < moved.weight; place--)
      hypotheses[place] = hypotheses[place - 1]!;
    hypotheses[place] = moved;
  }
}
