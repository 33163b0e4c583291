import { clamp, RADIANS_PER_DEGREE } from "../../core/geometry/angles.js";
import type { Pair } from "./physique.js";
import type { Footprint, Stepper } from "./stepper.js";

/**
 * The planned feet as a torso sees them that turns its leading hip forward, which lengthens the step. The feet are
 * splayed by as much as it turns, because a Nao cannot turn its toes inward. The slanted joint that does this also
 * swings the thigh, and so adds its speed to the hip's. `twist` is that of `GaitParameters`.
 */
export function twistedFeet(stepper: Stepper, twist: number): Pair<Footprint> {
  const { feet, speed } = stepper;
  const perMetre = twist * Math.abs(speed) * RADIANS_PER_DEGREE;
  const splay = splayOf(stepper, twist);
  const turn = clamp(perMetre * (feet[0].x - feet[1].x), -Math.abs(splay), Math.abs(splay));
  const cos = Math.cos(turn);
  const sin = Math.sin(turn);
  const twisted = ({ x, y, yaw, lift }: Footprint, side: number): Footprint => ({
    x: cos * x - sin * y,
    y: cos * y + sin * x,
    yaw: yaw + turn + side * splay,
    lift,
  });
  return [twisted(feet[0], 1), twisted(feet[1], -1)];
}

/** How far each foot points outward, in radians. */
export function splayOf({ speed, stepTime }: Stepper, twist: number): number {
  return twist * speed ** 2 * stepTime * RADIANS_PER_DEGREE;
}
