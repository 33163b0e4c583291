import { deserialize, serialize } from "node:v8";
import { constants, deflateRawSync, inflateRawSync } from "node:zlib";
import type { SpillStore } from "./spill-store.js";

/** Large enough to compress well, and small enough to unpack in a few milliseconds. */
const BLOCK = { items: 32, bytes: 1024 * 1024 };
const FASTEST = { level: constants.Z_BEST_SPEED };

/** A long list of plain data. It keeps neighbouring items deflated together, and gives any one back at once. */
export class Archive<Item> {
  length = 0;
  readonly #blocks: { start: number; deflated: () => Buffer }[] = [];
  #open: Item[] = [];
  #openBytes = 0;
  #lastRead: { start: number; items: Item[] } = { start: 0, items: [] };

  constructor(
    private readonly store: SpillStore,
    private readonly itemsPerBlock = BLOCK.items,
  ) {}

  /** `bytes` is the size of an item that can be large. */
  push(item: Item, bytes = 0): void {
    this.length++;
    this.#openBytes += bytes;
    if (this.#open.push(item) < this.itemsPerBlock && this.#openBytes <= BLOCK.bytes) return;
    // A copy, because zlib hands out a view of a 16 kB chunk.
    const deflated = this.store.put(Buffer.from(deflateRawSync(serialize(this.#open), FASTEST)));
    this.#blocks.push({ start: this.length - this.#open.length, deflated });
    [this.#open, this.#openBytes] = [[], 0];
  }

  at(index: number): Item | undefined {
    const openStart = this.length - this.#open.length;
    if (index < 0 || index >= openStart) return this.#open[index - openStart];
    if (!(index - this.#lastRead.start in this.#lastRead.items)) {
      const { start, deflated } = this.#blocks.findLast(({ start }) => start <= index)!;
      this.#lastRead = { start, items: deserialize(inflateRawSync(deflated())) as Item[] };
    }
    return this.#lastRead.items[index - this.#lastRead.start];
  }
}
