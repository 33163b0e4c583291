import { existsSync } from "node:fs";
import { join } from "node:path";
import { Parser, readTruth } from "pitchsight";
import { RobocupMonitor } from "pitchsight/monitor";
import { expect, it, onTestFinished } from "vitest";
import type { PluginHooks } from "../../src/agent/plugin.js";
import { openTruthRecorder } from "../../src/monitor/truth-recorder.js";
import { scratchFolder } from "../support/files.js";
import { coded } from "../support/thrown.js";
import { collect, diffFrame, fullFrame, left, right, startMockMonitor } from "./frames.js";

const ROBOTS = [left(1, { at: [-3, 1, 0.5], heading: 30 }), right(4, { at: [2, 0, 0.5], heading: 180 }), {}];

function arrive(hook: PluginHooks, from: number, to: number) {
  for (let cycle = from; cycle < to; cycle++) {
    const message = Buffer.from(`(time (now ${(50 + cycle / 50).toFixed(2)}))(GS (t ${cycle / 50}) (pm PlayOn))`);
    hook.onArrival!({ message, data: new Parser().parse(message) });
  }
}

async function open() {
  const server = await startMockMonitor(fullFrame(ROBOTS));
  const monitor = await RobocupMonitor.getMonitorInstance({ port: server.port });
  onTestFinished(() => monitor.close());
  const path = join(scratchFolder(onTestFinished), "run.truth.jsonl.gz");
  const link = {
    monitor,
    hasSwappedSides: false,
    get player() {
      return monitor.getSimulationState().getScene().getPlayer("right", 4);
    },
  };
  const { plugin, discard } = await openTruthRecorder(path, link);
  return { server, monitor, link, path, discard, hook: plugin(undefined as never) };
}

it("saves each sound frame under its percept's time, and leaves the monitor open", async () => {
  const { server, monitor, path, hook } = await open();
  arrive(hook, 0, 12);
  await server.deliver(
    monitor,
    diffFrame([{}, {}, {}], { header: "(time 0.04)", ball: [1, 2, 0.3] }),
    diffFrame([{}, {}, {}], { header: "(time 0.08)", ball: ["nan", 0, 0] }),
    fullFrame(ROBOTS, { header: "(time 0.12)", ball: [3, 2, 0.1] }),
    diffFrame([{}], { header: "(time 0.16)" }),
  );
  await hook.close();

  const players = {
    "left-1": { head: [-3, 1, 0.5], heading: 30 },
    "right-4": { head: [2, 0, 0.5, 0, 0, 0, 1], torso: [2, 0, 0.5, 0, 0, 0, 1] },
  };
  expect(await collect(readTruth(path))).toEqual([
    { time: 50.04, ball: [1, 2, 0.3], players, source: "monitor" },
    { time: 50.12, ball: [3, 2, 0.1], players, source: "monitor" },
  ]);
  expect(monitor.isClosed).toBe(false);
});

it.each([
  { percepts: 3, endsEarly: false },
  { percepts: 60, endsEarly: true },
])("ends early if $percepts percepts follow the monitor's end: $endsEarly", async ({ percepts, endsEarly }) => {
  const { server, monitor, path, hook } = await open();
  arrive(hook, 0, 6);
  await server.deliver(monitor, ...[0.04, 0.08].map((time) => diffFrame([{}, {}, {}], { header: `(time ${time})` })));
  await Promise.all([server.close(), monitor.whenClosed()]);
  arrive(hook, 6, 6 + percepts);
  const failure = await Promise.resolve(hook.close()).catch((error) => error);
  expect(failure).toEqual(endsEarly ? coded("MONITOR_CLOSED", "run.truth.jsonl.gz ends early") : undefined);

  const cuts: Error[] = [];
  const lines = await collect(readTruth(path, { onCut: (cut) => cuts.push(cut) }));
  expect(lines.map(({ time }) => time)).toEqual([50.04, 50.08]);
  expect(cuts).toEqual(endsEarly ? [coded("LOG_CUT_OFF", "ends early")] : []);
});

it("never overwrites a file, and leaves none after a failed connect", async () => {
  const { link, path, discard } = await open();
  await expect(openTruthRecorder(path, link)).rejects.toEqual(coded("FILE_EXISTS"));
  await discard();
  expect(existsSync(path)).toBe(false);
});
