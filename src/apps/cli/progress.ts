import { printable } from "../../core/errors/printable.js";

/** Where standard error is a file, the status gets a line this often. */
const LINE_EVERY_MS = 30_000;

/** A status on standard error, which a terminal shows in one line below the rest. */
export class Progress {
  #nextLineAt = performance.now() + LINE_EVERY_MS;

  show(status: string): void {
    this.clear();
    if (process.stderr.isTTY) process.stderr.write(status);
    else if (performance.now() > this.#nextLineAt) this.print(status);
  }

  /** A line that stays. */
  print(line: string): void {
    this.clear();
    console.error(printable(line));
    this.#nextLineAt = performance.now() + LINE_EVERY_MS;
  }

  clear(): void {
    if (process.stderr.isTTY) process.stderr.write("\r\x1b[K");
  }
}
