// The same examples and the same timing that the practice server is tested with, on the real server.
import { describe, expect, it, onTestFinished } from "vitest";
import { itRunsEveryExample } from "../examples/run-examples.js";
import { observeTiming } from "../testing/observe-timing.js";
import { practice } from "../testing/practice-fixture.js";
import { Lockstep } from "../testing/wire-client.js";
import { startRealServer } from "./real-server.js";

async function real(options) {
  const server = await startRealServer(options);
  onTestFinished(() => server.stop());
  return { port: server.agentPort, monitorPort: server.monitorPort };
}

describe("the real server", () => {
  it("has the practice server's action delay, vision period, notice and hearing", async () => {
    const game = new Lockstep((await real({ sync: true })).port);
    expect(await observeTiming(game, () => game.catchUp())).toEqual(await observeTiming((await practice()).game));
  });

  describe("in real time", () => itRunsEveryExample(() => real({})));
  describe("in sync mode", () => itRunsEveryExample(() => real({ sync: true })));
});

describe("the practice server in real time", () => {
  itRunsEveryExample(async () => (await practice({ mode: "real-time" })).server);
});
