import { wholeText } from "../../../agent/commands/commands.js";

const FRACTIONS = Array.from({ length: 100 }, (_, hundredths) => `.${String(hundredths).padStart(2, "0")}`);

/** A number as agents get it: rounded to two decimals, `-0.00` included. Several times faster than `toFixed`. */
export function twoDecimals(value: number): string {
  const hundredths = Math.round(Math.abs(value) * 100);
  const whole = Math.floor(hundredths / 100);
  return wholeText(whole, value < 0) + FRACTIONS[hundredths - 100 * whole]!;
}
