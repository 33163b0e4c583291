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
  return interpolate(strike?.distances ?? STANDING[robot.motor.kind], "metres", metres, "strength");
}

/** The strike with its `weak` terms added for that strength. */
export function atStrength(strike: StrikeParameters, strength: number): StrikeParameters {
  return plus(strike, 1 - strength, strike.weak);
}

function plus<Values extends object>(values: Values, share: number, terms: object = {}): Values {
  const sums = Object.entries(terms).map(([key, term]: [string, number | object]): [string, unknown] => {
    const value: unknown = values[key as keyof Values];
    return [key, typeof term === "number" ? Number(value) + share * term : plus(value as object, share, term)];
  });
  return { ...values, ...Object.fromEntries(sums) };
}

/** Degrees by which the ball leaves to the left of the swing. */
export function correctionOf(strike: StrikeParameters, { ahead, aside, degrees, strength }: Placing): number {
  const { drift } = strike;
  const byPlacing = drift.ahead * ahead + drift.aside * aside + drift.degrees * degrees;
  return drift.always + byPlacing + drift.weak * (1 - strength) + degreesAt(strike, strength);
}

/** What the strike's `distances` add to its drift at that strength. */
export function degreesAt({ distances }: StrikeParameters, strength: number): number {
  return interpolate(distances, "strength", strength, "degrees");
}

/** What is `wanted` where the `known` has that value. Beyond the curve's ends it stays level. */
function interpolate(
  curve: Curve,
  known: "metres" | "strength",
  value: number,
  wanted: "strength" | "degrees",
): number {
  const next = curve.findIndex((point) => point[known] > value);
  if (next <= 0) return curve.at(next)![wanted] ?? 0;
  const [from, to] = [curve[next - 1]!, curve[next]!];
  const share = (value - from[known]) / (to[known] - from[known]);
  return (1 - share) * (from[wanted] ?? 0) + share * (to[wanted] ?? 0);
}
