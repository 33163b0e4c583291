import type { Vector3D } from "../core/geometry/vector.js";
import type { Side } from "../core/soccer/side.js";
import type { CameraModel } from "./sighting.js";

/** What one kind of vision gets wrong, as far as the trackers must allow for it. */
export interface VisionModel {
  readonly camera: CameraModel;
  /** How much older the image is than the rest of its percept. */
  readonly cyclesLate: number;
  /** So many views in a row must lack an object before it is gone: 1 for a camera that overlooks nothing. */
  readonly missesToLose: number;
  /**
   * For vision that reports false balls: the points that it mistakes for one most often. They lie the same in the team
   * frame of either side.
   */
  readonly decoys?: readonly Vector3D[];
  /** What it calls each side's team, if not by its name. */
  readonly teamLabels?: Readonly<Record<Side, string>>;
}
