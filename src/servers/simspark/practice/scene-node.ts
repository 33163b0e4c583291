// The monitor port's scene graph: each node writes itself into a full frame or a diff.
import type { Pose } from "../../../core/geometry/pose.js";
import { rotate } from "../../../core/geometry/quaternion.js";
import { type Triple, Vector3D } from "../../../core/geometry/vector.js";

/** One node of a monitor's scene graph, with its children. */
export interface SceneNode {
  full(): string;
  diff(): string;
}

/** A column-major 4 x 4 matrix. */
export type Matrix = readonly number[];

/** A diff repeats a matrix only when an element has moved this far since it was last sent. */
const RESEND_THRESHOLD = 0.005;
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

/** A transform, fixed or moving. It remembers what it last sent, so it serves one monitor. */
export function transform(matrix: Matrix | (() => Matrix), ...children: SceneNode[]): SceneNode {
  const current = typeof matrix === "function" ? matrix : () => matrix;
  let sent: Matrix = [];
  const send = (next: Matrix): string => `(SLT ${(sent = next).map(sixDigits).join(" ")})`;
  return {
    full: () => `(nd TRF ${send(current())}${children.map((child) => child.full()).join("")})`,
    diff() {
      const next = current();
      const hasMoved = next.some((element, k) => Math.abs(element - sent[k]!) > RESEND_THRESHOLD);
      return `(nd${hasMoved ? ` ${send(next)}` : ""}${children.map((child) => child.diff()).join("")})`;
    },
  };
}

/** A node that a diff only names. */
export function leaf(full: string, kind = ""): SceneNode {
  return { full: () => full, diff: () => `(nd${kind && ` ${kind}`})` };
}

/** A mesh of the server's `models` folder. */
export function mesh(file: string, scale: Triple, materials: string): SceneNode {
  const look = `(load models/${file}.obj) (sSc ${scale.map(sixDigits).join(" ")})(resetMaterials ${materials})`;
  return leaf(`(nd StaticMesh (setVisible 1) ${look})`, "StaticMesh");
}
