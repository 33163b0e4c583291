import type { TruthLine, TruthPlayer } from "../../recording/truth.js";

type Head = TruthPlayer["head"];

/** A position and a quaternion. */
const STRIDE = 7;

/** The heads of one line of truth, in one array: a `Map` of arrays takes several times the memory over a match. */
export class TrueHeads {
  /** Such as `left-7`. Lines with the same robots share one list. */
  readonly keys: readonly string[];
  /** NaN where a head has no orientation. */
  readonly #numbers: Float64Array;

  constructor(players: TruthLine["players"], lineBefore: TrueHeads | undefined) {
    const keys = Object.keys(players);
    const isSame = keys.length === lineBefore?.keys.length && keys.every((key, k) => key === lineBefore.keys[k]);
    this.keys = isSame ? lineBefore.keys : keys;
    this.#numbers = new Float64Array(STRIDE * keys.length).fill(NaN);
    keys.forEach((key, k) => this.#numbers.set(players[key]!.head, STRIDE * k));
  }

  has(key: string): boolean {
    return this.keys.includes(key);
  }

  get(key: string): Head | undefined {
    const start = STRIDE * this.keys.indexOf(key);
    if (start < 0) return undefined;
    const length = Number.isNaN(this.#numbers[start + 3]) ? 3 : STRIDE;
    return Array.from({ length }, (_, k) => this.#numbers[start + k]!) as readonly number[] as Head;
  }
}
