// A trace is the course of one debug value over the timeline.
import { DEBUG_LIMITS, type DebugData } from "../../agent/debug/debug-log.js";
import type { Sample, TraceKind } from "./protocol.js";

/** A state's name is cut to this many characters on the timeline. */
const LONGEST_STATE = 40;

/** The debug values that can be plotted, in the order in which they first came. Later names are listed, but not plotted. */
export class TraceNames {
  readonly kinds = new Map<string, TraceKind>();

  /** Notes a cycle's names, and returns its samples as JSON. They are kept apart, so that a trace is quick to read. */
  pack(values: DebugData["values"]): string | undefined {
    const samples: [string, Sample][] = [];
    for (const [name, value] of Object.entries(values)) {
      if (typeof value === "object") continue;
      if (!this.kinds.has(name) && (this.kinds.size >= DEBUG_LIMITS.names || name.length > DEBUG_LIMITS.name)) continue;
      // A number may begin as "NaN", or as a word for "none yet".
      if (typeof value === "number") this.kinds.set(name, "number");
      else if (!this.kinds.has(name)) this.kinds.set(name, "state");
      samples.push([name, typeof value === "number" ? value : String(value).slice(0, LONGEST_STATE)]);
    }
    return samples.length > 0 ? JSON.stringify(samples) : undefined;
  }
}

export function unpackSamples(packed: string | undefined): Map<string, Sample> {
  return new Map(packed === undefined ? [] : (JSON.parse(packed) as [string, Sample][]));
}
