import { clamp } from "../../core/geometry/angles.js";
import type { RobotModel } from "../../core/soccer/robot.js";
import type { StrikeParameters } from "./parameters.js";

/** How a kick, mirrored if need be, differs from the one that its parameters describe. */
export interface Placing {
  readonly foot: "left" | "right";
  /** Metres by which the ball is farther ahead and to the right. */
  readonly ahead: number;
  readonly aside: number;
  /** Degrees by which the supporting foot is turned more to the left. */
  readonly degrees: number;
  /** From 0 to 1. */
  readonly strength: number;
}

type Curve = StrikeParameters["distances"];

/** Of the built-in kicks from standing, by kind of motor. */
const STANDING: Record<RobotModel["motor"]["kind"], Curve> = {
  speed: [
    { strength: 0.5, metres: 2.6 },
    { strength: 1, metres: 5.2 },
  ],
  servo: [
    { strength: 0.25, metres: 3 },
    { strength: 1, metres: 18 },
  ],
};

/** The least and the most metres of a kick. */
export function reachOf(
  robot: RobotModel,
  strike: StrikeParameters | undefined,
): Record<"shortest" | "longest", number> {
  const curve = strike?.distances ?? STANDING[robot.motor.kind];
  return { shortest: curve[0]!.metres, longest: curve.at(-1)!.metres };
}

/** The strength after which the ball stops at that distance, or as near to it as the kick can. */
export function strengthFor(robot: RobotModel, strike: StrikeParameters | undefined, metres = Infinity): number {
  const curve = strike?.distances ?? STANDING[robot.motor.kind];
  const next = curve.findIndex((point) => point.metres > metres);
  if (next <= 0) return curve.at(next)!.strength;
  const [from, to] = [curve[next - 1]!, curve[next]!];
  return (
    from.strength + (to.strength - from.strength) * clamp((metres - from.metres) / (to.metres - from.metres), 0, 1)
  );
}

/** Degrees by which the ball leaves to the left of the swing. */
export function correctionOf({ drift }: StrikeParameters, { ahead, aside, degrees, strength }: Placing): number {
  return (
    drift.always + drift.ahead * ahead + drift.aside * aside + drift.degrees * degrees + drift.weak * (1 - strength)
  );
}
