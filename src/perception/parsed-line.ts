import type { Vector3D, Vector3DJson } from "../core/geometry/vector.js";
import { imageEdgeElevation } from "../core/soccer/camera.js";

/** An end within this many degrees of straight ahead is clear of the image's sides, noise included. */
export const END_FLAG_PHI = 58;
/** Degrees that a real end keeps from the image's top and bottom edges: over four sigmas of the noise at worst. */
export const IMAGE_EDGE_MARGIN = 1;
/** Below this elevation no flagged end is near an edge, which saves the trigonometry for most ends. */
const ALWAYS_CLEAR_THETA = imageEdgeElevation(END_FLAG_PHI) - IMAGE_EDGE_MARGIN;

/**
 * A {@link ParsedLineWithFlags} as JSON.
 *
 * @category Perception
 */
export interface ParsedLineJson {
  position1: Vector3DJson;
  position2: Vector3DJson;
  endFlag1: boolean;
  endFlag2: boolean;
  isRealEnd1: boolean;
  isRealEnd2: boolean;
}

/**
 * The visible part of a field line. Each end is either where the paint really ends, which helps to find the robot's
 * place, or only where the line leaves the image, which does not. The flags tell the two apart.
 *
 * {@link endFlag1} and {@link endFlag2} look at the image's left and right edges. {@link isRealEnd1} and
 * {@link isRealEnd2} also look at its top and bottom, so use those to find corners.
 *
 * ![The camera's view, with the regions where endFlag and isRealEnd are true](../../docs/images/line-ends.svg)
 *
 * @example
 * ```ts
 * const line = new ParsedLineWithFlags(Vector3D.spherical(3, 20, -10), Vector3D.spherical(4, 60, -8));
 * line.isRealEnd1; // true: a corner or junction is there
 * line.isRealEnd2; // false: the line runs out of view
 * ```
 * @category Perception
 */
export class ParsedLineWithFlags {
  /** One end, in metres in the camera frame. */
  declare readonly position1: Vector3D<"camera">;
  /** The other end, in metres in the camera frame. */
  declare readonly position2: Vector3D<"camera">;
  /**
   * True if the line does not leave the image's left or right edge at {@link position1}, so the paint may end there.
   * False if it is probably cut off, and goes on out of view.
   *
   * It is true when `phi` is within ±58°, both included: the camera sees ±60°, and 2° allow for noise. It misses a cut
   * at the top or bottom, which {@link isRealEnd1} catches. {@link ParsedLineWithFlags | The picture} shows both.
   */
  declare readonly endFlag1: boolean;
  /**
   * True if the line does not leave the image's left or right edge at {@link position2}, so the paint may end there.
   * False if it is probably cut off, and goes on out of view.
   *
   * It is true when `phi` is within ±58°, both included: the camera sees ±60°, and 2° allow for noise. It misses a cut
   * at the top or bottom, which {@link isRealEnd2} catches. {@link ParsedLineWithFlags | The picture} shows both.
   */
  declare readonly endFlag2: boolean;
  /**
   * True if the paint really ends at {@link position1}: {@link endFlag1} is true, and the end is also over 1° from
   * the image's top and bottom edges.
   */
  declare readonly isRealEnd1: boolean;
  /**
   * True if the paint really ends at {@link position2}: {@link endFlag2} is true, and the end is also over 1° from
   * the image's top and bottom edges.
   */
  declare readonly isRealEnd2: boolean;

  /** Sets the flags from the two ends, which are in metres in the camera frame. */
  constructor(position1: Vector3D<"camera">, position2: Vector3D<"camera">) {
    this.position1 = position1;
    this.position2 = position2;
    this.endFlag1 = isClearOfSides(position1);
    this.endFlag2 = isClearOfSides(position2);
    this.isRealEnd1 = this.endFlag1 && isClearOfTopAndBottom(position1);
    this.isRealEnd2 = this.endFlag2 && isClearOfTopAndBottom(position2);
  }

  /** The 3D distance between the two ends, in metres. */
  getDistance(): number {
    return this.position1.distanceTo(this.position2);
  }

  /** Both ends and their flags as plain values. */
  toJSON(): ParsedLineJson {
    const { endFlag1, endFlag2, isRealEnd1, isRealEnd2 } = this;
    return {
      position1: this.position1.toJSON(),
      position2: this.position2.toJSON(),
      endFlag1,
      endFlag2,
      isRealEnd1,
      isRealEnd2,
    };
  }
}

function isClearOfSides(end: Vector3D): boolean {
  return Math.abs(end.phi) <= END_FLAG_PHI;
}

function isClearOfTopAndBottom(end: Vector3D): boolean {
  const elevation = Math.abs(end.theta);
  return elevation < ALWAYS_CLEAR_THETA || elevation < imageEdgeElevation(end.phi) - IMAGE_EDGE_MARGIN;
}
