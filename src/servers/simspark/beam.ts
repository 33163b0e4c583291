import { clamp } from "../../core/geometry/angles.js";
import type { Field } from "../field.js";
import type { PlayMode } from "../../core/soccer/play-mode.js";

/** A beam sets the torso upright at this height, with uniform noise of up to these metres and degrees. */
export const BEAM = { height: 0.4, positionNoise: 0.05, headingNoise: 10 } as const;

/** Whether the server obeys a beam in this play mode. */
export function allowsBeam(playMode: PlayMode | undefined): boolean {
  return playMode === "BeforeKickOff" || playMode === "Goal_Left" || playMode === "Goal_Right";
}

/** The nearest place in the own half, where the server puts a beam to (x, y) in the team frame, unless it is set for a shoot-out. */
export function intoOwnHalf(x: number, y: number, { dimensions: { length, width } }: Field): [number, number] {
  return [clamp(x, -length / 2, 0), clamp(y, -width / 2, width / 2)];
}
