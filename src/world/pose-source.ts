import type { Pose } from "../core/geometry/pose.js";
import type { Quaternion } from "../core/geometry/quaternion.js";
import type { ParsedData } from "../perception/parsed-data.js";
import type { PlayerData } from "../perception/seen-data.js";
import type { Field } from "../servers/field.js";
import type { Side } from "../core/soccer/side.js";
import type { Vector3D } from "../core/geometry/vector.js";
import type { MatchSettings } from "./match-settings.js";
import type { Place } from "./place.js";
import type { BodyEstimate, LostReason, SelfEstimate } from "./self-estimate.js";
import type { VisionModel } from "./vision-model.js";

/** What it takes to place a seen point on the pitch, with its uncertainty. */
export interface CameraEstimate {
  /** The pose from which the camera's readings have no bias. */
  readonly pose: Pose<"team", "camera">;
  /** Of that pose along its worst axis, in m² and rad². */
  readonly positionVariance: number;
  readonly angleVariance: number;
  /** The standard deviation of the camera's noise, as a multiple of the server's default. At least 1. */
  readonly noiseScale: number;
}

/** Where the world model gets the agent's own pose: the pose filter, with the measurements of its server. */
export interface PoseSource {
  /** The pitch: the one that it was given, until the percepts show which other one it is. */
  readonly field: Field;
  /** Whether the server has obeyed a beam into the opponent's half. */
  readonly beamsAnywhere: boolean;
  /** Why there is no pose, if there is none. {@link torso} is `undefined` exactly then, and {@link camera} at least then. */
  readonly lostReason: LostReason | undefined;
  readonly torso: Pose<"team", "torso"> | undefined;
  /** When the newest image was taken, which is `vision.cyclesLate` ago. */
  readonly camera: CameraEstimate | undefined;
  /** Whether the newest percept showed a teleport. `undefined` leaves that to be judged by the jumps of {@link torso}. */
  readonly wasMoved?: boolean;
  /** The kind of vision that the percepts so far have shown. */
  readonly vision: VisionModel;
  /** The torso's turn in the newest cycle, about its own axes. It needs no pose. */
  readonly torsoTurn: Quaternion;
  /** It needs no pose. */
  readonly headOnTorso: Pose<"torso", "camera">;

  /** Takes a percept that comes `cycles` after the one before, with the agent's own limbs if it sees them. */
  update(data: ParsedData, cycles: number, ownLimbs: PlayerData | undefined): void;
  /** Takes a new side, and so a new team frame. The pose is forgotten. */
  setSide(side: Side): void;
  /** The agent answered the latest percept with a beam to this place: metres and degrees in the team frame. */
  expectBeam(x: number, y: number, heading: number, isShootOut: boolean): void;
  /** The referee may have moved the robot in the newest cycle. A robot that feels that needs no telling. */
  expectMove?(): void;
  /** Takes the settings that are given. */
  configure?(settings: MatchSettings): void;
  /** For a pose that may be mirrored: the newest image shows something that is `known` to be there, to `sigma` metres. */
  compareSighting?(seen: Vector3D<"camera">, known: Place, sigma: number): void;
  /** Likewise: a teammate saw the agent itself there, so many cycles ago. */
  compareSelf?(known: Place, sigma: number, cyclesLate: number): void;
  /** Forgets the pose. */
  reset(): void;
  /** Builds this cycle's estimate, if there is a pose. */
  describeSelf(): SelfEstimate | undefined;
  /** Builds this cycle's estimate. */
  describeBody(): BodyEstimate<"torso">;
}
