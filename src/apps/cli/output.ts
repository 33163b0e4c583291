import { once } from "node:events";
import { printable } from "../../core/errors/printable.js";

/** Prints one line of JSON that is safe for a terminal, and waits while the reader is behind. */
export async function printJsonLine(value: unknown): Promise<void> {
  if (!process.stdout.write(`${printable(JSON.stringify(value))}\n`)) await once(process.stdout, "drain");
}

/** Prints a problem that does not stop the command, on standard error. */
export function warn(problem: Error | string): void {
  console.error(`pitchsight: ${printable(typeof problem === "string" ? problem : problem.message)}`);
}
