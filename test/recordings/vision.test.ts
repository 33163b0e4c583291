import { join } from "node:path";
import { test } from "vitest";
import { RECORDINGS } from "../support/files.js";
import { expectConformance, measureVision, perceptsIn } from "../testing/conformance.js";

test("the simulated camera agrees with the real one over a match and a drill", () => {
  const figures = measureVision(perceptsIn(join(RECORDINGS, "match")), perceptsIn(join(RECORDINGS, "drill")));
  console.table(figures);
  expectConformance(figures);
});
