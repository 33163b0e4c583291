import { Vector3D } from "pitchsight";
import { expect, it } from "vitest";
import { ballAt, trueBall } from "../../src/simulation/physics/ball.js";
import { Field } from "../../src/servers/field.js";
import { SimSparkBall } from "../../src/servers/simspark/ball-physics.js";
import { fixture, linesOf } from "../support/files.js";
import { expectConformance, measureVision, perceptsIn } from "./conformance.js";

const physics = new SimSparkBall(Field.from());

it("simulates what real cameras saw", () => {
  const figures = measureVision(perceptsIn(fixture("conformance")));
  expect(figures.frames).toBeGreaterThan(590);
  expectConformance(figures);
});

it("throws, bounces and rolls the ball as the real server did, for 3 s", () => {
  const worstGaps = linesOf(fixture("conformance/ball-paths.jsonl.gz")).map((line) => {
    const path = JSON.parse(line).map((point) => Vector3D.from(point));
    const ball = { ...ballAt(path[1], physics.radius, path[1].minus(path[0]).times(50)), rolling: 0 };
    const gaps = path.slice(2).map((real) => {
      physics.step(ball);
      return trueBall(ball).position.distanceTo(real);
    });
    return Math.max(...gaps);
  });
  expect(worstGaps).toHaveLength(14);
  expect(Math.max(...worstGaps)).toBeLessThan(0.04);
});
