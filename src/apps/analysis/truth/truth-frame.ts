import type { Triple } from "../../../core/geometry/vector.js";
import type { TruthLine, TruthPlayer } from "../../../recording/truth.js";

type Head = TruthPlayer["head"];

/** Values are whole millionths: half the size of a double, and a file's six decimals come back exactly. */
const SCALE = 1e6;
const LARGEST = 2 ** 31 - 1;
const NUMBERS_IN_BLOCK = 1 << 18;

/** Where each head lies among a line's numbers, after the ball. Neighbouring lines share one. */
interface Layout {
  readonly id: string;
  readonly heads: ReadonlyMap<string, { readonly offset: number; readonly length: number }>;
}

/** The part of a truth line that is scored, in metres in the global frame. */
export class TruthFrame {
  constructor(
    readonly time: number,
    /** Whether each team is on the side opposite to the one that its agents were told. */
    readonly sidesSwapped: boolean,
    private readonly layout: Layout,
    private readonly block: Int32Array,
    private readonly start: number,
  ) {}

  get ball(): Triple {
    return this.read(0, 3) as readonly number[] as Triple;
  }

  /** The robots, such as `left-7`. */
  get keys(): string[] {
    return [...this.layout.heads.keys()];
  }

  has(key: string): boolean {
    return this.layout.heads.has(key);
  }

  head(key: string): Head | undefined {
    const place = this.layout.heads.get(key);
    return place && (this.read(place.offset, place.length) as readonly number[] as Head);
  }

  private read(offset: number, length: number): number[] {
    const values: number[] = [];
    for (let k = 0; k < length; k++) values.push(this.block[this.start + offset + k]! / SCALE);
    return values;
  }
}

/** Packs lines into shared blocks, as hours of truth must fit in memory. */
export class TruthPacker {
  #layout: Layout | undefined;
  #block = new Int32Array(0);
  #used = 0;

  /** Only the heads of `cameras` keep their orientation. */
  constructor(private readonly cameras: ReadonlySet<string>) {}

  pack({ time, ball, players, sidesSwapped }: TruthLine): TruthFrame {
    const numbers: number[] = [...ball];
    const places = Object.entries(players).map(([key, { head }]) => {
      const place = { offset: numbers.length, length: this.cameras.has(key) ? head.length : 3 };
      numbers.push(...head.slice(0, place.length));
      return [key, place] as const;
    });
    const id = places.map(([key, { length }]) => `${key} ${length}`).join();
    if (this.#layout?.id !== id) this.#layout = { id, heads: new Map(places) };
    if (this.#used + numbers.length > this.#block.length) {
      this.#block = new Int32Array(Math.max(NUMBERS_IN_BLOCK, numbers.length));
      this.#used = 0;
    }
    const frame = new TruthFrame(time, sidesSwapped ?? false, this.#layout, this.#block, this.#used);
    for (const value of numbers) {
      this.#block[this.#used++] = Math.max(-LARGEST, Math.min(LARGEST, Math.round(value * SCALE)));
    }
    return frame;
  }
}
