import { Pose } from "../../../core/geometry/pose.js";
import { fromAxes } from "../../../core/geometry/quaternion.js";
import { naoModel } from "../nao.js";
import type { BodyPartName } from "../../../core/soccer/robot.js";
import type { NodeMatrix, SceneGraphPart } from "../../../monitor/parsing/scene-graph-part-parser.js";
import { positionOf } from "../../../monitor/state/node-pose.js";
import {
  childrenOf,
  endOf,
  findMesh,
  type RobotLayout,
  type SceneLayout,
  shirtOf,
} from "../../../monitor/state/scene-layout.js";

const TORSO_MESH = /(?:^|\/)naobody(\d*)\.obj$/;
const HEAD_MESH = /(?:^|\/)naohead\.obj$/;
const BALL_MESH = /(?:^|\/)soccerball\.obj$/;
const SPHERE = /^StdUnitSphere$/;
const OTHER_THAN_SPHERE = /^(?!StdUnitSphere$)/;
const NAO_TYPES = [0, 1, 2, 3, 4] as const;

/** The names of a Nao's parts in scene-graph order, without and with toes. */
const PART_ORDERS = ([0, 4] as const).map((type): BodyPartName[] => [
  "torso",
  ...naoModel(type).links.map(({ part }) => part),
]);

/** Finds the ball and identifies every robot, by their meshes and materials. */
export function layoutOf(graph: SceneGraphPart): SceneLayout {
  const objects = childrenOf(graph, -1);
  return { ballNode: ballAmong(graph, objects), robots: objects.flatMap((root) => robotAt(graph, root) ?? []) };
}

/** The object with the ball's mesh, or else the only one that is a plain sphere. */
function ballAmong(graph: SceneGraphPart, objects: readonly number[]): number | undefined {
  const spheres = objects.filter((root) => findMesh(graph, root, SPHERE) && !findMesh(graph, root, OTHER_THAN_SPHERE));
  return objects.find((root) => findMesh(graph, root, BALL_MESH)) ?? (spheres.length === 1 ? spheres[0] : undefined);
}

function robotAt(graph: SceneGraphPart, root: number): RobotLayout | undefined {
  const torso = findMesh(graph, root, TORSO_MESH);
  if (!torso) return undefined;
  const { name, materials } = torso.mesh;
  const number = materials.find((material) => /^matNum\d+$/.test(material));
  const shirt = shirtOf(torso.mesh);
  const nodes = partNodesOf(graph, root, torso.node);
  return {
    shirt,
    side: shirt,
    teamName: undefined,
    unum: number === undefined ? undefined : Number(number.slice("matNum".length)),
    // Servers from before there were types have one mesh, without a digit.
    robotType: NAO_TYPES[Number(TORSO_MESH.exec(name)![1])],
    hasBlankShirt: materials.includes("matTeam"),
    root,
    end: endOf(graph, root),
    parts: new Map(nodes.map(([part, node]) => [part, { node, localPose: poseOfPart }])),
  };
}

function partNodesOf(graph: SceneGraphPart, root: number, torsoMesh: number): [BodyPartName, number][] {
  const children = childrenOf(graph, root);
  const order = PART_ORDERS.find(({ length }) => length === children.length);
  if (order) return order.map((part, k) => [part, children[k]!]);

  // Of another build only torso and head can be told. Their meshes are turned, so the pose is the part's above them.
  const partAbove = (mesh: number): number => children.findLast((child) => child <= mesh)!;
  const torso: [BodyPartName, number] = ["torso", partAbove(torsoMesh)];
  const head = findMesh(graph, root, HEAD_MESH);
  return head ? [torso, ["head", partAbove(head.node)]] : [torso];
}

/** A body part's pose in the SDK's axes: forward is the Nao's y, and left its -x. */
function poseOfPart(m: NodeMatrix): Pose {
  return new Pose(positionOf(m), fromAxes([m[4]!, m[5]!, m[6]!], [-m[0]!, -m[1]!, -m[2]!], [m[8]!, m[9]!, m[10]!]));
}
