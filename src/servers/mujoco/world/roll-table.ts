/** Between two entries, in m/s. Interpolating over this errs by a few millimetres. */
const SPACING = 0.1;
/** Entries on each axis. */
const SIZE = 128;

/** How far a steadily rolling ball still goes along each axis of open grass. An entry is worked out when first needed. */
export class RollTable {
  readonly #metres = new Float64Array(SIZE * SIZE).fill(NaN);

  /** @param roll - The way in x and y of a ball that rolls at (u, v). It must treat both axes alike. */
  constructor(private readonly roll: (u: number, v: number) => readonly [x: number, y: number]) {}

  /** Along the axis on which the ball has the velocity `along`, in metres. `NaN` for one that is too fast. */
  way(along: number, across: number): number {
    const [a, b] = [Math.abs(along) / SPACING, Math.abs(across) / SPACING];
    if (!(Math.max(a, b) < SIZE - 1)) return NaN;
    const [i, j] = [Math.floor(a), Math.floor(b)];
    const slower = (j + 1 - b) * this.#entry(i, j) + (b - j) * this.#entry(i, j + 1);
    const faster = (j + 1 - b) * this.#entry(i + 1, j) + (b - j) * this.#entry(i + 1, j + 1);
    return Math.sign(along) * ((i + 1 - a) * slower + (a - i) * faster);
  }

  #entry(i: number, j: number): number {
    const metres = this.#metres;
    if (Number.isNaN(metres[i * SIZE + j])) {
      const [high, low] = [Math.max(i, j), Math.min(i, j)];
      [metres[high * SIZE + low], metres[low * SIZE + high]] = this.roll(high * SPACING, low * SPACING);
    }
    return metres[i * SIZE + j]!;
  }
}
