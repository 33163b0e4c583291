import { keywords } from "../../core/wire/keyword.js";
import { SArray } from "../../core/wire/s-array.js";
import type { TokenIndex } from "../../core/wire/token-index.js";
import { wordsOf } from "./items.js";

/**
 * A node's 4 x 4 transform relative to its parent, column by column as on the wire: the x axis starts at element 0, y at
 * 4, z at 8, and the position in metres at 12. A Nao's body part has its own axes: x right, y forward, z up.
 *
 * @category Monitor parsing
 */
export type NodeMatrix = readonly number[];

/**
 * What a node shows.
 *
 * @category Monitor parsing
 */
export interface NodeMesh {
  /** A file such as `models/soccerball.obj`, or a shape such as `StdUnitBox`. */
  readonly name: string;
  /** Such as `matLeft` and `matNum7`. */
  readonly materials: readonly string[];
}

/**
 * A frame's nodes. They have no names, so each is known by its position in reading order.
 *
 * @category Monitor parsing
 */
export interface SceneGraphPart {
  /** Each node's parent, or -1 at the top. */
  readonly parents: readonly number[];
  /** Each node's matrix: `undefined` if the frame has none for it, and `null` if it holds junk such as `nan`. */
  readonly matrices: readonly (NodeMatrix | null | undefined)[];
  /** By node. Only full frames have them. */
  readonly meshes: ReadonlyMap<number, NodeMesh>;
  /** By node: `["ball"]`, or `"agent"`, team name and number. Only the MuJoCo server's full frames have them. */
  readonly labels: ReadonlyMap<number, readonly string[]>;
}

interface GrowingPart {
  parents: number[];
  matrices: (NodeMatrix | null | undefined)[];
  meshes: Map<number, NodeMesh>;
  labels: Map<number, readonly string[]>;
}

const { nd, SLT, load, resetMaterials, sMat, agent, ball } = keywords(
  "nd",
  "SLT",
  "load",
  "resetMaterials",
  "sMat",
  "agent",
  "ball",
);

/**
 * Reads the nodes of a full frame or a diff.
 *
 * @category Monitor parsing
 */
export class SceneGraphPartParser {
  /** Takes the list that holds the nodes. The result stays valid after later calls. */
  parse(nodes: SArray): SceneGraphPart {
    const { index, token } = nodes;
    const part: GrowingPart = { parents: [], matrices: [], meshes: new Map(), labels: new Map() };
    for (let item = index.later(token, 1), end = index.next(token); item < end; item = index.next(item)) {
      if (index.hasTag(item, nd)) readNode(index, item, -1, part);
    }
    return part;
  }
}

// This runs 1,300 times for each frame of a match, so it works on tokens and makes no views.
function readNode(index: TokenIndex, token: number, parent: number, part: GrowingPart): void {
  const node = part.parents.push(parent) - 1;
  part.matrices.push(undefined);
  for (let item = index.later(token, 1), end = index.next(token); item < end; item = index.next(item)) {
    if (!index.isList(item)) continue;
    if (index.hasTag(item, nd)) readNode(index, item, node, part);
    else if (index.hasTag(item, SLT)) part.matrices[node] = readMatrix(index, item);
    else if (index.hasTag(item, load)) part.meshes.set(node, readMesh(new SArray(index, token)));
    else if (index.hasTag(item, agent) || index.hasTag(item, ball))
      part.labels.set(node, [index.word(item), ...wordsOf(new SArray(index, item))]);
  }
}

function readMatrix(index: TokenIndex, token: number): NodeMatrix | null {
  if (!index.isRecord(token, SLT, 16)) return null;
  // A literal of this size and kind is allocated in one step.
  const matrix = [0.5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0];
  let sum = 0;
  for (let k = 0; k < 16; k++) sum += matrix[k] = index.number(index.later(token, k + 1));
  return Number.isNaN(sum) ? null : matrix;
}

function readMesh(node: SArray): NodeMesh {
  const materials = node.find(resetMaterials) ?? node.find(sMat);
  return { name: node.find(load)!.word(1), materials: materials ? wordsOf(materials) : [] };
}
