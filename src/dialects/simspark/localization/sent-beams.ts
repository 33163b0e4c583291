import { Pose } from "../../../geometry/pose.js";
import { allowsBeam, BEAM, BEAM_DELAY_CYCLES, intoOwnHalf } from "../beam.js";
import type { Field } from "../../../soccer/field.js";
import type { PlayMode } from "../../../soccer/play-mode.js";

/** The beams that the agent sent, until the cycle in which each shows. */
export class SentBeams {
  /** Where the last beam that was obeyed put the torso, but for its noise, and the cycles since it was due. */
  target: Pose<"team", "torso"> | undefined;
  cyclesSinceDue = Infinity;
  #pending: { target: Pose<"team", "torso">; cyclesLeft: number }[] = [];
  #playMode: PlayMode | undefined;

  constructor(private readonly field: Field) {}

  /** Takes a beam that answers the latest percept. Of two in one answer, the server obeys the later. */
  add(x: number, y: number, heading: number): void {
    if (!Number.isFinite(x + y + heading)) return;
    const target = Pose.fromHeading<"team", "torso">([...intoOwnHalf(x, y, this.field), BEAM.height], heading);
    this.#pending = this.#pending.filter(({ cyclesLeft }) => cyclesLeft < BEAM_DELAY_CYCLES);
    this.#pending.push({ target, cyclesLeft: BEAM_DELAY_CYCLES });
  }

  /** Takes a percept that comes `cycles` after the one before. Returns whether a beam has come due since. */
  advance(cycles: number, playMode: PlayMode | undefined): boolean {
    // The step that a beam acts in runs under the play mode of the percept before.
    const isObeyed = allowsBeam(this.#playMode);
    this.#playMode = playMode ?? this.#playMode;
    this.cyclesSinceDue += cycles;
    for (const beam of this.#pending) beam.cyclesLeft -= cycles;
    while (this.#pending.length > 0 && this.#pending[0]!.cyclesLeft <= 0) {
      const { target, cyclesLeft } = this.#pending.shift()!;
      if (isObeyed) [this.target, this.cyclesSinceDue] = [target, -cyclesLeft];
    }
    return this.cyclesSinceDue < cycles;
  }
}
