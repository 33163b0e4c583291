import { expect, it } from "vitest";
import { Field } from "../../src/index.js";

it("nothing can change the standard field, which the whole process shares", () => {
  const field = Field.from();
  const changes: [object, object][] = [
    [field, { dimensions: {} }],
    [field.dimensions, { length: 5 }],
    [field.landmarks, { F1L: field.landmarks.F2L }],
    [field.landmarks.F1L, { x: 0 }],
    [field.lines, { length: 0 }],
    [field.lines[0]!.start, { y: 0 }],
  ];
  for (const [target, change] of changes) expect(() => Object.assign(target, change)).toThrow(TypeError);
  expect(Field.from().dimensions.length).toBe(30);
});
