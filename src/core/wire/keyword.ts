/** A tag or word prepared for comparing with a message's bytes, which takes two integer checks up to four characters. */
export class Keyword {
  /** @internal The first four bytes, little-endian. */
  declare readonly key: number;
  /** @internal */
  declare readonly length: number;
  /** The word itself, in ASCII. */
  declare readonly text: string;

  constructor(text: string) {
    this.key = [...text.slice(0, 4)].reduce((key, character, i) => key | (character.charCodeAt(0) << (8 * i)), 0);
    this.length = text.length;
    this.text = text;
  }
}

/** A {@link Keyword} for each word, under its own name. */
export function keywords<const Word extends string>(...words: Word[]): Readonly<Record<Word, Keyword>> {
  return Object.fromEntries(words.map((word) => [word, new Keyword(word)])) as Record<Word, Keyword>;
}
