// Control characters, line separators, the marks that reorder text, and the invisible spaces of pasted text.
const UNSAFE = /[\p{Cc}\u00a0\u200b\u2028\u2029\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]/gu;
const LONGEST_QUOTE = 60;

/**
 * Escapes what a terminal would obey or hide, as `\uXXXX`. Use it on team names and heard text before printing them.
 * One line of JSON stays valid and keeps its value.
 *
 * @category Errors
 */
export function printable(text: string): string {
  return text.replace(UNSAFE, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

/** Foreign text for use inside a message: quoted, printable and short. */
export function quote(text: string): string {
  return `"${printable(text.slice(0, LONGEST_QUOTE))}${text.length > LONGEST_QUOTE ? "..." : ""}"`;
}
