import { type BallPhysics, type BallState, isOnGround } from "../../core/soccer/ball-motion.js";
import { CYCLE_SECONDS } from "../../core/soccer/physics.js";
import { type Measurement, PlanarFilter } from "../planar-filter.js";
import { BALL_TUNING } from "../tuning.js";
import { UNSET } from "../unset.js";

const DT = CYCLE_SECONDS;
const { modelSigma, frictionSigma, reboundSigma, bounceSigma, groundHeightSigma } = BALL_TUNING;

/** One account of what the ball has been doing: an extended Kalman filter along the ground, and one for the height. */
export class BallHypothesis extends PlanarFilter implements BallState {
  /** Its probability. */
  weight = UNSET;
  z = UNSET;
  w = UNSET;
  rolling = UNSET;
  spinX = UNSET;
  spinY = UNSET;
  spinZ = UNSET;
  /** The covariance of the height z and the vertical speed w. */
  zz = UNSET;
  zw = UNSET;
  ww = UNSET;

  constructor(readonly physics: BallPhysics) {
    super();
  }

  /** Whether it has stopped bouncing. */
  get isOnGround(): boolean {
    return isOnGround(this, this.physics);
  }

  /** Starts on the ground, rolling. */
  startOnGround(position: Measurement, velocity: Measurement, weight: number): this {
    this.start(position, velocity);
    this.weight = weight;
    this.z = this.physics.restingHeight;
    this.w = this.spinX = this.spinY = this.spinZ = 0;
    this.rolling = 1;
    this.#ground();
    return this;
  }

  /** Starts in the air, with no spin. */
  startInAir(position: Measurement, velocity: Measurement, weight: number): this {
    this.startOnGround(position, velocity, weight);
    this.z = Math.max(position.z, this.physics.radius);
    this.w = velocity.z;
    this.zz = position.zz;
    this.ww = velocity.zz;
    this.rolling = 0;
    return this;
  }

  /** Becomes a copy of `other`, with this weight. */
  copy(other: BallHypothesis, weight: number): this {
    this.copyPlane(other);
    this.weight = weight;
    this.z = other.z;
    this.w = other.w;
    this.rolling = other.rolling;
    this.spinX = other.spinX;
    this.spinY = other.spinY;
    this.spinZ = other.spinZ;
    this.zz = other.zz;
    this.zw = other.zw;
    this.ww = other.ww;
    return this;
  }

  /** Becomes the mixture of these, by their weights. */
  mix(hypotheses: readonly BallHypothesis[]): this {
    this.copy(hypotheses[0]!, hypotheses[0]!.weight);
    for (let k = 1; k < hypotheses.length; k++) this.absorb(hypotheses[k]!);
    return this;
  }

  /** A robot touches it now. */
  touch({ sigma, stops, climb, climbSigma }: (typeof BALL_TUNING.touches)[number]): void {
    const speed = Math.sqrt(this.u * this.u + this.v * this.v);
    // A touch adds speed but little spin.
    this.rolling *= speed / (speed + sigma);
    this.addProcessNoise(0, 0, sigma * sigma + stops * speed * speed);
    if (this.isOnGround) {
      if (climb === 0) return;
      this.z = this.physics.radius;
    }
    this.w += climb;
    this.ww += climbSigma * climbSigma;
  }

  /** The prediction step: one cycle of free motion. */
  step(): void {
    const { physics, u, v, w, z } = this;
    const decay = physics.step(this);
    const isTouching = z < physics.radius;
    const friction = isTouching ? frictionSigma * Math.max(0, physics.leastRollingDecay - decay) : 0;
    // Whatever the decay does not explain is a goal's doing.
    const rebound = reboundSigma ** 2 * ((this.u - decay * u) ** 2 + (this.v - decay * v) ** 2);
    this.addProcessNoise(0, 0, modelSigma ** 2 + friction * friction * (u * u + v * v) + rebound);
    this.predictCovariance(decay, decay * DT);
    if (this.isOnGround) return this.#ground();
    // In the air, drag slows the climb as it does the rest.
    const climbDecay = isTouching ? 1 : decay;
    const travel = climbDecay * DT;
    this.zz += travel * (2 * this.zw + travel * this.ww);
    this.zw = climbDecay * (this.zw + travel * this.ww);
    this.ww = climbDecay * climbDecay * this.ww + rebound;
    if (isTouching && w < 0) {
      // The server notices the ground only at the next step, so a bounce's height is uniform over one step's fall.
      const kept = physics.restitution ** 2;
      this.zz = kept * this.zz + (w * DT) ** 2 / 12;
      this.zw *= kept;
      this.ww = kept * this.ww + bounceSigma ** 2;
    }
  }

  /** The probability density of a measurement, per m³. */
  override likelihood(position: Measurement): number {
    return super.likelihood(position) * normalDensity(position.z - this.z, this.zz + position.zz);
  }

  /** The update step. */
  override update(position: Measurement): void {
    super.update(position);
    const { zz, zw } = this;
    if (this.isOnGround && this.ww === 0) return;
    const perVariance = 1 / (zz + position.zz);
    const innovation = position.z - this.z;
    this.w += zw * perVariance * innovation;
    // No measurement pushes the ball deeper than it falls in one step.
    const lowest = Math.min(this.z, this.physics.restingHeight + Math.min(0, this.w * DT));
    this.z = Math.max(this.z + zz * perVariance * innovation, lowest);
    this.zz -= zz * zz * perVariance;
    this.zw -= zz * zw * perVariance;
    this.ww -= zw * zw * perVariance;
  }

  /** Becomes the mixture of itself and `other`, with both weights. */
  absorb(other: BallHypothesis): void {
    const share = other.weight / (this.weight += other.weight);
    const dz = other.z - this.z;
    const dw = other.w - this.w;
    this.merge(other, share);
    this.z += share * dz;
    this.w += share * dw;
    this.rolling += share * (other.rolling - this.rolling);
    this.spinX += share * (other.spinX - this.spinX);
    this.spinY += share * (other.spinY - this.spinY);
    this.spinZ += share * (other.spinZ - this.spinZ);
    this.zz = (1 - share) * (this.zz + share * dz * dz) + share * other.zz;
    this.zw = (1 - share) * (this.zw + share * dz * dw) + share * other.zw;
    this.ww = (1 - share) * (this.ww + share * dw * dw) + share * other.ww;
  }

  #ground(): void {
    this.zz = groundHeightSigma ** 2;
    this.zw = this.ww = 0;
  }
}

/** Of a normal distribution with a mean of 0. */
export function normalDensity(value: number, variance: number): number {
  return Math.exp((-value * value) / (2 * variance)) / Math.sqrt(2 * Math.PI * variance);
}
