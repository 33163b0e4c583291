import { wholeText } from "../../../agent/commands/commands.js";

/** In steps of the last digit. It keeps a number such as 0.29, which is stored as 0.28999…, whole. */
const SLACK = 1e-7;

/** Every fraction's text, such as `.0`, `.05` and `.1`. Looking it up is several times faster than printing a float. */
const fractions = (count: number): string[] =>
  Array.from({ length: count }, (_, k) => (k === 0 ? ".0" : String(k / count).slice(1)));
const FRACTIONS = { 2: fractions(100), 3: fractions(1000) };

/** A number as agents get it: cut toward zero, and in the shortest form with a decimal point, `-0.0` included. */
export function truncated(value: number, decimals: 2 | 3 = 2): string {
  const texts = FRACTIONS[decimals];
  const steps = Math.floor(Math.abs(value) * texts.length + SLACK);
  const whole = Math.floor(steps / texts.length);
  return wholeText(whole, value < 0) + texts[steps - whole * texts.length];
}
