// The monitor port's scene graph: each node writes itself into a full frame or a diff.
import type { Pose } from "../../../core/geometry/pose.js";
import { rotate } from "../../../core/geometry/quaternion.js";
import { type Triple, Vector3D } from "../../../core/geometry/vector.js";
import { type GraphNode, type Matrix, transformNode } from "../../../simulation/scene-graph.js";

/** A smaller number is what a rotation has left of 0. */
const ROUNDING_DUST = 1e-12;
/** The Nao's own x, y and z axes in a body frame. */
const NAO_AXES = [Vector3D.cartesian(0, -1, 0), Vector3D.cartesian(1, 0, 0), Vector3D.cartesian(0, 0, 1)];

/** A number as monitors get it: six significant digits. A frame has thousands, so most are printed as integers. */
export function sixDigits(value: number): string {
  const size = Math.abs(value);
  if (size < ROUNDING_DUST) return "0";
  if (size < 1e-4 || size >= 1e5) return String(Number(value.toPrecision(6)));
  let [scale, decimals] = [10, 1];
  for (; size * scale < 1e5; scale *= 10) decimals++;
  let digits = Math.round(size * scale);
  for (; decimals > 0 && digits % 10 === 0; digits /= 10) decimals--;
  const text = String(digits).padStart(decimals + 1, "0");
  return (value < 0 ? "-" : "") + (decimals === 0 ? text : `${text.slice(0, -decimals)}.${text.slice(-decimals)}`);
}

/** A matrix from where it takes the three axes and the origin. */
export function matrixOf(x: Triple, y: Triple, z: Triple, origin: Triple): Matrix {
  return [...x, 0, ...y, 0, ...z, 0, ...origin, 1];
}

/** A matrix that only moves. */
export function translation(origin: Triple): Matrix {
  return matrixOf([1, 0, 0], [0, 1, 0], [0, 0, 1], origin);
}

/** A body part's matrix, which has the Nao's own axes. */
export function partMatrix({ position, orientation }: Pose): Matrix {
  const [x, y, z] = NAO_AXES.map((axis) => rotate(orientation, axis).toArray());
  return matrixOf(x!, y!, z!, position.toArray());
}

const writeMatrix = (matrix: Matrix, isFull: boolean): string =>
  `${isFull ? "TRF " : ""}(SLT ${matrix.map(sixDigits).join(" ")})`;

/** A transform, fixed or moving. */
export function transform(matrix: Matrix | (() => Matrix), ...children: GraphNode[]): GraphNode {
  return transformNode(typeof matrix === "function" ? matrix : () => matrix, writeMatrix, children);
}

/** A node that a diff only names. */
export function leaf(full: string, kind = ""): GraphNode {
  return (isFull) => (isFull ? full : `(nd${kind && ` ${kind}`})`);
}

/** A mesh of the server's `models` folder. */
export function mesh(file: string, scale: Triple, materials: string): GraphNode {
  const look = `(load models/${file}.obj) (sSc ${scale.map(sixDigits).join(" ")})(resetMaterials ${materials})`;
  return leaf(`(nd StaticMesh (setVisible 1) ${look})`, "StaticMesh");
}
