import type { DebugData } from "../../../agent/debug/debug-log.js";
import { firstWhere } from "../../../core/first-where.js";
import { Archive } from "../archive.js";
import type { Sample } from "../protocol.js";
import type { SpillStore } from "../spill-store.js";
import { TraceNames } from "../traces.js";
import type { Change } from "./protocol.js";

/** A number's band takes a new shade at most every so many frames. A state's changes are exact. */
const FRAMES_PER_SHADE = 5;
const CHANGES_PER_BLOCK = 250;
/** More than a band has pixels. */
const MOST_CHANGES_SHOWN = 2000;

/** The course of every player's debug values over a game. */
export class TeamTraces {
  readonly names = new TraceNames();
  /** By player, and then by name. */
  readonly #traces = new Map<string, Map<string, { changes: Archive<Change>; last: Change }>>();
  /** By player: one past its newest frame. */
  readonly #ends = new Map<string, number>();

  constructor(private readonly store: SpillStore) {}

  /** Takes each player's frames in order. */
  add(player: string, frame: number, values: DebugData["values"]): void {
    if (!this.#traces.has(player)) this.#traces.set(player, new Map());
    const traces = this.#traces.get(player)!;
    const samples = new Map<string, Sample>(this.names.samplesOf(values));
    for (const name of samples.keys()) {
      if (!traces.has(name)) traces.set(name, { changes: new Archive(this.store, CHANGES_PER_BLOCK), last: [0, null] });
    }
    for (const [name, trace] of traces) {
      const [value, [since, before]] = [samples.get(name) ?? null, trace.last];
      const isEarly = typeof value === "number" && typeof before === "number" && frame - since < FRAMES_PER_SHADE;
      if (value !== before && !isEarly) trace.changes.push((trace.last = [frame, value]));
    }
    this.#ends.set(player, frame + 1);
  }

  /** By player: one value from frame `from` up to `to`. Of changes too close to be told apart, the last is given. */
  between(name: string, from: number, to: number): Record<string, Change[]> {
    const column = (frame: number): number => Math.floor(((frame - from) * MOST_CHANGES_SHOWN) / (to - from));
    const bands = [...this.#traces].map(([player, traces]) => {
      const { changes } = traces.get(name) ?? {};
      const band: Change[] = [];
      for (let at = changes ? lastUpTo(changes, from) : 0; changes && at < changes.length; at++) {
        const [frame, value] = changes.at(at)!;
        if (frame >= to) break;
        if (band.length > 0 && column(band.at(-1)![0]) === column(frame)) band.pop();
        band.push([Math.max(frame, from), value]);
      }
      return [player, [...band, [Math.max(from, Math.min(to, this.#ends.get(player)!)), null]]];
    });
    return Object.fromEntries(bands) as Record<string, Change[]>;
  }
}

function lastUpTo(changes: Archive<Change>, frame: number): number {
  return Math.max(0, firstWhere(changes.length, (at) => changes.at(at)![0] > frame) - 1);
}
