import { clamp, DEGREES_PER_RADIAN, turnBetween } from "../../core/geometry/angles.js";
import { Vector3D } from "../../core/geometry/vector.js";
import type { PlayerData } from "../../perception/seen-data.js";
import { CYCLE_SECONDS } from "../../core/soccer/physics.js";
import { type Measurement, PlanarFilter, standstill } from "../planar-filter.js";
import type { Sighting } from "../sighting.js";
import { isFromOutside, isInformative, sighted, TrackHistory, type TrackObservation } from "../track-history.js";
import type { RobotTraits } from "../tracking-model.js";
import { PLAYER_TUNING } from "../tuning.js";
import { UNSET } from "../unset.js";
import { LimbPair } from "./limb-pair.js";
import type { PlayerEstimate } from "./player-estimate.js";
import type { PlayerMotion } from "./player-motion.js";

const { gate, jolt, heightSigma, turnSigma, longestCoastCycles, rememberedCycles, distanceAfterJolt } = PLAYER_TUNING;
const { stepCycles, swaySeconds } = PLAYER_TUNING;

/** Follows one robot's head. Its arms and feet give the heading, and stand in for a head that is out of view. */
export class PlayerTrack {
  readonly history = new TrackHistory();
  /** False until it is observed, and again once it has gone. */
  isKnown = false;
  /** The head as of the last {@link coast}, in metres, and the variance of its place along the worst axis. */
  x = UNSET;
  y = UNSET;
  height = UNSET;
  variance = UNSET;
  /** How far the referee or a beam may have moved it since the newest observation, as a sigma in metres. */
  displacement = UNSET;

  /** As of the newest observation, like the height's variance. */
  readonly #filter = new PlanarFilter();
  #heightVariance = UNSET;
  /** What the filter's velocity has beyond its average over a step, in m/s. It is the head's sway, and does not last. */
  #swayU = 0;
  #swayV = 0;
  /** Of a head that was placed by its limbs. That error is the same in every view, so it is not averaged away. */
  #limbVariance = UNSET;
  /** Or since the track began. */
  #cyclesSinceUpright = 0;
  #isHeightKnown = false;
  #isVelocityKnown = false;
  /** In degrees and rad². */
  #heading = UNSET;
  #headingVariance = Infinity;
  readonly #arms: LimbPair;
  readonly #feet: LimbPair;

  constructor(
    readonly teammate: boolean,
    readonly unum: number,
    private readonly traits: RobotTraits,
    private readonly motion: PlayerMotion,
  ) {
    this.#arms = new LimbPair(traits.arms);
    this.#feet = new LimbPair(traits.feet);
  }

