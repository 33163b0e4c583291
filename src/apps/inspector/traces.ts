// A trace is the course of one debug value over the timeline.
import { crc32 } from "node:zlib";
import { DEBUG_LIMITS, type DebugData } from "../../agent/debug/debug-log.js";
import type { Sample, TraceKind } from "./protocol.js";

/** A longer state is cut on the timeline, and ends in a checksum, so that a change in the rest still shows. */
const LONGEST_STATE = 200;

/** The debug values that can be plotted, in the order in which they first came. Later names are listed, but not plotted. */
export class TraceNames {
  readonly kinds = new Map<string, TraceKind>();

  /** Notes a cycle's names, and returns its samples as JSON. */
  pack(values: DebugData["values"]): string | undefined {
    const samples = this.samplesOf(values);
    return samples.length > 0 ? JSON.stringify(samples) : undefined;
  }

  /** Notes a cycle's names, and returns its samples. */
  samplesOf(values: DebugData["values"]): [string, Sample][] {
    const samples: [string, Sample][] = [];
    for (const [name, value] of Object.entries(values)) {
      if (typeof value === "object") continue;
      if (!this.kinds.has(name) && (this.kinds.size >= DEBUG_LIMITS.names || name.length > DEBUG_LIMITS.name)) continue;
      // A number may begin as "NaN", or as a word for "none yet".
      if (typeof value === "number") this.kinds.set(name, "number");
      else if (!this.kinds.has(name)) this.kinds.set(name, "state");
      samples.push([name, typeof value === "number" ? value : stateOf(String(value))]);
    }
    return samples;
  }
}

function stateOf(text: string): string {
  return text.length > LONGEST_STATE ? `${text.slice(0, LONGEST_STATE)}… #${crc32(text).toString(16)}` : text;
}

export function unpackSamples(packed: string | undefined): Map<string, Sample> {
  return new Map(packed === undefined ? [] : (JSON.parse(packed) as [string, Sample][]));
}
