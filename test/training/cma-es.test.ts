import { describe, expect, test } from "vitest";
import { defaultPopulation, initialState, sample, update } from "../../src/training/cma-es.js";
import { gaussianRandom } from "../../src/training/random.js";

const sum = (values) => values.reduce((a, b) => a + b, 0);
const sphere = (x) => sum(x.map((value) => (value - 1) ** 2));
const rosenbrock = (x) => sum(x.slice(1).map((next, i) => 100 * (next - x[i] ** 2) ** 2 + (1 - x[i]) ** 2));
/** Condition 1e6, reflected so that no axis of it is an axis of the search. */
function ellipsoid(x) {
  const reflected = x.map((value) => value - 1 - (2 * (sum(x) - x.length)) / x.length);
  return sum(reflected.map((value, i) => 1e6 ** (i / (x.length - 1)) * value ** 2));
}

function evaluationsToSolve(cost, n, seed) {
  const gaussian = gaussianRandom(seed, 0);
  const population = defaultPopulation(n);
  let state = initialState(n);
  while (cost(state.mean) > 1e-9 && state.generation < 2000) {
    const ranked = sample(state, population, gaussian).sort((a, b) => cost(a.x) - cost(b.x));
    state = update(state, ranked);
  }
  return state.generation * population;
}

describe("CMA-ES in 10 dimensions", () => {
  // Without covariance adaptation the last two take hundreds of thousands.
  test.each([
    ["the sphere", sphere, 2200],
    ["a rotated ellipsoid", ellipsoid, 8000],
    ["Rosenbrock's valley", rosenbrock, 9000],
  ])("solves %s in few evaluations", (_, cost, budget) => {
    const counts = [1, 2, 3].map((seed) => evaluationsToSolve(cost, 10, seed)).sort((a, b) => a - b);
    expect(counts[1]).toBeLessThan(budget);
  });

  test("samples with the covariance that it holds", () => {
    const covariance = [
      [4, -1.2],
      [-1.2, 1],
    ];
    const points = sample({ ...initialState(2), covariance }, 20_000, gaussianRandom(1, 0)).map(({ x }) => x);
    const moment = (i, j) => sum(points.map((x) => x[i] * x[j])) / points.length;
    expect([moment(0, 0), moment(0, 1), moment(1, 1)]).toEqual([4, -1.2, 1].map((value) => expect.closeTo(value, 0.7)));
  });
});
