import type { Vector3D } from "../core/geometry/vector.js";
import type { FixedObject } from "../servers/field.js";
import type { LandmarkKind } from "../core/soccer/field-layout.js";
import type { VisiblePart } from "../core/soccer/robot.js";
import type { ParsedLineWithFlags } from "./parsed-line.js";

/**
 * A robot in view. On SimSpark the agent's own arms and feet appear as one too, with its own team and number.
 *
 * @category Perception
 */
export interface PlayerData {
  /** The team's name. Opponents choose theirs, so treat it as untrusted text. */
  readonly team: string;
  /** The shirt number. */
  readonly unum: number;
  /** The centre of each part that is in view, in metres in the camera frame. */
  readonly bodyParts: Partial<Record<VisiblePart, Vector3D<"camera">>>;
  /** The robot as one point, in metres in the camera frame. Only old servers send it, in place of body parts. */
  readonly position?: Vector3D<"camera">;
}

/**
 * A landmark that was seen without its name, as the MuJoCo server's noisy vision reports them all.
 *
 * @category Perception
 */
export interface AnonymousLandmark {
  /** What it looked like, which can be wrong. */
  readonly kind: LandmarkKind;
  /** In metres in the camera frame. */
  readonly position: Vector3D<"camera">;
}

/** The empty list that every message shares, since most have nothing for the lists that start as it. */
export const NONE: readonly never[] = Object.freeze([]);

/**
 * The content of one `See`. Positions are in metres in the camera frame, which pitches and rolls with the head.
 *
 * @category Perception
 */
export class SeenPerceptorData {
  /** The ball's centre, if it is in view. */
  ball: Vector3D<"camera"> | undefined = undefined;
  /** Every sighting that was called a ball. With noisy vision there can be several, and any of them can be false. */
  ballCandidates: readonly Vector3D<"camera">[] = NONE;
  /** The landmarks in view that came without their name. */
  anonymousLandmarks: readonly AnonymousLandmark[] = NONE;
  /** The landmarks in view, by name. */
  fixedObjects = new Map<FixedObject, Vector3D<"camera">>();
  /** The robots in view, in no useful order. */
  players: PlayerData[] = [];
  /** The field lines in view. They carry no names. */
  lines: ParsedLineWithFlags[] = [];
  /** The camera's true position in the team frame, if the server is set to send `mypos`. */
  myPosition: Vector3D<"team"> | undefined = undefined;
  /** The head's true heading in degrees in the team frame, if the server is set to send `myorien`. */
  myOrientation: number | undefined = undefined;
  /** The ball's true position in the team frame, if the server is set to send `ballpos`. */
  ballPosition: Vector3D<"team"> | undefined = undefined;
}
