import { startMujocoServer } from "pitchsight/testing";
import { expect, onTestFinished, test } from "vitest";
import { longestSearch } from "../support/gaze-checks.js";
import { startMatch } from "../support/rule-checks.js";

test.each([
  ["T1", 146],
  ["K1", 113],
] as const)(
  "lookAround() lets a %s find a ball up to %d° aside within 1.5 s",
  { timeout: 200_000 },
  async (robotType, most) => {
    const server = await startMujocoServer({ mode: "sync" });
    onTestFinished(() => server.close());
    const match = await startMatch(server, ["Blue", "Blue", "Blue"], { server: "mujoco", robotType });
    expect(await longestSearch(match, [0.5, 12], [0, most, -70, -most, 70, -most, most])).toBeLessThanOrEqual(1.5);
  },
);
