/**
 * The covariance of a Kalman filter's error state, and the correction that its measurements have found so far.
 * All work is in place, in buffers that are made once.
 */
export class ErrorState {
  /** Row by row. */
  readonly covariance: Float64Array;
  /** What to add to the nominal state. The owner applies it and clears it. */
  readonly correction: Float64Array;
  /** The next measurement's coefficients. {@link measure} clears them. */
  readonly row: Float64Array;
  readonly #gain: Float64Array;
  readonly #saved: Float64Array;

  constructor(readonly size: number) {
    this.covariance = new Float64Array(size * size);
    this.#saved = new Float64Array(size * size);
    this.correction = new Float64Array(size);
    this.row = new Float64Array(size);
    this.#gain = new Float64Array(size);
  }

  at(i: number, j: number): number {
    return this.covariance[i * this.size + j]!;
  }

  /** Adds to one element and to its mirror image. */
  add(i: number, j: number, amount: number): void {
    this.covariance[i * this.size + j]! += amount;
    if (i !== j) this.covariance[j * this.size + i]! += amount;
  }

  /** Makes element `i` independent of the rest, with this variance. */
  forget(i: number, variance: number): void {
    const { covariance, size } = this;
    for (let k = 0; k < size; k++) covariance[i * size + k] = covariance[k * size + i] = 0;
    covariance[i * size + i] = variance;
  }

  /** The step `x[to] += factor * x[from]`. */
  accumulate(to: number, from: number, factor: number): void {
    const { covariance, size } = this;
    for (let k = 0; k < size; k++) covariance[to * size + k]! += factor * covariance[from * size + k]!;
    for (let k = 0; k < size; k++) covariance[k * size + to]! += factor * covariance[k * size + from]!;
  }

  /** Takes the measurement `row · x = value`, and returns the squared Mahalanobis distance of its innovation. */
  measure(value: number, variance: number): number {
    const { covariance, correction, row, size } = this;
    const gain = this.#gain;
    for (let k = 0; k < size; k++) gain[k] = 0;
    for (let i = 0; i < size; i++) {
      const coefficient = row[i]!;
      if (coefficient === 0) continue;
      value -= coefficient * correction[i]!;
      for (let k = 0, first = (i * size) | 0; k < size; k++) gain[k]! += coefficient * covariance[(first + k) | 0]!;
    }
    for (let i = 0; i < size; i++) {
      variance += row[i]! * gain[i]!;
      row[i] = 0;
    }
    const weight = 1 / variance;
    for (let i = 0; i < size; i++) {
      const factor = gain[i]! * weight;
      // Many states are independent of a measurement.
      if (factor === 0) continue;
      correction[i]! += factor * value;
      for (
        let k = i, at = (i * size + i) | 0, mirror = at;
        k < size;
        k++, at = (at + 1) | 0, mirror = (mirror + size) | 0
      )
        covariance[mirror] = covariance[at]! -= factor * gain[k]!;
    }
    return value * value * weight;
  }

  /** Remembers the covariance, for {@link undo}. */
  save(): void {
    this.#saved.set(this.covariance);
  }

  /** The correction to element `i` since {@link save}, in the standard deviations that it was expected to have. */
  normalizedCorrection(i: number): number {
    const at = i * this.size + i;
    const variance = this.#saved[at]! - this.covariance[at]!;
    return variance > 0 ? this.correction[i]! / Math.sqrt(variance) : 0;
  }

  /** Takes back every measurement since {@link save}. */
  undo(): void {
    this.covariance.set(this.#saved);
    this.correction.fill(0);
  }
}
