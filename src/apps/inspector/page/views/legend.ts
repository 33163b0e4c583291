import { fillLegend, type LegendEntry } from "./glyphs.js";

/** A view's legend. An entry joins when its symbol is first drawn and then stays, so that the view keeps its size. */
export class Legend {
  readonly #listed = new Set<string>();

  /** `entries` are keyed by the class of what they explain. */
  constructor(
    private readonly list: Element,
    private readonly entries: Record<string, LegendEntry>,
  ) {}

  /** Adds what `view` now shows, and those of `expected` too. */
  update(view: Element, expected: readonly string[]): void {
    const all = Object.entries(this.entries);
    const added = all.filter(
      ([name]) => !this.#listed.has(name) && (expected.includes(name) || view.querySelector(`.${name}`)),
    );
    if (added.length === 0) return;
    for (const [name] of added) this.#listed.add(name);
    fillLegend(
      this.list,
      all.filter(([name]) => this.#listed.has(name)).map(([, entry]) => entry),
    );
  }
}
