// A server can be set to other noise levels and does not tell. These estimates start at the default and follow the stream.
import { clamp } from "../../core/geometry/angles.js";
import { type Vector3D, ZERO } from "../../core/geometry/vector.js";
import { CAMERA_NOISE, INERTIAL_NOISE, INERTIAL_SIGMA } from "./tuning.js";

/** The camera's noise, from the chi-square of views: its mean is the degrees of freedom if the noise is as assumed. */
export class CameraNoise {
  /** The standard deviation as a multiple of the server's default, from 1 up. */
  scale = 1;
  #varianceRatio = 1;
  #freedom = CAMERA_NOISE.priorFreedom;

  /** Takes a chi-square of `freedom` degrees that was computed for the noise scale `assumed`. */
  learn(chiSquare: number, freedom: number, assumed: number): void {
    if (freedom <= 0) return;
    this.#freedom = Math.min(this.#freedom + freedom, CAMERA_NOISE.rememberedFreedom);
    const ratio = this.#varianceRatio + (chiSquare * assumed ** 2 - freedom * this.#varianceRatio) / this.#freedom;
    this.#varianceRatio = clamp(ratio, 0, CAMERA_NOISE.largestScale ** 2);
    this.scale = Math.sqrt(Math.max(1, this.#varianceRatio));
  }
}

/** The standard deviation of the running mean of white noise of unit variance. */
const TREND_SIGMA = Math.sqrt(INERTIAL_NOISE.trendBlend / (2 - INERTIAL_NOISE.trendBlend));

/**
 * An inertial sensor's noise, from the whiteness of the filter's corrections to the state that the sensor drives. With
 * too little process noise the filter lags, so each correction tends to point as those before it did. With too much, it
 * tends to take them back. Other faults make the filter lag too, so the noise is capped by how much the readings vary.
 */
export class InertialNoise {
  /** In the sensor's unit. */
  sigma = INERTIAL_SIGMA;
  #trend: Vector3D<"team"> = ZERO;

  #lastReading: Vector3D<"torso"> | undefined;
  /** The variance that the readings would have on each axis if all their change were noise. */
  #mostVariance: number;

  constructor(private readonly largestSigma: number) {
    this.#mostVariance = largestSigma ** 2;
  }

  /** Takes a percept's reading. */
  read(reading: Vector3D<"torso"> | undefined): void {
    if (reading && this.#lastReading) {
      // The difference of two readings holds the noise twice, on three axes.
      const variance = Math.min(reading.distanceTo(this.#lastReading) ** 2 / 6, this.largestSigma ** 2);
      this.#mostVariance += INERTIAL_NOISE.changeBlend * (variance - this.#mostVariance);
      this.sigma = clamp(INERTIAL_NOISE.changeMargin * Math.sqrt(this.#mostVariance), INERTIAL_SIGMA, this.sigma);
    }
    this.#lastReading = reading;
  }

  /** Takes a view's correction, with each axis divided by its expected standard deviation. */
  learn(correction: Vector3D<"team">): void {
    const { trendBlend, rate, bias, largestScore, alarmScore, alarmShare, alarmBias } = INERTIAL_NOISE;
    const score = clamp(correction.dot(this.#trend) / (Math.sqrt(3) * TREND_SIGMA), -largestScore, largestScore);
    // Noise below this level hardly shows. So an alarm jumps to it, and a false alarm fades quickly.
    const alarmSigma = alarmShare * this.largestSigma;
    const factor = Math.exp(rate * (score - (this.sigma > alarmSigma ? bias : alarmBias)));
    this.sigma = clamp(this.sigma * factor, score > alarmScore ? alarmSigma : INERTIAL_SIGMA, this.largestSigma);
    this.#trend = this.#trend.times(1 - trendBlend).plus(correction.times(trendBlend));
  }
}

/** A reading, unless it is so large as to be junk. */
export function within<V extends Vector3D>(reading: V | undefined, largest: number): V | undefined {
  return reading && reading.r <= largest ? reading : undefined;
}
