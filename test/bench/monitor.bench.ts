import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { MessageInterpreter, readMonitorLog } from "../../src/monitor/index.js";
import { fixture, hasRecordings, linesOf, RECORDINGS, scratchFolder } from "../support/files.js";
import { asJson, liveMegabytes, report, timeSideBySide } from "./measure.js";

const FRAMES_IN_TEN_MINUTES = 15_000;
const FRAMES_BETWEEN_SAMPLES = 1500;

const lines = linesOf(hasRecordings ? join(RECORDINGS, "match/monitor-8s.msgs.gz") : fixture("monitor-match.msgs.gz"));
const [full, ...diffs] = lines.map((line) => Buffer.from(line));
const json = lines.slice(1).map(asJson);

const interpreter = new MessageInterpreter();
interpreter.interpret(full!);
let sink = 0;
const ms = timeSideBySide({
  json: () => json.forEach((text) => (sink += JSON.parse(text).length)),
  apply: () => diffs.forEach((diff) => (sink += interpreter.interpret(diff).getScene().ballLocation!.x)),
  // Poses are made on demand, so this shows what a user pays who reads them in every frame.
  read: () => {
    for (const diff of diffs) {
      for (const { head, torso } of interpreter.interpret(diff).getScene().getPlayers())
        sink += head!.position.x + torso!.heading;
    }
  },
});
const state = interpreter.getSimulationState();
if (state.isStale || state.getScene().getPlayers().length !== 22 || Number.isNaN(sink)) throw new Error("Not applied");

const perDiff = (total: number) => `${(total / diffs.length).toFixed(3)} ms`;
report("22-robot diff / JSON.parse", ms.apply / ms.json, 1, `${perDiff(ms.apply)} against ${perDiff(ms.json)}`);
report("the same, with 22 heads and torsos read", ms.read / ms.json, 1, perDiff(ms.read));

// The real frames over and over. Gzip members can be joined, so one round is packed once.
const folder = scratchFolder((cleanUp) => process.on("exit", cleanUp));
const path = join(folder, "ten-minutes.log.gz");
const round = gzipSync(`${lines.join("\n")}\n`);
for (let frame = 0; frame < FRAMES_IN_TEN_MINUTES; frame += lines.length) appendFileSync(path, round);

const samples: number[] = [];
let frames = 0;
const start = performance.now();
for await (const { isStale } of readMonitorLog(path)) {
  if (isStale) throw new Error(`Frame ${frames} was not applied`);
  if (++frames % FRAMES_BETWEEN_SAMPLES === 0) samples.push(liveMegabytes());
}
const detail = `${frames} frames, read in ${((performance.now() - start) / 1000).toFixed(1)} s`;
report("MB gained after the first minute of a 10-minute log", Math.max(...samples) - samples[0]!, 2, detail);
