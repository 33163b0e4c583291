// The address holds the moment and the plots, as `#message=53&plot=state`, so that a reload or a link brings them back.
import { MOST_TRACES } from "../protocol.js";

/** Browsers limit how often a page may rewrite its address. */
const LEAST_MS_BETWEEN_WRITES = 350;

export interface Bookmark {
  /** `undefined` while a live agent is followed. */
  index?: number;
  /** `undefined` until the user has chosen. */
  plots?: string[];
}

let timer: ReturnType<typeof setTimeout> | undefined;
let waiting: Bookmark | undefined;

export function readAddress(): Bookmark {
  const fields = new URLSearchParams(location.hash.slice(1));
  const message = fields.get("message") ?? "";
  return {
    index: /^[1-9]\d*$/.test(message) ? Number(message) - 1 : undefined,
    plots: fields.has("plot") ? [...new Set(fields.getAll("plot"))].filter(Boolean).slice(0, MOST_TRACES) : undefined,
  };
}

/** Writes at once, or if it has just written, a moment later. */
export function writeAddress(bookmark: Bookmark): void {
  waiting = bookmark;
  if (timer === undefined) flush();
}

function flush(): void {
  timer = waiting && setTimeout(flush, LEAST_MS_BETWEEN_WRITES);
  if (waiting) replaceAddress(waiting);
  waiting = undefined;
}

// A reload must not lose the last move.
addEventListener("beforeunload", flush);

function replaceAddress({ index, plots }: Bookmark): void {
  const fields = new URLSearchParams(index === undefined ? {} : { message: String(index + 1) });
  for (const name of plots?.length === 0 ? [""] : (plots ?? [])) fields.append("plot", name);
  const hash = fields.size > 0 ? `#${fields}` : "";
  if (hash !== location.hash) history.replaceState(null, "", location.pathname + hash);
}
