import type { Sample } from "../../protocol.js";
import { type Child, html } from "../dom.js";

/** Dark enough for white text. */
// prettier-ignore
const COLOURS = [
  "#3d5266", "#0b6fa8", "#b3541a", "#0c7f61", "#9a4d7c", "#80741a",
  "#5b4fa8", "#b02a37", "#1c8391", "#6b4a2e", "#55801f", "#6f6f6f",
];
const MOST_REMEMBERED = 256;

/** The colours of one debug value's states, which take them in the order in which they first come. */
export class StateColours {
  readonly #order = new Map<Sample, number>();

  of(value: Sample): string {
    if (!this.#order.has(value) && this.#order.size < MOST_REMEMBERED) this.#order.set(value, this.#order.size);
    return COLOURS[(this.#order.get(value) ?? 0) % COLOURS.length]!;
  }

  /** The items of a colour key. It ends where the colours would repeat. */
  keyOf(values: Iterable<Sample>): Child[] {
    const states = [...new Set(values)].filter((value) => value !== null);
    const more = states.length - COLOURS.length;
    const items = states.slice(0, COLOURS.length).map((value) => keyItem(this.of(value), String(value)));
    return [...items, more > 0 && html("li", "", `and ${more} more`)];
  }
}

export function keyItem(colour: string, text: string): HTMLElement {
  const item = html("li", "", html("i", "swatch"), html("span", "", text));
  item.style.setProperty("--swatch", colour);
  item.title = item.textContent;
  return item;
}
