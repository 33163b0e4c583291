import { type Shape, toByte } from "../debug/drawing-set.js";
import { Vector3D } from "../../core/geometry/vector.js";
import { type Side, toGlobalFrame } from "../../core/soccer/side.js";
import { encodeNumbers, encodeText, MAX_DATAGRAM_BYTES, NUMBER_BYTES, OPCODE } from "./commands.js";

const POLYGON_HEADER_BYTES = 7;
const TEXT_HEADER_BYTES = 23;

/** The RoboViz commands for a shape of the team on `side`, in the set whose name is `set` on the wire. */
export function encodeShape(shape: Shape, side: Side, set: Buffer): Buffer[] {
  const { kind, color, radius = 0, thickness = 0, opacity = 0, text = "" } = shape;
  const points = shape.points.map((point) => toGlobalFrame(Vector3D.from<"team">(point), side).toArray());
  const command = (head: readonly number[], numbers: readonly number[], tail: readonly number[]): Buffer =>
    Buffer.concat([Buffer.of(...OPCODE[kind], ...head), encodeNumbers(numbers), Buffer.from(tail), set]);
  switch (kind) {
    case "circle":
      return [command([], [...points[0]!.slice(0, 2), radius, thickness], color)];
    case "line":
    case "point":
      return [command([], [...points.flat(), thickness], color)];
    case "sphere":
      return [command([], [...points.flat(), radius], color)];
    case "text":
      return [
        command([], points.flat(), [
          ...color,
          ...encodeText(text, MAX_DATAGRAM_BYTES - TEXT_HEADER_BYTES - set.length),
        ]),
      ];
    case "polygon": {
      // One too large for a datagram goes as slices that tile it.
      const most = Math.floor((MAX_DATAGRAM_BYTES - POLYGON_HEADER_BYTES - set.length) / (3 * NUMBER_BYTES));
      const slices: Buffer[] = [];
      for (let start = 1; start < points.length - 1; start += most - 2) {
        const slice = [points[0]!, ...points.slice(start, start + most - 1)];
        slices.push(command([slice.length, ...color, toByte(255 * opacity)], slice.flat(), []));
      }
      return slices;
    }
  }
}
