import type { Vector3D } from "../../core/geometry/vector.js";
import {
  boxesAtGoals,
  dimensionsSchema,
  type FieldDimensions,
  type FieldLayout,
  halfwayAndBorders,
  point,
  ring,
} from "../../core/soccer/field-layout.js";

/**
 * The MuJoCo server's 30 landmarks, in its order. The first letter is the {@link LandmarkKind}. After the underscore
 * come `l`, `r` or `c` for -x, +x or the middle, then `u` or `l` for +y or -y, and then the place: `f` field, `c` circle,
 * `p` post top, `ga` goal area, `pa` penalty area. `pm` is a penalty spot.
 *
 * @category Field and robots
 */
// prettier-ignore
export const MUJOCO_LANDMARKS = [
  "l_luf", "l_llf", "l_ruf", "l_rlf", "t_cuf", "t_clf", "x_cuc", "x_clc", "p_lpm", "p_rpm",
  "g_lup", "g_llp", "g_rup", "g_rlp",
  "l_luga", "l_llga", "l_ruga", "l_rlga", "t_luga", "t_llga", "t_ruga", "t_rlga",
  "l_lupa", "l_llpa", "l_rupa", "l_rlpa", "t_lupa", "t_llpa", "t_rupa", "t_rlpa",
] as const;

type Name = (typeof MUJOCO_LANDMARKS)[number];

/** Enough for the circle to look round. */
const CIRCLE_SIDES = 48;

/** abs(x), abs(y) and z of a landmark. The server puts the areas' markers at their full width, not at half of it. */
function offsetOf(name: Name, size: Required<FieldDimensions>): [x: number, y: number, z: number] {
  const x = size.length / 2;
  const intoPitch = (length: number): number => (name.startsWith("l") ? x - length : x);
  if (name.endsWith("pm")) return [x - size.penaltySpotDistance, 0, 0];
  if (name.endsWith("ga")) return [intoPitch(size.goalAreaLength), size.goalAreaWidth, 0];
  if (name.endsWith("pa")) return [intoPitch(size.penaltyAreaLength), size.penaltyAreaWidth, 0];
  if (name.startsWith("g")) return [x, size.goalWidth / 2, size.goalHeight];
  return [x, name.startsWith("x") ? size.ringRadius : size.width / 2, 0];
}

/** The inverse of {@link offsetOf}: the sizes that a landmark's place shows, on a pitch of this length. */
export function sizesShownBy(
  name: string,
  at: { x: number; y: number; z: number },
  length: number,
): Partial<FieldDimensions> {
  const [x, y] = [Math.abs(at.x), Math.abs(at.y)];
  const [onGoalLine, intoPitch] = [{ length: 2 * x }, length / 2 - x];
  const isFront = name.startsWith("l");
  if (name.endsWith("pm")) return { penaltySpotDistance: intoPitch };
  if (name.endsWith("ga")) return { ...(isFront ? { goalAreaLength: intoPitch } : onGoalLine), goalAreaWidth: y };
  if (name.endsWith("pa")) return { ...(isFront ? { penaltyAreaLength: intoPitch } : onGoalLine), penaltyAreaWidth: y };
  if (name.startsWith("g")) return { ...onGoalLine, goalWidth: 2 * y, goalHeight: at.z };
  return name.startsWith("x") ? { ringRadius: y } : { ...(isFront && onGoalLine), width: 2 * y };
}

function landmarkAt(name: Name, size: FieldDimensions): Vector3D<"global"> {
  const [x, y, z] = offsetOf(name, size as Required<FieldDimensions>);
  return point(name[2] === "c" ? 0 : name[2] === "l" ? -x : x, name[3] === "l" ? -y : y, z);
}

/** The server's other pitch, `fifa`. */
export const FIFA_PITCH: Required<FieldDimensions> = {
  length: 105,
  width: 68,
  goalWidth: 7.32,
  goalDepth: 1.6,
  goalHeight: 2.44,
  penaltyAreaLength: 16.5,
  penaltyAreaWidth: 40.32,
  ringRadius: 9.15,
  goalAreaLength: 5.5,
  goalAreaWidth: 18.32,
  penaltySpotDistance: 11,
};

/** The MuJoCo server's pitch. The standard one is its `fifa7vs7`. */
export const MUJOCO_LAYOUT: FieldLayout<Name> = {
  schema: dimensionsSchema({
    length: 55,
    width: 36,
    goalWidth: 3.66,
    goalDepth: 1,
    goalHeight: 1.83,
    penaltyAreaLength: 9,
    penaltyAreaWidth: 16.5,
    ringRadius: 5.5,
    goalAreaLength: 4,
    goalAreaWidth: 7.3,
    penaltySpotDistance: 7.32,
  }),
  landmarkNames: new Set(MUJOCO_LANDMARKS),
  landmarkKinds: new Set(["L", "T", "X", "G", "P"]),
  areLinesSeen: false,
  landmarksOf: (size) =>
    Object.fromEntries(MUJOCO_LANDMARKS.map((name) => [name, landmarkAt(name, size)])) as Record<
      Name,
      Vector3D<"global">
    >,
  markingsOf: (size) => [
    ...halfwayAndBorders(size),
    ...boxesAtGoals(size, size.penaltyAreaLength, size.penaltyAreaWidth),
    ...boxesAtGoals(size, size.goalAreaLength!, size.goalAreaWidth!),
    ...ring(size, CIRCLE_SIDES),
  ],
};
