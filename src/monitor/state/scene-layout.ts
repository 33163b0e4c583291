import type { Pose } from "../../core/geometry/pose.js";
import type { BodyPartName, RobotType } from "../../core/soccer/robot.js";
import type { Side } from "../../core/soccer/side.js";
import type { NodeMatrix, NodeMesh, SceneGraphPart } from "../parsing/scene-graph-part-parser.js";

/** Where one body part is among the nodes. */
export interface PartLayout {
  readonly node: number;
  /** The part that its matrix is relative to. Without one, that is the robot's top node. */
  readonly parent?: BodyPartName;
  /** Its pose relative to that, with axes x forward, y left, z up. */
  readonly localPose: (matrix: NodeMatrix) => Pose;
}

/** One robot of a full frame: who it is and which nodes are its. */
export interface RobotLayout {
  /** The side whose colours it wears. They stay when the teams swap sides. */
  readonly shirt: Side | undefined;
  /** The side that it plays on. */
  readonly side: Side | undefined;
  readonly teamName: string | undefined;
  readonly unum: number | undefined;
  readonly robotType: RobotType | undefined;
  /** Whether it wears the blank shirt that the server replaces when it accepts `init`. */
  readonly hasBlankShirt: boolean;
  /** Its top node. */
  readonly root: number;
  /** The node after its last. */
  readonly end: number;
  readonly parts: ReadonlyMap<BodyPartName, PartLayout>;
}

/** Where the ball and the robots are among the nodes of a full frame and of the diffs that follow it. */
export interface SceneLayout {
  readonly ballNode: number | undefined;
  readonly robots: readonly RobotLayout[];
}

/** The node after the last descendant of `root`. */
export function endOf({ parents }: SceneGraphPart, root: number): number {
  let end = root + 1;
  while (end < parents.length && parents[end]! >= root) end++;
  return end;
}

/** The children of a node, or with -1 the top nodes. */
export function childrenOf(graph: SceneGraphPart, parent: number): number[] {
  const children: number[] = [];
  for (let node = parent + 1; graph.parents[node] === parent; node = endOf(graph, node)) children.push(node);
  return children;
}

/** The first mesh under `root` whose name matches. */
export function findMesh(
  graph: SceneGraphPart,
  root: number,
  name: RegExp,
): { node: number; mesh: NodeMesh } | undefined {
  for (let node = root + 1, end = endOf(graph, root); node < end; node++) {
    const mesh = graph.meshes.get(node);
    if (mesh && name.test(mesh.name)) return { node, mesh };
  }
  return undefined;
}

/** The side whose colour is among a torso's materials. */
export function shirtOf({ materials }: NodeMesh): Side | undefined {
  return materials.includes("matLeft") ? "left" : materials.includes("matRight") ? "right" : undefined;
}
