import type { Keyword } from "./keyword.js";
import { TokenIndex } from "./token-index.js";

const LONGEST_EXCERPT = 80;

/**
 * A light view of one list in a message. One from a {@link Parser} is valid until that parser takes another message.
 * A list has a tag, which is its leading atom if any, and then items that count from 1.
 *
 * @example
 * ```ts
 * const joint = SArray.from("(HJ (n hj1) (ax 12.50))").firstList();
 * joint?.tag; // "HJ"
 * joint?.find("ax")?.number(1); // 12.5
 * ```
 * @category Wire
 */
export class SArray {
  /** @internal The index that this list lives in. */
  declare readonly index: TokenIndex;
  /** @internal The list's own token. */
  declare readonly token: number;

  /** @internal */
  constructor(index: TokenIndex, token: number) {
    this.index = index;
    this.token = token;
  }

  /** A list with no tag that holds the message's top-level items. */
  static from(message: string | Uint8Array): SArray;
  /** @internal Reuses the buffers of `index`. */
  static from(message: string | Uint8Array, index: TokenIndex): SArray;
  static from(message: string | Uint8Array, index = new TokenIndex()): SArray {
    index.load(message);
    return new SArray(index, 0);
  }

  /** The leading atom. Empty if there is none. */
  get tag(): string {
    return this.index.word(this.token);
  }

  /** False if the message ended before this list's `)`. */
  get isClosed(): boolean {
    return this.index.isClosedList(this.token);
  }

  /** The number of items after the tag, atoms and lists alike. */
  get length(): number {
    const { index } = this;
    let count = 0;
    for (let item = index.later(this.token, 1), end = index.next(this.token); item < end; item = index.next(item))
      count++;
    return count;
  }

  /** @internal Whether the list has this tag. Faster than comparing {@link SArray.tag}. */
  is(tag: Keyword): boolean {
    return this.index.hasTag(this.token, tag);
  }

  /** Whether the list is closed and its tag is followed by exactly `count` tokens. */
  hasValues(count: number): boolean {
    return this.index.next(this.token) === this.index.later(this.token, count + 1) && this.isClosed;
  }

  /** An item as a finite number, or `NaN` if it is missing or anything else. */
  number(position: number): number {
    const item = this.atomAt(position);
    return item < 0 ? NaN : this.index.number(item);
  }

  /** An item as a word that recurs between messages, such as a name. Empty if it is missing or a list. */
  word(position: number): string {
    const item = this.atomAt(position);
    return item < 0 ? "" : this.index.word(item);
  }

  /** An item as free text. Empty if it is missing or a list. */
  text(position: number): string {
    const item = this.atomAt(position);
    return item < 0 ? "" : this.index.text(item);
  }

  /** The text of the first item after the tag that is not a list. */
  firstAtom(): string | undefined {
    const { index } = this;
    for (let item = index.later(this.token, 1), end = index.next(this.token); item < end; item = index.next(item)) {
      if (!index.isList(item)) return index.text(item);
    }
    return undefined;
  }

  /** The first item that is a list. */
  firstList(): SArray | undefined {
    return this.listFrom(this.index.later(this.token, 1));
  }

  /** The next item after `item` that is a list. */
  listAfter(item: SArray): SArray | undefined {
    return this.listFrom(this.index.next(item.token));
  }

  /** All items that are lists. */
  lists(): SArray[] {
    const lists: SArray[] = [];
    for (let item = this.firstList(); item; item = this.listAfter(item)) lists.push(item);
    return lists;
  }

  /** The first item that is a list with this tag. */
  find(tag: string): SArray | undefined;
  /** @internal Faster than with a string. */
  find(tag: string | Keyword): SArray | undefined;
  find(tag: string | Keyword): SArray | undefined {
    const { index } = this;
    for (let item = index.later(this.token, 1), end = index.next(this.token); item < end; item = index.next(item)) {
      const matches =
        typeof tag === "string" ? index.isList(item) && index.word(item) === tag : index.hasTag(item, tag);
      if (matches) return new SArray(index, item);
    }
    return undefined;
  }

  /** The list's whole text. */
  get source(): string {
    return this.index.source(this.token, Infinity);
  }

  /** The start of the list's text, for messages. */
  toString(): string {
    return this.index.source(this.token, LONGEST_EXCERPT);
  }

  private listFrom(token: number): SArray | undefined {
    const { index } = this;
    for (const end = index.next(this.token); token < end; token = index.later(token, 1)) {
      if (index.isList(token)) return new SArray(index, token);
    }
    return undefined;
  }

  private atomAt(position: number): number {
    const { index } = this;
    const end = index.next(this.token);
    let item = index.later(this.token, 1);
    for (; position > 1 && item < end; position--) item = index.next(item);
    return item < end && position === 1 && !index.isList(item) ? item : -1;
  }
}
