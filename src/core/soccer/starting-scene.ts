import { z } from "zod";
import { type PointInput, toVector, type Triple, Vector3D } from "../geometry/vector.js";
import type { PlayMode } from "./play-mode.js";
import type { JointAngles } from "./robot.js";
import type { Side } from "./side.js";

/** A robot, as both servers name it. */
export interface PlayerName {
  readonly side: Side;
  readonly unum: number;
}

/** Metres in the global frame. Without a height, it rests on the ground. */
export type Place = readonly [x: number, y: number] | Triple;

/** How an episode starts, after the check. Degrees and m/s in the global frame. What is left out stays where it is. */
export interface StartingScene<Player> {
  readonly players: readonly {
    readonly player: Player;
    /** The torso. Its angles are 0 unless they are given. */
    readonly at: Place;
    readonly heading?: number;
    readonly pitch?: number;
    readonly roll?: number;
    /** One that is left out is 0. */
    readonly joints?: JointAngles;
  }[];
  readonly ball?: { readonly at: Place; readonly velocity?: Triple | undefined } | undefined;
  readonly playMode?: PlayMode | undefined;
  /** Of the episode's noise. */
  readonly seed?: number | undefined;
}

/** A point that `reset()` was given. */
export const resetPointSchema = z
  .unknown()
  .transform((value): Triple => toVector(value as PointInput<"global">, "reset()", "INVALID_OPTIONS").toArray());

/** The same as a {@link Place}. A height of 0 would be under the ground, and means on it. */
export const resetPlaceSchema = resetPointSchema.transform(([x, y, z]): Place => (z > 0 ? [x, y, z] : [x, y]));

/** `place`, where its centre is `height` metres up if it rests on the ground. */
export function centreAt([x, y, z]: Place, height: number): Vector3D<"global"> {
  return Vector3D.cartesian(x, y, z ?? height);
}
