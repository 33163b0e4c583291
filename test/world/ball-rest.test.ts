import { expect, test } from "vitest";
import { Field } from "../../src/servers/field.js";
import { MujocoBall } from "../../src/servers/mujoco/world/ball-physics.js";
import { SimSparkBall } from "../../src/servers/simspark/ball-physics.js";
import { SeededRandom } from "../../src/simulation/vision/seeded-random.js";
import { BallPath } from "../../src/world/ball/ball-path.js";

test.each([
  ["simspark", SimSparkBall, 0.001],
  ["mujoco", MujocoBall, 0.01],
] as const)("on %s, a ball's end, looked up, is where its steps lead, goals included", (server, Ball, metres) => {
  const field = Field.from({}, server);
  const physics = new Ball(field);
  const random = new SeededRandom(1, 0);
  const steps = { all: 0, taken: 0 };
  let worst = 0;
  for (let k = 0; k < 600; k++) {
    const fastest = [0.1, 1, 4, 7][k % 4]!;
    const [x, y, u, v] = [field.dimensions.length / 2 - 0.5, 5, fastest, fastest].map((most) =>
      random.within(most),
    ) as [number, number, number, number];
    const z = k % 5 === 0 ? 1 : physics.restingHeight;
    const start = { x, y, z, u, v, w: 0, rolling: Math.abs(random.within(1)), spinX: 0, spinY: 0, spinZ: 0 };
    const [stepped, lookedUp] = [new BallPath({ ...start }, physics), new BallPath({ ...start }, physics)];
    worst = Math.max(worst, stepped.positionAt(1e6).distanceTo(lookedUp.positionAt(Infinity)));
    steps.all += stepped.cycles;
    steps.taken += lookedUp.cycles;
  }
  expect(worst).toBeLessThan(metres);
  expect(steps.taken).toBeLessThan(steps.all / 2);
});
