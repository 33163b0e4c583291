// Writes small ONNX files. Field numbers are those of the format's onnx.proto.

const varint = (value) => (value < 128 ? [value] : [(value & 127) | 128, ...varint(value >>> 7)]);
const integer = (field, value) => [...varint(field << 3), ...varint(value)];
const bytes = (field, ...parts) => {
  const content = parts.flatMap((part) => [...(typeof part === "string" ? Buffer.from(part) : part)]);
  return [...varint((field << 3) | 2), ...varint(content.length), ...content];
};

const FLOAT = 1;
export const DOUBLE = 11;
export const floats = (values) => new Uint8Array(new Float32Array(values).buffer);

function valueInfo(field, [name, shape], type) {
  const dims = shape.map((size) => bytes(1, typeof size === "string" ? bytes(2, size) : integer(1, size)));
  return bytes(field, bytes(1, name), bytes(2, bytes(1, integer(1, type), bytes(2, ...dims))));
}

/** Its values are in the file, or in the one named `location`. */
function weight([name, { shape, values, location }]) {
  const data = location
    ? [bytes(13, bytes(1, "location"), bytes(2, location)), integer(14, 1)]
    : [bytes(9, floats(values))];
  return bytes(5, ...shape.map((size) => integer(1, size)), integer(2, FLOAT), bytes(8, name), ...data);
}

/** `inputs` and `outputs` are shapes by name. A node is `[output, operator, ...inputs]`. */
export function onnx({ inputs, outputs, nodes, weights = {}, type = FLOAT }) {
  const graph = [
    ...nodes.map(([output, operator, ...from]) =>
      bytes(1, ...from.map((name) => bytes(1, name)), bytes(2, output), bytes(4, operator)),
    ),
    bytes(2, "test"),
    ...Object.entries(weights).map(weight),
    ...Object.entries(inputs).map((input) => valueInfo(11, input, type)),
    ...Object.entries(outputs).map((output) => valueInfo(12, output, type)),
  ];
  return Uint8Array.from([...integer(1, 8), ...bytes(7, ...graph), ...bytes(8, integer(2, 17))]);
}

/** A network whose action is its observation. */
export const echo = (size) =>
  onnx({ inputs: { x: [1, size] }, outputs: { y: [1, size] }, nodes: [["y", "Identity", "x"]] });
