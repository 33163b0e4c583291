import type { WorstMoment } from "../report.js";
import type { Circumstances } from "./circumstances.js";

const LISTED = 5;
/** An episode is over once its error has stayed below half its peak for this many seconds. */
const GAP_SECONDS = 1;
/** One event starts an episode for each pair of players at most, so this many hold the list. */
const EPISODES_KEPT = 500 * LISTED;

/** One cycle's error about a `subject`: the ball, or a robot by its key in the truth. */
export type ScoredError = Omit<WorstMoment, "cause"> & { readonly subject: string };

/** A stretch of time in which one agent's error about one thing stays high. */
interface Episode {
  peak: WorstMoment;
  /** Of the peak. */
  cost: number;
  start: number;
  end: number;
  readonly subject: string;
  readonly match: string;
}

/** Whether one event is behind both: they begin or peak together, or they overlap and are about the same thing. */
function isSameEvent(a: Episode, b: Episode): boolean {
  if (a.match !== b.match) return false;
  if (Math.abs(a.start - b.start) < GAP_SECONDS || Math.abs(a.peak.time - b.peak.time) < GAP_SECONDS) return true;
  return a.subject === b.subject && a.start <= b.end && b.start <= a.end;
}

/** Finds the peaks of the worst distinct episodes in a stream of errors, without keeping the stream. */
export class WorstMoments {
  #ended: Episode[] = [];
  /** By subject. */
  readonly #running = new Map<string, Episode>();

  /** `cost` ranks it: its error, or the charge for having no estimate. */
  add(cost: number, error: ScoredError, circumstances: Circumstances): void {
    const { time, recording } = error;
    let episode = this.#running.get(error.subject);
    if (episode && (episode.peak.recording !== recording || Math.abs(time - episode.end) > GAP_SECONDS)) {
      if (this.#ended.push(episode) === 2 * EPISODES_KEPT) this.#ended = ranked(this.#ended).slice(0, EPISODES_KEPT);
      episode = undefined;
    }
    if (episode && cost <= episode.cost) {
      if (2 * cost >= episode.cost) episode.end = time;
      return;
    }
    const start = episode && 2 * episode.cost >= cost ? episode.start : time;
    const { subject, ...moment } = error;
    const peak = { ...moment, cause: circumstances.explain(subject) };
    this.#running.set(subject, { peak, cost, start, end: time, subject, match: circumstances.match });
  }

  /** Worst first. */
  list(): WorstMoment[] {
    const worst: Episode[] = [];
    for (const episode of ranked([...this.#ended, ...this.#running.values()]))
      if (!worst.some((other) => isSameEvent(episode, other)) && worst.push(episode) === LISTED) break;
    return worst.map(({ peak }) => peak);
  }
}

const ranked = (episodes: readonly Episode[]): Episode[] => episodes.toSorted((a, b) => b.cost - a.cost);
