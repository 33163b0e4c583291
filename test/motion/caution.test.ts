import { expect, test } from "vitest";
import { Caution } from "../../src/motion/gait/caution.js";
import { checkParameters, gaitParameters } from "../../src/motion/gait/parameters.js";

const TUNED = checkParameters(gaitParameters(0));

test("a braced gait has the factors at once, and its own numbers again within 2 s", () => {
  const caution = new Caution(TUNED);
  caution.brace({ stepTime: 1.5, attitudeGain: 2 });
  caution.update(1);
  expect(caution.parameters).toEqual({
    ...TUNED,
    stepTime: 1.5 * TUNED.stepTime,
    attitudeGain: 2 * TUNED.attitudeGain,
  });
  for (let cycle = 0; cycle < 100; cycle++) caution.update(1);
  expect(caution.parameters).toEqual(TUNED);
});

test("a second bracing replaces the first", () => {
  const caution = new Caution(TUNED);
  for (const bracing of [{ attitudeGain: 2 }, { lift: 2 }]) {
    caution.brace(bracing);
    caution.update(1);
  }
  expect(caution.parameters).toEqual({ ...TUNED, lift: 2 * TUNED.lift });
});
