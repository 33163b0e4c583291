import type { Vector3D } from "../../core/geometry/vector.js";
import type { ObservationSource } from "../track-history.js";

/**
 * Another robot in one cycle, in the team frame.
 *
 * @category World model
 */
export interface PlayerEstimate {
  /** Whether it has the agent's team name. */
  readonly teammate: boolean;
  /** Its shirt number. */
  readonly unum: number;
  /** Of its head's centre, in metres. */
  readonly position: Vector3D<"team">;
  /** The standard deviation of its place on the ground along the worst axis, in metres. It allows for beams and the referee. */
  readonly positionSigma: number;
  /** Along the ground, in m/s. `undefined` until it has been seen twice. */
  readonly velocity: Vector3D<"team"> | undefined;
  /** Where its body faces, in degrees counter-clockwise from +x. `undefined` unless both arms or feet were seen lately. */
  readonly heading: number | undefined;
  /** The standard deviation of the heading, in degrees. */
  readonly headingSigma: number | undefined;
  /** Whether its head is below knee height. `undefined` while only its feet have been seen. */
  readonly fallen: boolean | undefined;
  /** Seconds since any part of it was seen, or since a newer observation from outside was made. */
  readonly age: number;
  /** Of the newest observation. */
  readonly source: ObservationSource;
  /** Seconds since the agent's own camera saw it. `undefined` if it never has. */
  readonly sightingAge: number | undefined;
}
