import { setFlagsFromString } from "node:v8";

/**
 * For commands that hold a whole match. By default V8 lets garbage grow to several times the live data before it
 * collects, which over hours of play is hundreds of megabytes.
 */
export function keepHeapSmall(): void {
  setFlagsFromString("--heap-growing-percent=25");
}