  estimate(): PlayerEstimate {
    this.coast();
    const { history } = this;
    const displacement = Math.max(this.displacement, this.#removalSigma());
    const { u, v } = this.#filter;
    const { decay } = this.motion.over(history.cyclesSinceUpdate);
    const headingSigma = Math.sqrt(this.#headingVariance);
    const hasHeading = headingSigma < PLAYER_TUNING.worstHeadingSigma && displacement === 0;
    return {
      teammate: this.teammate,
      unum: this.unum,
      position: Vector3D.cartesian(this.x, this.y, this.height),
      positionSigma: Math.sqrt(this.variance + displacement * displacement),
      velocity: this.#isVelocityKnown ? Vector3D.cartesian(decay * u, decay * v, 0) : undefined,
      heading: hasHeading ? this.#heading : undefined,
      headingSigma: hasHeading ? headingSigma * DEGREES_PER_RADIAN : undefined,
      fallen: this.#isHeightKnown ? this.height < this.traits.fallenHeadHeight : undefined,
      age: history.age,
      source: history.source,
      sightingAge: history.sightingAge,
    };
  }

  /** Lets cycles pass. */
  advance(cycles: number): void {
    this.history.advance(cycles);
    this.#cyclesSinceUpright += cycles;
    this.#headingVariance += cycles * turnSigma * turnSigma;
    this.isKnown &&= this.history.cyclesSinceUpdate <= rememberedCycles;
  }

  /** It is not where it was believed. */
  lose(): void {
    this.isKnown = false;
    this.history.recordLoss();
  }

  /** Takes the parts that a view shows, of which there must be at least one. */
  see({ bodyParts }: PlayerData, camera: Sighting, cyclesLate: number): void {
    if (this.history.isNewerThan(cyclesLate)) return;
    const { head, llowerarm, rlowerarm, lfoot, rfoot } = bodyParts;
    const arms = this.#arms;
    const feet = this.#feet;
    arms.advance(this.history.cyclesSinceSighting - cyclesLate);
    feet.advance(this.history.cyclesSinceSighting - cyclesLate);
    camera.place((head ?? llowerarm ?? rlowerarm ?? lfoot ?? rfoot)!);
    const noise = camera.toMeasurement();
    const seenHead = head && noise;
    const fromArms = arms.see(llowerarm, rlowerarm, camera, noise, seenHead);
    const fromFeet = feet.see(lfoot, rfoot, camera, noise, seenHead);
    const fromLimbs = fromArms ?? fromFeet;
    const leftX = arms.leftX * arms.weight + feet.leftX * feet.weight;
    const leftY = arms.leftY * arms.weight + feet.leftY * feet.weight;
    const headingVariance = Math.min(arms.headingVariance, feet.headingVariance);
    // A view of the head alone says nothing new, and must not replace a heading from outside.
    if ((llowerarm && rlowerarm) || (lfoot && rfoot))
      this.#setHeading(Math.atan2(-leftX, leftY) * DEGREES_PER_RADIAN, headingVariance, cyclesLate);
    this.#take(sighted((seenHead ?? fromLimbs)!, cyclesLate), seenHead !== undefined || fromArms !== undefined);
    if (seenHead && fromLimbs) this.#filter.update(fromLimbs);
    if (!seenHead) this.#limbVariance = (fromArms ? arms : feet).offsetVariance;
  }

  /** Takes an observation from outside, and says if it was used. */
  observe(given: TrackObservation): boolean {
    const { history } = this;
    const observation = history.inSequence(given, this.isKnown ? Math.hypot(this.#filter.u, this.#filter.v) : 0);
    if (!observation) return false;
    if (this.isKnown && this.displacement === 0) {
      const then = new PlanarFilter();
      then.copyPlane(this.#filter);
      this.#predict(then, history.cyclesSinceUpdate - observation.cyclesLate);
      if (history.errorFloor) then.raiseTo(history.errorFloor);
      if (!isInformative(observation, then)) return false;
    }
    this.#take(observation, observation.position.zz < this.traits.fallenHeadHeight ** 2);
    const { heading, cyclesLate } = observation;
    if (heading) this.#setHeading(turnBetween(0, heading.value), (heading.sigma / DEGREES_PER_RADIAN) ** 2, cyclesLate);
    return true;
  }

  /** How far the referee may have moved a robot that was last known to lie, in metres. */
  #removalSigma(): number {
    const { removal, fallenHeadHeight } = this.traits;
    const isUnwatched = this.height < fallenHeadHeight && this.history.cyclesSinceUpdate > PLAYER_TUNING.jolt.cycles;
    return removal && isUnwatched && this.#cyclesSinceUpright * CYCLE_SECONDS >= removal.seconds ? removal.sigma : 0;
  }

  #setHeading(degrees: number, variance: number, cyclesLate: number): void {
    this.#heading = degrees;
    this.#headingVariance = variance + cyclesLate * turnSigma * turnSigma;
  }

  #take(observation: TrackObservation, showsHeight: boolean): void {
    const { history, traits } = this;
    const { position, velocity, cyclesLate } = observation;
    const filter = this.#filter;
    const gap = history.cyclesSinceUpdate - cyclesLate;
    // A velocity makes it a whole track, which may already hold what this one knows. So it replaces it.
    let isNew = !this.isKnown || gap > longestCoastCycles || velocity !== undefined;
    const [courseU, courseV] = [filter.u - this.#swayU, filter.v - this.#swayV];
    if (!isNew) {
      if (history.errorFloor && !isFromOutside(observation)) filter.raiseTo(history.errorFloor);
      this.#predict(filter, gap);
      isNew = !this.#update(position, gap);
    }
    if (isNew) filter.start(position, velocity ?? standstill(traits.speedSigma));
    const kept = isNew || !this.#isVelocityKnown ? 0 : Math.max(0, 1 - gap / stepCycles);
    this.#swayU = kept * (filter.u - courseU);
    this.#swayV = kept * (filter.v - courseV);
    this.#isVelocityKnown = !isNew || velocity !== undefined;
    this.#isHeightKnown = showsHeight || (this.#isHeightKnown && this.isKnown);
    if (!this.isKnown) this.height = traits.headHeight;
    this.#updateHeight(position, isNew ? 1 : this.#heightVariance + gap * heightSigma.usual ** 2);
    if (!this.isKnown || this.height >= traits.fallenHeadHeight) this.#cyclesSinceUpright = cyclesLate;
    history.record(observation);
    this.isKnown = true;
    this.displacement = this.#limbVariance = 0;
  }

  #predict(filter: PlanarFilter, cycles: number): void {
    const { decay, travel, position, cross, velocity } = this.motion.over(cycles);
    filter.predict(decay, travel);
    filter.addProcessNoise(position, cross, velocity);
  }

  /** The update step. False, and no update, if only a teleport explains the measurement. */
  #update(position: Measurement, gap: number): boolean {
    const filter = this.#filter;
    const distance = filter.squaredMahalanobis(position);
    const isNear = gap < jolt.cycles && (position.x - filter.x) ** 2 + (position.y - filter.y) ** 2 < jolt.metres ** 2;
    if (distance > gate.teleport && !isNear) return false;
    // Inflating the covariance until the measurement is plausible lets the filter follow a sudden move at once.
    if (distance > gate.jolt) {
      filter.inflate(clamp(this.traits.fastestHead ** 2 / (filter.uu + filter.vv), 1, distance / distanceAfterJolt));
    }
    filter.update(position);
    return true;
  }

  #updateHeight({ z, zz }: Measurement, predictedVariance: number): void {
    const innovation = z - this.height;
    const isFalling = innovation * innovation > gate.height * (predictedVariance + zz);
    const variance = predictedVariance + (isFalling ? heightSigma.falling ** 2 : 0);
    const gain = variance / (variance + zz);
    this.height += gain * innovation;
    this.#heightVariance = (1 - gain) * variance;
  }

  /** Brings the position and its variance up to this cycle. The rest of the prediction can wait for an observation. */
  coast(): this {
    const { x, y, u, v, xx, xy, yy, xu, xv, yu, yv, uu, uv, vv } = this.#filter;
    const { errorFloor, cyclesSinceUpdate } = this.history;
    const { travel, position } = this.motion.over(cyclesSinceUpdate);
    const swayless = Math.max(0, travel - swaySeconds);
    this.x = x + travel * u - swayless * this.#swayU;
    this.y = y + travel * v - swayless * this.#swayV;
    const own = worstVariance(
      xx + travel * (2 * xu + travel * uu),
      xy + travel * (xv + yu + travel * uv),
      yy + travel * (2 * yv + travel * vv),
    );
    const floor = errorFloor ? worstVariance(errorFloor.xx, errorFloor.xy, errorFloor.yy) : 0;
    this.variance = Math.max(own, floor, this.#limbVariance) + position;
    return this;
  }
}

/** The larger eigenvalue of [xx xy; xy yy]. */
function worstVariance(xx: number, xy: number, yy: number): number {
  return (xx + yy) / 2 + Math.sqrt(((xx - yy) * (xx - yy)) / 4 + xy * xy);
}
