import { describe, expect, it, onTestFinished } from "vitest";
import { Agent } from "../../src/index.js";
import { followBall } from "../radio/follow-ball.js";
import { startRealServer } from "./real-server.js";

describe("the radio on the real server", () => {
  it("lets a player that faces away follow a rolling ball to 10 cm", async () => {
    const server = await startRealServer({ sync: true });
    onTestFinished(server.stop);
    const options = { teamName: "Blue", port: server.agentPort, radio: true };
    const watcher = await Agent.connect({ ...options, unum: 4, monitor: { port: server.monitorPort } });
    const listener = await Agent.connect({ ...options, unum: 11 });
    onTestFinished(async () => void (await Promise.all([watcher.close(), listener.close()])));
    const { errors, ownSightings, endX } = await followBall([watcher, listener]);
    expect([ownSightings, endX > 1, errors.length > 30]).toEqual([0, true, true]);
    expect(Math.max(...errors)).toBeLessThan(0.1);
  });
});
