// The address holds the moment and the plots, as `#message=53&plot=state`, so that a reload or a link brings them back.
import { MOST_TRACES } from "../protocol.js";
import { indexIn, readAddress, writeAddress } from "./address.js";

export interface Bookmark {
  /** `undefined` while a live agent is followed. */
  index?: number;
  /** In place of the index, as the team view gives it. */
  time?: number;
  /** `undefined` until the user has chosen. */
  plots?: string[];
}

export function readBookmark(): Bookmark {
  const fields = readAddress();
  const time = parseFloat(fields.get("time") ?? "");
  return {
    index: indexIn(fields, "message"),
    time: Number.isFinite(time) ? time : undefined,
    plots: fields.has("plot") ? [...new Set(fields.getAll("plot"))].filter(Boolean).slice(0, MOST_TRACES) : undefined,
  };
}

export function writeBookmark({ index, plots }: Bookmark): void {
  const fields = new URLSearchParams(index === undefined ? {} : { message: String(index + 1) });
  for (const name of plots?.length === 0 ? [""] : (plots ?? [])) fields.append("plot", name);
  writeAddress(fields);
}
