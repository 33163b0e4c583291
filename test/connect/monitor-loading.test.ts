import { Agent } from "pitchsight";
import { expect, it, onTestFinished, vi } from "vitest";
import { startMockMonitor } from "../monitor/frames.js";
import { startMockServer } from "../support/mock-server.js";

const loaded = vi.hoisted(() => new Set<string>());
vi.mock("../../src/monitor/connection/connection.js", (original) => (loaded.add("connection"), original()));
vi.mock("../../src/monitor/player.js", (original) => (loaded.add("player"), original()));

it("loads the monitor's code only for an agent that asks for it", async () => {
  const [{ port }, server] = [await startMockServer({ mode: "sync" }), await startMockMonitor()];
  const plain = await Agent.connect({ teamName: "Alpha", port });
  onTestFinished(() => plain.close());
  expect([plain.player, plain.truePose, loaded.size]).toEqual([undefined, undefined, 0]);

  await (await Agent.connect({ teamName: "Alpha", port, monitor: { port: server.port } })).close();
  expect(loaded.size).toBe(2);
});
