import { readdirSync } from "node:fs";
import { join } from "node:path";
import { simulateVision } from "pitchsight/testing";
import { expect, test } from "vitest";
import { RECORDINGS } from "../support/files.js";
import { imagesIn, measureExactVision, measureNoisyVision } from "../testing/mujoco-conformance.js";

function imagesOf(name: string, cyclesLate: number) {
  const folder = join(RECORDINGS, name);
  const files = readdirSync(folder).filter((file) => file.endsWith("-T1.msgs.gz"));
  return files
    .slice(0, 3)
    .flatMap((file) => [
      ...imagesIn(join(folder, file), join(folder, "truth.jsonl.gz"), file.split("-T1")[0], cyclesLate),
    ]);
}

test("simulated exact vision has the MuJoCo server's digits", () => {
  const figures = measureExactVision(imagesOf("mujoco", 0));
  console.table(figures);
  expect(Math.min(figures.sameMarkers, figures.sameHeads)).toBeGreaterThan(0.999);
  // The truth's own rounding moves a number across a hundredth now and then.
  expect(figures.sameNumbers).toBeGreaterThan(0.98);
  expect(figures.largestGap).toBeLessThan(0.011);
});

test("simulated noisy vision has the statistics of the server's master line", () => {
  const images = imagesOf("mujoco-noisy", 1);
  const real = measureNoisyVision(images);
  const simulated = measureNoisyVision(
    images.map(({ scene }, seed) => ({ scene, message: simulateVision({ ...scene, noise: { seed } }) })),
  );
  console.table({ real, simulated });
  // About three standard errors of the difference, for each one's number of events.
  const tolerances = {
    distanceNoise: 0.02,
    phiNoise: 0.02,
    thetaNoise: 0.02,
    missedMarkers: 0.2,
    missedHeads: 0.3,
    wrongKinds: 0.1,
    phantomsPerImage: 0.9,
    ballFirst: 0.3,
  };
  for (const [name, share] of Object.entries(tolerances)) {
    expect(Math.abs(simulated[name] / real[name] - 1), name).toBeLessThan(share);
  }
});
