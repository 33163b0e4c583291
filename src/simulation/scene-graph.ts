// What both servers' monitor frames have in common.

/** Writes a node of the scene graph and all below it, for a full frame or a diff. */
export type GraphNode = (isFull: boolean) => string;

/** A column-major 4 x 4 matrix. */
export type Matrix = readonly number[];

/** A diff repeats a matrix only when an element has moved this far since it was last sent. */
const RESEND_THRESHOLD = 0.005;

/** A transform whose matrix `write` spells. It remembers what it last sent, so it serves one monitor. */
export function transformNode(
  current: () => Matrix,
  write: (matrix: Matrix, isFull: boolean) => string,
  children: readonly GraphNode[],
): GraphNode {
  let sent: Matrix = [];
  return (isFull) => {
    const matrix = current();
    const isDue = isFull || matrix.some((element, k) => Math.abs(element - sent[k]!) > RESEND_THRESHOLD);
    let text = isDue ? `(nd ${write((sent = matrix), isFull)}` : "(nd";
    for (const child of children) text += child(isFull);
    return `${text})`;
  };
}

/** `(name value)` for each property. */
export const items = (values: object): string =>
  Object.entries(values).reduce((text, [name, value]) => `${text}(${name} ${String(value)})`, "");
