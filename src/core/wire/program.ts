// Threads and helper processes get their program as text, so that it runs the same from sources, from the build and
// from a bundle. That text is made of ordinary functions, which the compiler and the linter check.
import { basename } from "node:path";

/** A program's `require`, for Node's own modules. */
export type Load = typeof process.getBuiltinModule;

/**
 * The `node` that runs a program. A single executable would start its own main again, so that takes the one on the PATH.
 */
export const NODE = /^node(js)?(\.exe)?$/.test(basename(process.execPath)) ? process.execPath : "node";

/**
 * The CommonJS text that calls `main` with `require` and `helpers`. Each may use only its parameters and globals.
 * Bundlers wrap named inner functions, `async` and object spread in helpers of their own, so use methods instead.
 */
export function programOf<Helpers extends ((...args: never[]) => unknown)[]>(
  main: (load: Load, ...helpers: Helpers) => void,
  ...helpers: Helpers
): string {
  return `(${main.toString()})(require, ${helpers.join(", ")})`;
}
