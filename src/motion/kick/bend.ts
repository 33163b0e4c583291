import { DEGREES_PER_RADIAN } from "../../core/geometry/angles.js";
import { length, type Point } from "../math.js";

/** A way that goes straight and then round a circle, to pass the origin along +x. Metres and degrees. */
export interface Bend {
  readonly straight: number;
  /** Of the arc. */
  readonly degrees: number;
  readonly radius: number;
  /** From the start to the point that lies `lookAhead` along the way. */
  readonly direction: number;
}

/** The {@link Bend} from a point. From inside the circle of that radius it takes a tighter one. */
export function bendFrom({ x, y }: Point, widest: number, lookAhead: number): Bend {
  // All is worked out for the left side, from which the way bends left.
  const [side, aside] = [Math.sign(y) || 1, Math.abs(y)];
  const radius = Math.min(widest, (x ** 2 + y ** 2) / (2 * aside + 1e-9) + 1e-6);
  const toCentre = length(x, radius - aside);
  const straight = Math.sqrt(Math.max(0, toCentre ** 2 - radius ** 2));
  const tangent = Math.atan2(radius - aside, -x) - Math.atan2(radius, straight);
  const arc = tangent > 1e-3 ? 2 * Math.PI - tangent : Math.max(0, -tangent);
  const left = Math.max(0, arc - (lookAhead - straight) / radius);
  const beyond = Math.max(0, lookAhead - straight - arc * radius);
  const toPoint = Math.atan2(radius * (1 - Math.cos(left)) - aside, beyond - radius * Math.sin(left) - x);
  const direction = side * (lookAhead < straight ? tangent : toPoint) * DEGREES_PER_RADIAN;
  return { straight, degrees: arc * DEGREES_PER_RADIAN, radius, direction };
}
