import { Pose } from "../../../core/geometry/pose.js";
import { allowsBeam, BEAM, intoOwnHalf } from "../beam.js";
import type { Field } from "../../field.js";
import type { PlayMode } from "../../../core/soccer/play-mode.js";
import type { Place } from "../../../world/place.js";
import { groundDistance } from "../../../world/play-rules.js";
import { BEAM_DELAY_CYCLES } from "../../../world/teleport-count.js";

/** Metres. The noise of a beam cannot put the robot this far from its target. */
const LANDING = 4 * BEAM.positionNoise;

interface Beam {
  readonly target: Pose<"team", "torso">;
  /** Where it leads instead, if the server lets robots beam out of their own half and that is not known yet. */
  readonly alternative: Place | undefined;
  cyclesLeft: number;
}

/** The beams that the agent sent, until the cycle in which each shows. */
export class SentBeams {
  /** Where the last beam that was obeyed put the torso, but for its noise, and the cycles since it was due. */
  target: Pose<"team", "torso"> | undefined;
  cyclesSinceDue = Infinity;
  /** That beam's other outcome, until a view has decided. */
  alternative: Place | undefined;
  /** Whether the server obeys a beam out of the own half, once one has shown it. */
  leadAnywhere: boolean | undefined;
  #pending: Beam[] = [];
  #playMode: PlayMode | undefined;

  constructor(private readonly field: Field) {}

  /** Takes a beam that answers the latest percept. Of two in one answer, the server obeys the later. */
  add(x: number, y: number, heading: number, isShootOut: boolean): void {
    if (!Number.isFinite(x + y + heading)) return;
    const isFree = isShootOut || this.leadAnywhere;
    const [toX, toY] = isFree ? [x, y] : intoOwnHalf(x, y, this.field);
    const target = Pose.fromHeading<"team", "torso">([toX, toY, BEAM.height], heading);
    const isInDoubt = isFree === undefined && groundDistance(target.position, { x, y }) > 2 * LANDING;
    this.#pending = this.#pending.filter(({ cyclesLeft }) => cyclesLeft < BEAM_DELAY_CYCLES);
    this.#pending.push({ target, alternative: isInDoubt ? { x, y } : undefined, cyclesLeft: BEAM_DELAY_CYCLES });
  }

  /** Takes the torso's place as a view has just shown it. */
  confirm(place: Place): void {
    if (!this.alternative) return;
    if (groundDistance(place, this.alternative) < LANDING) this.leadAnywhere = true;
    else if (groundDistance(place, this.target!.position) < LANDING) this.leadAnywhere = false;
    this.alternative = undefined;
  }

  /** Takes a percept that comes `cycles` after the one before. Returns whether a beam has come due since. */
  advance(cycles: number, playMode: PlayMode | undefined): boolean {
    // The step that a beam acts in runs under the play mode of the percept before.
    const isObeyed = allowsBeam(this.#playMode);
    this.#playMode = playMode ?? this.#playMode;
    this.cyclesSinceDue += cycles;
    for (const beam of this.#pending) beam.cyclesLeft -= cycles;
    while (this.#pending.length > 0 && this.#pending[0]!.cyclesLeft <= 0) {
      const { target, alternative, cyclesLeft } = this.#pending.shift()!;
      if (isObeyed) [this.target, this.alternative, this.cyclesSinceDue] = [target, alternative, -cyclesLeft];
    }
    return this.cyclesSinceDue < cycles;
  }
}
