import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import { RobocupMonitor } from "pitchsight/monitor";
import { describe, expect, it, onTestFinished } from "vitest";
import { findFramePeriod, frameGaps } from "../../src/monitor/frame-times.js";
import { readMonitorFrames } from "../../src/monitor/read-monitor-log.js";
import { type ReplayServerOptions, startReplayServer } from "../../src/testing/replay-server/replay-server.js";
import { diffFrame, MATCH, ROSTER, ROSTER_SERVER_LOG, rosterFrames } from "../monitor/frames.js";
import { scratchFolder } from "../support/files.js";
import { unframed } from "../support/mock-server.js";

async function serve(options: ReplayServerOptions) {
  const server = await startReplayServer(options);
  onTestFinished(() => server.close());
  return server;
}

/** All that a client gets that sends nothing. */
async function received(port: number) {
  const chunks: Buffer[] = [];
  await once(
    connect(port, "127.0.0.1").on("data", (chunk: Buffer) => chunks.push(chunk)),
    "close",
  );
  return unframed(Buffer.concat(chunks)).frames;
}

describe("replaying a monitor log", () => {
  it("sends each client every frame, without drawings", async () => {
    const file = join(scratchFolder(onTestFinished), "roboviz.log");
    writeFileSync(file, `[0, 0, 0]\n${rosterFrames.join("\n[1, 0, -45][0, 0, 0]")}`);
    const { port, addedNotice } = await serve({ file, mode: "sync" });
    expect(await Promise.all([received(port), received(port)])).toEqual([rosterFrames, rosterFrames]);
    expect(addedNotice).toBeUndefined();
  });

  it("feeds a RobocupMonitor to the log's end, and no faster than its times say", async () => {
    const { port } = await serve({ file: ROSTER_SERVER_LOG, speed: 20 });
    const start = performance.now();
    const monitor = await RobocupMonitor.getMonitorInstance({ port });
    await monitor.whenClosed();
    // 27 gaps of 0.2 s take 270 ms at this speed, and would take 54 ms at the monitor port's rate.
    expect(performance.now() - start).toBeGreaterThan(250);
    expect(monitor.getSimulationState().gameState.time).toBe(2.72);
  });

  it.each([
    [ROSTER, 0.04],
    [ROSTER_SERVER_LOG, 0.2],
    [MATCH, 0.04],
  ])("finds the period although the clock stands still at first (%#)", async (path, period) => {
    expect(await findFramePeriod(readMonitorFrames(path))).toBeCloseTo(period, 6);
  });

  it("takes the period where the clock stands still or was set", () => {
    const frames = [0, 0, 0.5, 200, 200.25, 3].map((time) => Buffer.from(diffFrame([], { header: `(time ${time})` })));
    expect(frames.map(frameGaps(0.2))).toEqual([0.2, 0.2, 0.5, 0.2, 0.25, 0.2]);
  });
});
