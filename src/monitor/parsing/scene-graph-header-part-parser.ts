import type { SArray } from "../../core/wire/s-array.js";

/**
 * A frame's second list, `(RSG 0 1)` or `(RDS 0 1)`.
 *
 * @category Monitor parsing
 */
export interface SceneGraphHeaderPart {
  /** Whether the frame holds the whole scene (`RSG`) and not only what has changed (`RDS`). */
  readonly isFull: boolean;
  /** The format's major version. */
  readonly major: number;
  /** The format's minor version. */
  readonly minor: number;
}

/**
 * Tells a full frame from a diff.
 *
 * @category Monitor parsing
 */
export class SceneGraphHeaderPartParser {
  /** `undefined` if the list is not a scene graph's header. */
  parse(list: SArray): SceneGraphHeaderPart | undefined {
    const [tag, major, minor] = [list.tag, list.number(1), list.number(2)];
    if ((tag !== "RSG" && tag !== "RDS") || Number.isNaN(major + minor)) return undefined;
    return { isFull: tag === "RSG", major, minor };
  }
}
