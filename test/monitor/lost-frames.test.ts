import { RobocupMonitor, type SimulationState } from "pitchsight/monitor";
import { describe, expect, it, onTestFinished } from "vitest";
import { LossDetector } from "../../src/servers/simspark/monitor/loss-detector.js";
import { diffFrame, fullFrame, startMockMonitor } from "./frames.js";

const at = (...times: number[]) => times.map((time) => diffFrame([], { header: `(time ${time})` }));

async function open() {
  const server = await startMockMonitor();
  const monitor = await RobocupMonitor.getMonitorInstance({ port: server.port });
  onTestFinished(() => monitor.close());
  const states: SimulationState[] = [];
  monitor.addObserver((state) => states.push(state));
  return { server, monitor, states };
}

describe("a gap in the game time", () => {
  it("makes the state stale, with one issue, until the full frame that it asks for", async () => {
    const { server, monitor, states } = await open();
    await server.deliver(monitor, ...at(0.04, 0.08, 0.12, 0.2, 0.24));
    await server.until(() => server.commands.includes("(reqfullstate)"));
    await server.deliver(monitor, fullFrame([], { header: "(time 0.28)" }), ...at(0.32));
    expect(states.map(({ isStale, issues }) => `${isStale} ${issues.map(({ kind }) => kind)}`.trim())).toEqual([
      ...["false", "false", "false", "true lost", "true", "false", "false"],
    ]);
  });

  it.each([
    ["the trainer has set the time", at(0.04, 0.08, 100.02, 100.06)],
    ["the clock stops, is set back and starts", at(0.04, 0.08, 0.1, 0.1, 0, 0.02, 0.06)],
    ["a log has a longer period", at(0, 0.12, 0.32, 0.52, 0.72)],
    ["a full frame ends it", [...at(0.04, 0.08), fullFrame([], { header: "(time 0.16)" }), ...at(0.2)]],
  ])("is no loss if %s", async (_, frames) => {
    const { server, monitor, states } = await open();
    monitor.trainer.setTime(100);
    await server.deliver(monitor, ...frames);
    expect(states.filter(({ isStale, issues }) => isStale || issues.length > 0)).toEqual([]);
  });
});

describe("a backlog", () => {
  /** Reads one batch of 5 kB frames, and tells whether any may follow a loss. */
  function read(detector: LossDetector, nowMs: number, times: number[]) {
    detector.startBatch(nowMs);
    const verdicts = times.map((time) => detector.mayFollowLoss(time, 5000));
    detector.endBatch();
    return verdicts.includes(true);
  }
  const frozen = Array<number>(100).fill(0);

  it.each([
    { pauseMs: 30_000, times: frozen, isLoss: true },
    { pauseMs: 30_000, times: frozen.map((_, k) => 0.04 * (k + 1)), isLoss: false },
    { pauseMs: 10, times: frozen, isLoss: false },
  ])("after $pauseMs ms is taken for a loss: $isLoss", ({ pauseMs, times, isLoss }) => {
    const detector = new LossDetector();
    read(detector, 0, [0]);
    expect(read(detector, pauseMs, times)).toBe(isLoss);
    expect(detector.hasDoubt).toBe(true);
  });

  it("leaves doubt until a full frame that is not part of it", () => {
    const detector = new LossDetector();
    read(detector, 0, [0]);
    read(detector, 30_000, frozen);
    detector.onFullFrame();
    expect([read(detector, 30_040, [0]), read(detector, 30_080, [0]), detector.isBehind]).toEqual([true, true, false]);
    detector.onFullFrame();
    expect([read(detector, 30_120, [0]), detector.hasDoubt]).toEqual([false, false]);
  });

  it("is not what a sync-mode server sends after standing still", () => {
    const detector = new LossDetector();
    expect([read(detector, 0, [0]), read(detector, 60_000, [0, 0]), detector.hasDoubt]).toEqual([false, false, false]);
  });
});

it("acknowledges frames at once, with an empty frame", async () => {
  const { server, monitor } = await open();
  await server.until(() => server.emptyFrames.count === 1);
  await server.deliver(monitor, ...at(0.04));
  await server.until(() => server.emptyFrames.count === 2);
  expect(server.commands).toEqual([]);
});
