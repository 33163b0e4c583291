import { startTraining } from "pitchsight/training";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { uniformRandom } from "../../src/training/random.js";
import { roam } from "../../src/training/trials/walking.js";
import { expectGetUpDespiteReferee, expectGetUps, expectKicks } from "../motion/skills-on-real-server.js";
import { trustedNetwork } from "./real-server.js";

describe.each([0, 1, 2, 3, 4] as const)("Nao type %i on the real server", (robotType) => {
  let session;
  beforeAll(async () => void (session = await startTraining(robotType, { trustedNetwork })));
  afterAll(() => session?.close());

  it("gets up from its front, back and sides within 3.5 s", () => expectGetUps(session.agent, 3.5));

  it("gets up although the referee moves it half-way", () => expectGetUpDespiteReferee(session.agent));

  it("falls at most once a minute on the way to changing places", async () => {
    expect((await roam(session.agent, {}, 300, uniformRandom(1, 0))).falls).toBeLessThanOrEqual(5);
  });

  it("kicks over 4 m and within 15°", () => expectKicks(session));
});
