/** In steps of the last digit. It keeps a number such as 0.29, which is stored as 0.28999…, whole. */
const SLACK = 1e-7;

/** A number as agents get it: cut toward zero, and in the shortest form with a decimal point, `-0.0` included. */
export function truncated(value: number, decimals = 2): string {
  const scale = 10 ** decimals;
  const size = Math.floor(Math.abs(value) * scale + SLACK) / scale;
  return `${value < 0 ? "-" : ""}${size}${Number.isInteger(size) ? ".0" : ""}`;
}
