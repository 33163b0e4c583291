// The fields after the `#` of the page's address.

/** Browsers limit how often a page may rewrite its address. */
const LEAST_MS_BETWEEN_WRITES = 350;

let timer: ReturnType<typeof setTimeout> | undefined;
let waiting: URLSearchParams | undefined;

export const readAddress = (): URLSearchParams => new URLSearchParams(location.hash.slice(1));

/** The address counts from 1. */
export function indexIn(fields: URLSearchParams, name: string): number | undefined {
  const digits = fields.get(name) ?? "";
  return /^[1-9]\d*$/.test(digits) ? Number(digits) - 1 : undefined;
}

/** Writes at once, or if it has just written, a moment later. */
export function writeAddress(fields: URLSearchParams): void {
  waiting = fields;
  if (timer === undefined) flush();
}

function flush(): void {
  timer = waiting && setTimeout(flush, LEAST_MS_BETWEEN_WRITES);
  const hash = waiting?.size ? `#${waiting}` : "";
  if (waiting && hash !== location.hash) history.replaceState(null, "", location.pathname + hash);
  waiting = undefined;
}

// A reload must not lose the last move.
addEventListener("beforeunload", flush);
