// The server moves a robot in two ways, and both zero its velocities. A beam or a trainer does it before a physics
// step, so the next percept is from the new place. The referee does it after the step, so one percept has a gyro of
// exactly 0 and is still from the old place.
import type { Vector3D } from "../../../core/geometry/vector.js";
import { allowsBeam } from "../beam.js";
import type { Field } from "../../field.js";
import type { PlayMode } from "../../../core/soccer/play-mode.js";
import type { Side } from "../../../core/soccer/side.js";
import type { BodySenses } from "./body-senses.js";
import { BODY_RADIUS, HELD_HEIGHT } from "./nao-body.js";
import { TELEPORT } from "./tuning.js";

/** The referee clears the pitch in the cycle after a new play mode, which shows one cycle later again. */
const CLEARING_CYCLES = 2;

/** Tells from the body's senses and the play mode, without vision, that the robot may have been moved. */
export class TeleportDetector {
  #playMode: PlayMode | undefined;
  #cyclesInMode = Infinity;
  // Of the percept before.
  #rate = 0;
  #hadContact = false;
  #wasStanding = false;
  #wasAtRest = false;
  #wasStopped = false;
  #wasHeld = false;

  constructor(
    private readonly field: Field,
    private readonly side: Side,
  ) {}

  /** Takes the next percept, with the torso's place as believed before it. Returns whether a move may show in it. */
  update(body: BodySenses, playMode: PlayMode | undefined, place: Vector3D<"team">): boolean {
    const { hasContact, accelerometer } = body;
    const rate = body.gyroscope?.r ?? NaN;
    const isStill = rate === 0;
    const isTakenOff = !hasContact && this.#hadContact;
    const isLifted = isTakenOff && (rate < TELEPORT.calmRate || (this.#wasStanding && allowsBeam(playMode)));
    const isDropped = this.#wasAtRest && !this.#hadContact && (accelerometer?.r ?? NaN) < TELEPORT.freeFall;
    const isReleased = (this.#wasStopped || this.#wasHeld) && rate > 0;

    this.#cyclesInMode = playMode && this.#playMode && playMode !== this.#playMode ? 0 : this.#cyclesInMode + 1;
    this.#playMode = playMode ?? this.#playMode;
    const isCleared = this.#cyclesInMode === CLEARING_CYCLES && rate < TELEPORT.calmRate && this.#mustLeave(place);

    this.#wasStopped = isStill && this.#rate > TELEPORT.calmRate;
    this.#wasHeld = isStill && place.z > HELD_HEIGHT;
    this.#rate = rate;
    this.#hadContact = hasContact;
    this.#wasStanding = body.standingFoot !== undefined;
    this.#wasAtRest = body.isAtRest;
    return isLifted || isDropped || isReleased || isCleared;
  }

  /** Whether the rules of a kick-off move a robot that stands here. */
  #mustLeave({ x, y }: Vector3D<"team">): boolean {
    const [ours, theirs] = this.side === "left" ? ["KickOff_Left", "KickOff_Right"] : ["KickOff_Right", "KickOff_Left"];
    const isPastHalfway = x > -BODY_RADIUS;
    const beyondCircle = Math.hypot(x, y) - this.field.dimensions.ringRadius;
    if (this.#playMode === theirs) return isPastHalfway || beyondCircle < BODY_RADIUS;
    if (this.#playMode === ours) return isPastHalfway && beyondCircle > -BODY_RADIUS;
    return this.#playMode === "BeforeKickOff" && isPastHalfway;
  }
}
