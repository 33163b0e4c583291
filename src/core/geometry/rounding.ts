import type { Pose } from "./pose.js";
import type { Quaternion } from "./quaternion.js";
import type { Triple, Vector3D } from "./vector.js";

/** To six decimals, which keeps lines of JSON short and is far below any error. Never -0. */
export const round = (value: number): number => Math.round(value * 1e6) / 1e6 + 0;

/** 1 or -1, and -1 for -0 too: a number that was cut toward zero keeps its sign. */
export const signOf = (value: number): number => (1 / value < 0 ? -1 : 1);

/** `[x, y, z]`, each by {@link round}. */
export const roundedTriple = ({ x, y, z }: Vector3D): Triple => [round(x), round(y), round(z)];

/** The position and then the orientation, each number by {@link round}. */
export function roundedPose({ position, orientation: [w, x, y, z] }: Pose): readonly [...Triple, ...Quaternion] {
  return [...roundedTriple(position), round(w), round(x), round(y), round(z)];
}
