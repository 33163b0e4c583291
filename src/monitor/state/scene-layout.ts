import { naoModel } from "../../soccer/nao.js";
import { type BodyPartName, type RobotType, robotTypeSchema } from "../../soccer/robot.js";
import type { Side } from "../../soccer/side.js";
import type { NodeMesh, SceneGraphPart } from "../parsing/scene-graph-part-parser.js";

/** One robot of a full frame: who it is and which nodes are its. */
export interface RobotLayout {
  readonly side: Side | undefined;
  readonly unum: number | undefined;
  readonly robotType: RobotType | undefined;
  /** Whether it wears the blank shirt that the server replaces when it accepts `init`. */
  readonly hasBlankShirt: boolean;
  /** Its top node. */
  readonly root: number;
  /** The node after its last. */
  readonly end: number;
  readonly partNodes: ReadonlyMap<BodyPartName, number>;
}

/** Where the ball and the robots are among the nodes of a full frame and of the diffs that follow it. */
export interface SceneLayout {
  readonly ballNode: number | undefined;
  readonly robots: readonly RobotLayout[];
}

const TORSO_MESH = /(?:^|\/)naobody(\d*)\.obj$/;
const HEAD_MESH = /(?:^|\/)naohead\.obj$/;
const BALL_MESH = /(?:^|\/)soccerball\.obj$/;

/** The names of a Nao's parts in scene-graph order, without and with toes. */
const PART_ORDERS = ([0, 4] as const).map((type): BodyPartName[] => [
  "torso",
  ...naoModel(type).links.map(({ part }) => part),
]);

/** Finds the ball and identifies every robot, by their meshes and materials. */
export function layoutOf(graph: SceneGraphPart): SceneLayout {
  const { parents } = graph;
  const robots: RobotLayout[] = [];
  let ballNode: number | undefined;
  for (let root = 0, end; root < parents.length; root = end) {
    for (end = root + 1; end < parents.length && parents[end] !== -1;) end++;
    const robot = robotAt(graph, root, end);
    if (robot) robots.push(robot);
    else if (findMesh(graph, root, end, BALL_MESH)) ballNode ??= root;
  }
  return { ballNode, robots };
}

function robotAt(graph: SceneGraphPart, root: number, end: number): RobotLayout | undefined {
  const torso = findMesh(graph, root + 1, end, TORSO_MESH);
  if (!torso) return undefined;
  const { name, materials } = torso.mesh;
  const number = materials.find((material) => /^matNum\d+$/.test(material));
  return {
    side: materials.includes("matLeft") ? "left" : materials.includes("matRight") ? "right" : undefined,
    unum: number === undefined ? undefined : Number(number.slice("matNum".length)),
    // Servers from before there were types have one mesh, without a digit.
    robotType: robotTypeSchema.safeParse(Number(TORSO_MESH.exec(name)![1])).data,
    hasBlankShirt: materials.includes("matTeam"),
    root,
    end,
    partNodes: partNodesOf(graph, root, end, torso.node),
  };
}

function partNodesOf(graph: SceneGraphPart, root: number, end: number, torsoMesh: number): Map<BodyPartName, number> {
  const { parents } = graph;
  const children: number[] = [];
  for (let node = root + 1; node < end; node++) if (parents[node] === root) children.push(node);
  const order = PART_ORDERS.find(({ length }) => length === children.length);
  if (order) return new Map(order.map((part, k) => [part, children[k]!]));

  // Of another build only torso and head can be told. Their meshes are turned, so the pose is the part's above them.
  const partAbove = (node: number): number => (parents[node] === root ? node : partAbove(parents[node]!));
  const parts = new Map<BodyPartName, number>([["torso", partAbove(torsoMesh)]]);
  const head = findMesh(graph, root + 1, end, HEAD_MESH);
  return head ? parts.set("head", partAbove(head.node)) : parts;
}

function findMesh(
  { meshes }: SceneGraphPart,
  start: number,
  end: number,
  name: RegExp,
): { node: number; mesh: NodeMesh } | undefined {
  for (let node = start; node < end; node++) {
    const mesh = meshes.get(node);
    if (mesh && name.test(mesh.name)) return { node, mesh };
  }
  return undefined;
}
