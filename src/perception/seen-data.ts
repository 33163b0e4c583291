import type { Vector3D } from "../geometry/vector.js";
import type { FixedObject } from "../soccer/field.js";
import type { VisiblePart } from "../soccer/robot.js";
import type { ParsedLineWithFlags } from "./parsed-line.js";

/**
 * A robot in view. The agent's own arms and feet appear as one too, with its own team and number.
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
 * The content of one `See`. Positions are in metres in the camera frame, which pitches and rolls with the head.
 *
 * @category Perception
 */
export class SeenPerceptorData {
  /** The ball's centre, if it is in view. */
  ball: Vector3D<"camera"> | undefined = undefined;
  /** The corner flags and goal post tops in view. */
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
