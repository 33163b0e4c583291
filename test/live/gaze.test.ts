import { expect, onTestFinished, test } from "vitest";
import { longestSearch } from "../support/gaze-checks.js";
import { startMatch } from "../support/rule-checks.js";
import { startRealServer } from "./real-server.js";

test("lookAround() finds a ball anywhere within 1.5 s", { timeout: 200_000 }, async () => {
  const server = await startRealServer({ sync: true, uncapped: true });
  onTestFinished(server.stop);
  const ports = { port: server.agentPort, monitorPort: server.monitorPort };
  const match = await startMatch(ports, ["Blue", "Blue", "Blue", "Blue"]);
  const bearings = [0, 177, -60, -177, 120, 20, -130, 70, -150, 150];
  expect(await longestSearch(match, [0.3, 1, 2, 3, 6, 8], bearings)).toBeLessThanOrEqual(1.5);
});
