import { join } from "node:path";
import { test } from "vitest";
import { RECORDINGS } from "../support/files.js";
import { expectKinematics, measureKinematics, perceptsIn } from "../testing/conformance.js";

test("forward kinematics gives the true head and feet of all five types", () => {
  const figures = measureKinematics(perceptsIn(join(RECORDINGS, "match")), perceptsIn(join(RECORDINGS, "drill")));
  console.table(figures);
  expectKinematics(figures);
});
