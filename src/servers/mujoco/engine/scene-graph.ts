import { type GraphNode, type Matrix, transformNode } from "../../../simulation/scene-graph.js";
import { MUJOCO_BALL } from "../physics.js";
import { fromAxisAngle, IDENTITY, multiply } from "../../../core/geometry/quaternion.js";
import type { BodyPartName } from "../../../core/soccer/robot.js";
import type { Pitch } from "./areas.js";
import { goalShapes } from "./model.js";
import { FIRST_ANGLE, T1 } from "./t1.js";
import { type Shape, TILTS } from "./t1-figures.js";
import type { Robot, World } from "./world.js";

const ORIGIN = [0, 0, 0, ...IDENTITY];

/** The files that viewers have for a T1's parts. A limb's are named for the left side, and mirrored for the right. */
const MESHES: Readonly<Record<string, string>> = {
  torso: "Trunk",
  neck: "H1",
  head: "H2",
  waist: "Waist",
  shoulder: "AL1",
  upperarm: "AL2",
  elbow: "AL3",
  lowerarm: "left_hand_link",
  hip1: "Hip_Pitch_Left",
  hip2: "Hip_Roll",
  thigh: "Hip_Yaw",
  shank: "Shank_Left",
  ankle: "Ankle_Cross_Left",
  foot: "foot_link",
};

/** Column by column, from a position and a quaternion. */
function matrixOf(pose: ArrayLike<number>): number[] {
  const [w, x, y, z] = [pose[3]!, pose[4]!, pose[5]!, pose[6]!];
  // prettier-ignore
  return [
    1 - 2 * (y * y + z * z), 2 * (x * y + w * z), 2 * (x * z - w * y), 0,
    2 * (x * y - w * z), 1 - 2 * (x * x + z * z), 2 * (y * z + w * x), 0,
    2 * (x * z + w * y), 2 * (y * z - w * x), 1 - 2 * (x * x + y * y), 0,
    pose[0]!, pose[1]!, pose[2]!, 1,
  ];
}

const writeMatrix = (matrix: Matrix): string =>
  `TRF(SLT ${matrix.map((entry) => Math.round(entry * 1e4) / 1e4).join(" ")})`;

function transform(pose: () => ArrayLike<number>, ...children: GraphNode[]): GraphNode {
  return transformNode(() => matrixOf(pose()), writeMatrix, children);
}

const labelled =
  (label: string, child: GraphNode): GraphNode =>
  (isFull) =>
    `(nd${isFull ? ` DSC(${label})` : ""}${child(isFull)})`;

const mesh =
  (file: string, look: string, scale: readonly number[]): GraphNode =>
  (isFull) =>
    isFull ? `(nd SMN (setVisible 1)(load ${file})(${look})(sSc ${scale.join(" ")}))` : "(nd)";

function goalPart({ type, size, pos, quat = IDENTITY }: Shape): GraphNode {
  const sides = size.map((half) => 2 * half);
  const shape =
    type === "box"
      ? mesh("StdUnitBox", "rgba 1 1 1 0.2", sides)
      : mesh("StdUnitCylinder", "rgba 0.8 0.8 0.8 1", [size[0]!, size[0]!, sides[1]!]);
  return transform(() => [...pos, ...quat], shape);
}

/** A part's shape, and then the parts that hang on it. */
function contentsOf(robot: Robot, part: BodyPartName): GraphNode[] {
  const file = MESHES[part] ?? MESHES[part.slice(1)]!;
  const isMirrored = part.startsWith("r") && /^AL|left/i.test(file);
  const material = part !== "torso" ? "gray" : robot.identity.side === "left" ? "matLeft" : "matRight";
  const children = T1.links.flatMap(({ parent, part: child, translation, anchor, axis }, k) => {
    if (parent !== part) return [];
    const [offset, tilt] = [translation.plus(anchor).toArray(), TILTS[child] ?? IDENTITY];
    const pose = (): number[] => [
      ...offset,
      ...multiply(tilt, fromAxisAngle(axis, robot.sensed.qpos[FIRST_ANGLE + k]!)),
    ];
    return transform(pose, ...contentsOf(robot, child));
  });
  return [mesh(`models/T1/${file}.STL`, `sMat ${material}`, [1, isMirrored ? -1 : 1, 1]), ...children];
}

/** The graph of the bodies that are in the world now. It follows their motion. */
export function sceneGraphOf({ ball, robots }: World, pitch: Pitch): GraphNode {
  const { radius } = MUJOCO_BALL;
  return transform(
    () => ORIGIN,
    labelled(
      "ball",
      transform(() => ball.root, mesh("StdUnitSphere", "sMat ball", [radius, radius, radius])),
    ),
    ...[-1, 1].flatMap((end) => goalShapes(pitch, end).map(goalPart)),
    ...robots.map((robot) => {
      const { team, unum } = robot.identity;
      return labelled(
        `agent ${team} ${unum}`,
        transform(() => robot.root, ...contentsOf(robot, "torso")),
      );
    }),
  );
}
