import { DIALECTS } from "../../../servers/index.js";
import { Pose } from "../../../core/geometry/pose.js";
import { Vector3D } from "../../../core/geometry/vector.js";
import type { ParsedData } from "../../../perception/parsed-data.js";
import { type TruthPlayer, truthKey } from "../../../recording/truth.js";
import type { Field } from "../../../servers/field.js";
import { cyclesBetween } from "../../../core/soccer/physics.js";
import { oppositeSide, type Side } from "../../../core/soccer/side.js";
import type { VisionModel } from "../../../world/vision-model.js";
import type { RecordedPlayer } from "../recorded-player.js";
import type { TruthFrame } from "./truth-frame.js";
import { hundredths, type TruthTrack } from "./truth-track.js";

/** One message and the truth of its cycle, in the global frame. */
export interface Moment {
  readonly data: ParsedData;
  /**
   * The message whose `See` is scored here. That is `data` itself, or the one before where images and truth keep
   * missing each other, as those of a vision period of 2 and of the monitor can for a whole run.
   */
  readonly image: ParsedData | undefined;
  /** The kind of vision that the messages so far have shown, on a server that has several. */
  readonly vision: VisionModel | undefined;
  /** Of `frame` in its track. */
  readonly index: number;
  readonly frame: TruthFrame;
  /** The side that the agent plays on in this cycle. */
  readonly side: Side;
  /** The agent's key in `frame`. */
  readonly ownKey: string;
  /** Where the agent's camera really is. */
  readonly position: Vector3D<"global">;
  /** `undefined` if the truth has only its position. */
  readonly head: Pose<"global", "camera"> | undefined;
}

/** A player whose head is in view, and where that head really is. */
export interface SeenPlayer {
  readonly key: string;
  readonly teammate: boolean;
  readonly unum: number;
  readonly seen: Vector3D<"camera">;
  readonly truth: Vector3D<"global">;
}

const positionOf = ([x, y, z]: TruthPlayer["head"]): Vector3D<"global"> => Vector3D.cartesian(x, y, z);

/** Lines of truth in a row that come just after an image. With a vision period of 3 that is never more than one. */
const OUT_OF_STEP = 3;

/** Pairs the messages of one recording with their truth. */
export class MomentFinder {
  #imageWithoutTruth: ParsedData | undefined;
  #missedImages = 0;
  #vision: VisionModel | undefined;

  constructor(
    private readonly track: TruthTrack,
    private readonly player: RecordedPlayer,
    private readonly field: Field,
  ) {}

  /** Takes each message in turn. `undefined` if the truth has no line for it, or the agent is not in that. */
  next(data: ParsedData): Moment | undefined {
    if (data.hasVision) this.#vision ??= DIALECTS[this.field.server].visionOf?.(data, this.field);
    const moment = momentOf(data, this.track, this.player, this.#vision);
    const before = this.#imageWithoutTruth;
    this.#imageWithoutTruth = data.hasVision && !moment ? data : undefined;
    if (!moment) return undefined;
    const isJustAfter = !data.hasVision && cyclesBetween(before?.time ?? NaN, data.time!) === 1;
    this.#missedImages = isJustAfter ? this.#missedImages + 1 : 0;
    return this.#missedImages >= OUT_OF_STEP ? { ...moment, image: before } : moment;
  }
}

function momentOf(
  data: ParsedData,
  track: TruthTrack,
  player: RecordedPlayer,
  vision: VisionModel | undefined,
): Moment | undefined {
  if (data.time === undefined) return undefined;
  const index = track.indexUpTo(data.time);
  const frame = track.frames[index];
  const side = frame?.sidesSwapped ? oppositeSide(player.side) : player.side;
  const ownKey = truthKey(side, player.unum);
  const own = frame?.head(ownKey);
  if (!frame || !own || hundredths(frame.time) !== hundredths(data.time)) return undefined;
  const position = positionOf(own);
  const hasPose = own.length === 7 && own.slice(3).some(Boolean);
  const head = hasPose ? Pose.from({ position, orientation: [own[3], own[4], own[5], own[6]] }) : undefined;
  return { data, image: data.hasVision ? data : undefined, vision, index, frame, side, ownKey, position, head };
}

/** The key in the truth of a teammate or an opponent of the agent. */
export function keyOf({ side }: Moment, teammate: boolean, unum: number): string {
  return truthKey(teammate ? side : oppositeSide(side), unum);
}

/** Where the heads of all other robots really are. */
export function otherHeads({ frame, ownKey }: Moment): Vector3D<"global">[] {
  return frame.keys.filter((key) => key !== ownKey).map((key) => positionOf(frame.head(key)!));
}

/** The players whose heads the image shows and the truth has. */
export function seenPlayers(moment: Moment, player: RecordedPlayer): SeenPlayer[] {
  const ownTeam = moment.vision?.teamLabels?.[moment.side] ?? player.teamName;
  return (moment.image?.players ?? []).flatMap(({ team, unum, bodyParts: { head: seen } }) => {
    const teammate = team === ownTeam;
    const key = keyOf(moment, teammate, unum);
    const truth = moment.frame.head(key);
    return seen && truth ? [{ key, teammate, unum, seen, truth: positionOf(truth) }] : [];
  });
}
