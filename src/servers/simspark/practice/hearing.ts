import type { Vector3D } from "../../../core/geometry/vector.js";
import type { HeardMessage } from "../../../perception/parsed-data.js";
import { oppositeSide, type Side, toTeamFrame } from "../../../core/soccer/side.js";

/** One robot's words in this cycle. */
export interface Speech {
  readonly speaker: Listener;
  readonly message: string;
}

/** A robot that can speak and hear. */
export interface Listener {
  readonly team: string;
  readonly side: Side;
  readonly position: Vector3D<"global">;
}

/** Metres. */
const EARSHOT = 50;

/** A robot's ears. They take its own message, and at most one from each team in two cycles. */
export class Hearing {
  readonly #heardLastCycle: Record<Side, boolean> = { left: false, right: false };

  /** What `listener` hears of this cycle's speeches, at game time `time`. Call it in every cycle. */
  listen(listener: Listener, speeches: readonly Speech[], time: number): Required<Omit<HeardMessage, "bytes">>[] {
    const heard: Required<Omit<HeardMessage, "bytes">>[] = [];
    const own = speeches.find(({ speaker }) => speaker === listener);
    if (own) heard.push({ team: listener.team, time, direction: "self", message: own.message });

    for (const side of [listener.side, oppositeSide(listener.side)]) {
      const isAudible = ({ speaker }: Speech): boolean =>
        speaker !== listener && speaker.side === side && speaker.position.distanceTo(listener.position) <= EARSHOT;
      const first = this.#heardLastCycle[side] ? undefined : speeches.find(isAudible);
      this.#heardLastCycle[side] = first !== undefined;
      if (!first) continue;
      const direction = toTeamFrame(first.speaker.position.minus(listener.position), listener.side).phi;
      heard.push({ team: first.speaker.team, time, direction, message: first.message });
    }
    return heard;
  }
}
