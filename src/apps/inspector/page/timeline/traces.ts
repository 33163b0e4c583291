import { MARK, MOST_TRACES, type Sample, type TraceKind } from "../../protocol.js";
import { api } from "../api.js";
import { say } from "../status.js";
import type { Columns } from "./columns.js";

/** So many are plotted until the user chooses. */
const FIRST_TRACES = 3;
/** A live frame's answer can come after the frame, so this many are asked for again. */
const LATE_FRAMES = 2;

/** The debug values that are plotted, and the page's copy of their samples. */
export class Traces {
  /** All that could be. */
  kinds = new Map<string, TraceKind>();
  /** `undefined` until the user has chosen. */
  chosen: string[] | undefined;
  /** Called when the choice has changed. */
  onChoice = (): void => {};
  #held = { names: [] as string[], first: 0, samples: [] as Sample[][] };

  constructor(private readonly columns: Columns) {}

  get names(): string[] {
    return this.chosen?.filter((name) => this.kinds.has(name)) ?? [...this.kinds.keys()].slice(0, FIRST_TRACES);
  }

  toggle(name: string): void {
    const { names } = this;
    if (names.includes(name)) this.chosen = names.filter((other) => other !== name);
    else if (names.length < MOST_TRACES) this.chosen = [...names, name];
    else return say(`${MOST_TRACES} values are plotted already. Click one of them to make room.`);
    this.onChoice();
  }

  /** One for each frame of the columns. A frame that the agent did not answer has `undefined`, which is no change. */
  samplesOf(name: string): (Sample | undefined)[] {
    const { names, first, samples } = this.#held;
    const held = samples[names.indexOf(name)] ?? [];
    const shift = this.columns.first - first;
    return this.columns.marks.map((mark, at) => (mark & MARK.answer ? held[at + shift] : undefined));
  }

  /** The frames at which a plotted state takes a new value, in order. */
  stateChanges(): number[] {
    return this.names
      .filter((name) => this.kinds.get(name) === "state")
      .flatMap((name) => runsOf(this.samplesOf(name)).map(({ from }) => this.columns.first + from))
      .sort((one, other) => one - other);
  }

  /** Fetches the samples that the columns have frames for, and says if there were any. One call at a time. */
  async catchUp(): Promise<boolean> {
    const { names, columns } = this;
    if (JSON.stringify(names) !== JSON.stringify(this.#held.names)) {
      this.#held = { names, first: columns.first, samples: names.map(() => []) };
    }
    const held = this.#held;
    const end = (): number => held.first + (held.samples[0]?.length ?? Infinity);
    if (end() >= columns.end) return false;
    do {
      const { from, traces } = await api.traces(Math.max(held.first, end() - LATE_FRAMES), names);
      // After a long absence the server has forgotten all that is held, and more.
      const first = from > end() ? from : Math.min(from, Math.max(held.first, columns.first));
      held.samples.forEach((samples, k) => {
        samples.splice(0, first - held.first);
        samples.splice(from - first, Infinity, ...traces[k]!);
      });
      held.first = first;
    } while (end() < columns.end);
    return true;
  }
}

/** A stretch of frames with one value. `to` is the place of the next frame. */
export interface Run {
  from: number;
  to: number;
  value: number | string;
}

export function runsOf(samples: readonly (Sample | undefined)[]): Run[] {
  const runs: Run[] = [];
  let open: Run | undefined;
  samples.forEach((value, at) => {
    if (value === null) open = undefined;
    else if (value !== undefined && value !== open?.value) runs.push((open = { from: at, to: at, value }));
    if (open) open.to = at + 1;
  });
  return runs;
}
