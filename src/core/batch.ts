import { setImmediate as nextTurn } from "node:timers/promises";

/** Serves together the calls that are made in one turn of the event loop, as with `Promise.all`. */
export class Batch<Item, Result> {
  #forming: { readonly items: Item[]; readonly result: Promise<Result> } | undefined;

  constructor(private readonly serve: (items: readonly Item[]) => Promise<Result>) {}

  /** Resolves with the result of the whole batch. */
  add(item: Item): Promise<Result> {
    if (!this.#forming) {
      const items: Item[] = [];
      const result = nextTurn().then(() => {
        this.#forming = undefined;
        return this.serve(items);
      });
      this.#forming = { items, result };
    }
    this.#forming.items.push(item);
    return this.#forming.result;
  }
}
