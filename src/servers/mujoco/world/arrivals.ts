// The server puts a robot somewhere without a word: by a beam, as a penalty, or for a trainer. The rules say much of where.
import { Pose } from "../../../core/geometry/pose.js";
import { type Phase, type PlayMode, splitPlayMode } from "../../../core/soccer/play-mode.js";
import type { FieldDimensions } from "../../field.js";
import type { Side } from "../../../core/soccer/side.js";
import type { Place } from "../../../world/place.js";
import { BEAM_DELAY_CYCLES } from "../../../world/teleport-count.js";
import { PENALTY_PLACE } from "./rules.js";
import { LATEST_BEAM_CYCLES } from "./tuning.js";

/** How far a pose from one view may be off, in metres and degrees. */
const MARGIN = { metres: 0.5, degrees: 10 };
/** The referee clears the halves in the first cycle of a kick-off, which the percepts and their images show later. */
const CLEARING_CYCLES = 3;

/** Follows the play mode and the agent's beams, to tell what may have moved the robot. */
export class Arrivals {
  isShootOut = false;
  /** Once the agent has told of a beam or a trainer's move, it would have told of any other beam too. */
  #areBeamsTold = false;
  #beams: { target: Pose<"team", "torso">; cycles: number }[] = [];
  #mode: { name?: PlayMode; phase?: Phase; side?: Side } = {};
  #phaseBefore: Phase | undefined;
  #cyclesInMode = 0;

  /** Whether a teleport that shows now is a beam that the agent did not tell of. That ends in the own half. */
  get isUntoldBeam(): boolean {
    return !this.#areBeamsTold && !this.isShootOut && allowsBeam(this.#phaseBefore ?? this.#mode.phase);
  }

  expectBeam(target: Pose<"team", "torso">): void {
    this.#areBeamsTold = true;
    this.#beams = [...this.#beams.filter(({ cycles }) => cycles > 0), { target, cycles: 0 }];
  }

  /** A trainer has moved the robot, so the beams before say nothing of where it is. */
  reset(): void {
    this.#areBeamsTold = true;
    this.#beams = [];
  }

  advance(cycles: number, playMode: PlayMode | undefined): void {
    this.#phaseBefore = this.#mode.phase;
    this.#cyclesInMode += cycles;
    if (playMode && playMode !== this.#mode.name) {
      this.#mode = { name: playMode, ...splitPlayMode(playMode) };
      this.#cyclesInMode = 0;
    }
    if (this.#beams.length > 0)
      this.#beams = this.#beams.filter((beam) => (beam.cycles += cycles) <= LATEST_BEAM_CYCLES);
  }

  /** The target of the beam that has just landed, if one has. A robot that is straight already does not feel it. */
  takeBeam(isFelt: boolean, isStraight: boolean): Pose<"team", "torso"> | undefined {
    if (this.#beams.length === 0 || !allowsBeam(this.#phaseBefore)) return undefined;
    const due = this.#beams.findLast(({ cycles }) =>
      isFelt ? cycles >= BEAM_DELAY_CYCLES : isStraight && cycles === BEAM_DELAY_CYCLES,
    );
    const beam = due ?? (isFelt ? this.#beams[0] : undefined);
    if (beam && isFelt) this.#beams = this.#beams.filter(({ cycles }) => cycles < beam.cycles);
    return beam?.target;
  }

  /** Whether the referee would by now have removed a robot here, or at its mirror image, if that is the other half. */
  isKeptInOwnHalf({ x, y }: Place, side: Side | undefined, { ringRadius }: FieldDimensions): boolean {
    if (this.#mode.phase !== "kickOff" || this.#cyclesInMode < CLEARING_CYCLES || this.isShootOut) return false;
    const mayTakeIt = this.#mode.side === side && Math.hypot(x, y) < ringRadius + MARGIN.metres;
    return !mayTakeIt && isClearOfHalfway({ x, y });
  }
}

function allowsBeam(phase: Phase | undefined): boolean {
  return phase === "beforeKickOff" || phase === "goal";
}

/** Whether a place that is good to `doubt` more metres is in one half for sure. */
export function isClearOfHalfway({ x }: Place, doubt = 0): boolean {
  return Math.abs(x) > MARGIN.metres + doubt;
}

/** Whether a pose is beside the pitch and faces it, as the server puts a new robot and an offender in their own half. */
export function isOnSideline(pose: Pose, { width }: FieldDimensions): boolean {
  const { y } = pose.position;
  const isBeside = Math.abs(Math.abs(y) - width / 2 - PENALTY_PLACE.outside) < MARGIN.metres;
  return isBeside && Math.abs(pose.heading + 90 * Math.sign(y)) < MARGIN.degrees;
}

/** The exact penalty place, on the ground, of a pose on the sideline, if it is at one. */
export function penaltyPlaceAt({ position: { x, y } }: Pose, { width }: FieldDimensions): Pose<"team"> | undefined {
  const along = Math.round(x / PENALTY_PLACE.along) * PENALTY_PLACE.along;
  if (Math.abs(x - along) > MARGIN.metres) return undefined;
  return Pose.fromHeading([along, Math.sign(y) * (width / 2 + PENALTY_PLACE.outside), 0], -90 * Math.sign(y));
}
