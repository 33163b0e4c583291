import { cosDegrees, DEGREES_PER_RADIAN, RADIANS_PER_DEGREE } from "../geometry/angles.js";

/** On both servers, a camera sees a point while both of its angles are within this many degrees. */
export const VIEW_HALF_ANGLE = 60;

const IMAGE_HALF_SIZE = Math.tan(VIEW_HALF_ANGLE * RADIANS_PER_DEGREE);

/**
 * The elevation of the image's top edge at the horizontal angle `phi`, both in degrees. The bottom edge mirrors it.
 * The server cuts lines on a flat image, so the edge sinks from 60 in the middle to 40.9 at the sides.
 *
 * @category Field and robots
 */
export function imageEdgeElevation(phi: number): number {
  return Math.atan(IMAGE_HALF_SIZE * cosDegrees(phi)) * DEGREES_PER_RADIAN;
}
