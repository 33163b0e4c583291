import type { Foul } from "./game-state.js";

const MOST_FOULS = 1000;
/** One frame can be skipped before a full frame, or go to a new monitor alone. */
const FRAMES_BETWEEN_REPEATS = 2;

/** The fouls of one stream. SimSpark calls a foul anew in each cycle for which it holds the offender, 26 in all. */
export class FoulList {
  #fouls: readonly Foul[] = Object.freeze([]);
  /** The offences of the latest frames, newest first. */
  #recent: ReadonlySet<string>[] = [];

  /** Takes the fouls that each frame reports, and gives all so far, each once. */
  add(reported: readonly Foul[]): readonly Foul[] {
    const offences = new Set<string>();
    this.#recent = [offences, ...this.#recent.slice(0, FRAMES_BETWEEN_REPEATS)];
    const fresh = reported.filter(({ side, unum, type }) => {
      const offence = `${side} ${unum} ${type}`;
      const isRepeat = this.#recent.some((frame) => frame.has(offence));
      offences.add(offence);
      return !isRepeat;
    });
    if (fresh.length > 0) this.#fouls = Object.freeze([...this.#fouls, ...fresh].slice(-MOST_FOULS));
    return this.#fouls;
  }
}
