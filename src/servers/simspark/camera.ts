import { VIEW_HALF_ANGLE } from "../../core/soccer/camera.js";

/** The Nao's camera, at the centre of the head. */
export const CAMERA = {
  /** A point is seen while both of its angles are within this many degrees. */
  halfAngle: VIEW_HALF_ANGLE,
  /** Metres to the nearest visible point, and to the plane that lines are cut on. */
  nearDistance: 0.1,
  /** Standard deviation of a distance, as a share of it. */
  distanceSigma: 0.000965,
  /** Standard deviation of the horizontal angle, in degrees. */
  phiSigma: 0.148,
  /** Standard deviation of the elevation, in degrees. */
  thetaSigma: 0.1225,
  /** Each robot sees all points moved by one fixed offset, uniform within this many metres on each camera axis. */
  calibrationError: 0.005,
  /** Distances (metres) and angles (degrees) are rounded to this step. */
  resolution: 0.01,
} as const;
