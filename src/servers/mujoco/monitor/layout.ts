import { BOOSTER_MODELS } from "../robots.js";
import { Pose } from "../../../core/geometry/pose.js";
import { IDENTITY } from "../../../core/geometry/quaternion.js";
import type { BodyPartName, RobotLink, RobotModel } from "../../../core/soccer/robot.js";
import type { NodeMatrix, SceneGraphPart } from "../../../monitor/parsing/scene-graph-part-parser.js";
import { poseOfNode } from "../../../monitor/state/node-pose.js";
import {
  childrenOf,
  endOf,
  findMesh,
  type PartLayout,
  type RobotLayout,
  type SceneLayout,
  shirtOf,
} from "../../../monitor/state/scene-layout.js";

const ROBOT_MESH = /^models\/([^/]+)\//;
/** Metres. A diff leaves out changes of 5 mm per axis. */
const HINGE_TOLERANCE = 0.01;

/** Finds the ball and the robots by their labels. Each label wraps the transform of the ball or the torso. */
export function layoutOf(graph: SceneGraphPart): SceneLayout {
  const robots: RobotLayout[] = [];
  let ballNode: number | undefined;
  for (const [node, [kind, teamName, number]] of graph.labels) {
    if (graph.parents[node + 1] !== node) continue;
    if (kind === "ball") ballNode ??= node + 1;
    else robots.push(robotAt(graph, node, teamName, Number(number)));
  }
  return { ballNode, robots };
}

function robotAt(graph: SceneGraphPart, root: number, teamName: string | undefined, unum: number): RobotLayout {
  const torso = findMesh(graph, root, ROBOT_MESH)?.mesh;
  const typeName = torso && ROBOT_MESH.exec(torso.name)![1];
  const model = Object.values(BOOSTER_MODELS).find(({ type }) => type === typeName);
  const shirt = torso && shirtOf(torso);
  const trunk: [BodyPartName, PartLayout] = ["torso", { node: root + 1, localPose: poseOfNode }];
  return {
    shirt,
    side: shirt,
    teamName,
    unum: Number.isInteger(unum) ? unum : undefined,
    robotType: model?.type,
    hasBlankShirt: false,
    root,
    end: endOf(graph, root),
    parts: new Map([trunk, ...((model && partsBelow(graph, model, "torso", root + 1)) ?? [])]),
  };
}

/** A body's node lists its shapes and then its child bodies, in the model's order. `undefined` if some are missing. */
function partsBelow(
  graph: SceneGraphPart,
  model: RobotModel,
  parent: BodyPartName,
  parentNode: number,
): [BodyPartName, PartLayout][] | undefined {
  const links = model.links.filter((link) => link.parent === parent);
  const children = childrenOf(graph, parentNode);
  const parts: [BodyPartName, PartLayout][] = [];
  for (const [k, link] of links.entries()) {
    const node = children[children.length - links.length + k];
    const below = node === undefined ? undefined : partsBelow(graph, model, link.part, node);
    if (node === undefined || !below) return undefined;
    parts.push([link.part, { node, parent, localPose: (matrix) => poseOfLink(link, matrix) }], ...below);
  }
  return parts;
}

/** A body's matrix places its hinge. The part's centre is elsewhere only for the head, where it is the marker. */
function poseOfLink({ translation, anchor }: RobotLink, matrix: NodeMatrix): Pose {
  const hinge = poseOfNode(matrix);
  // In the frame of a teleport only the torso has moved, and its children's matrices point back to the old place.
  // The teleport has set their joints to 0.
  if (hinge.position.distanceTo(translation.plus(anchor)) > HINGE_TOLERANCE) return new Pose(translation, IDENTITY);
  return new Pose(hinge.toParent(anchor.times(-1)), hinge.orientation);
}
