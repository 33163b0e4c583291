import { evaluate, formatReport, type Report } from "pitchsight/analysis";
import { expect, it } from "vitest";
import { SeededRandom } from "../../src/simulation/vision/seeded-random.js";
import { BUNDLED_MATCH } from "../support/files.js";
import { header, save } from "./match.js";

const valuesOf = ({ fits }: Report) => Object.values(fits).map(({ value }) => value!);

function expectWithin(share: number, values: number[], expected: number[]) {
  for (const [k, value] of expected.entries()) expect(Math.abs(values[k]! / value - 1), `fit ${k}`).toBeLessThan(share);
}

it("recovers a real server's settings, and says where 16 s are too little", async () => {
  const report = await evaluate(BUNDLED_MATCH, { estimator: () => () => undefined });
  const values = valuesOf(report);
  expectWithin(0.05, values.toSpliced(3, 1), [0.0965, 0.148, 0.1225, 1.063]);
  expect(Object.values(report.fits).filter(({ differs }) => differs)).toEqual([]);
  expect(report.fits.flightDrag.reason).toContain("too little data");
});

/** A robot at rest with a camera offset of (4, -3, 2) mm, and a ball that flies, rolls and is stopped, over and over. */
function otherServer([distance, horizontal, vertical, flight, rolling]: number[], monitorLagDegrees?: number) {
  const random = new SeededRandom(7);
  const landmarks = { G1R: [15, 1.05, 0.8], G2R: [15, -1.05, 0.8], F1R: [15, 10, 0], F2R: [15, -10, 0] };
  const [messages, truth] = [[header], [] as unknown[]];
  const half = ((monitorLagDegrees ?? 0) * Math.PI) / 360;
  const head = [8, 0, 0.5, Math.cos(half), 0, 0, Math.sin(half)];
  let [x, speed] = [0, 0];
  for (let cycle = 0; cycle < 2400; cycle++) {
    const seconds = (cycle % 200) / 50;
    if (seconds === 0) [x, speed] = [-12, 8];
    speed *= seconds > 3 ? 0 : Math.exp(-0.02 * (seconds < 1 ? flight! : rolling!));
    x += 0.02 * speed;
    const ball = [x, 0, 0.04 + Math.max(0, 4.905 * seconds * (1 - seconds))].map((value) => Number(value.toFixed(5)));
    const seen = Object.entries(landmarks).map(([name, at]) => {
      const [forward, left, up] = [at[0]! - 8 + 0.004, at[1]! - 0.003, at[2]! - 0.5 + 0.002];
      const r = Math.hypot(forward, left, up);
      const readings = [
        r * (1 + (distance! / 100) * random.gaussian(1)),
        (Math.atan2(left, forward) * 180) / Math.PI + horizontal! * random.gaussian(1),
        (Math.asin(up / r) * 180) / Math.PI + vertical! * random.gaussian(1),
      ];
      return `(${name} (pol ${readings.map((value) => value.toFixed(2)).join(" ")}))`;
    });
    messages.push(`(time (now ${(cycle / 50).toFixed(2)}))(See ${seen.join(" ")})`);
    const source = monitorLagDegrees === undefined ? undefined : "monitor";
    if (!source || cycle % 2 === 0) truth.push({ time: cycle / 50, ball, players: { "left-6": { head } }, source });
  }
  return evaluate({
    recording: save("run.msgs", messages),
    truth: save("truth.jsonl", truth),
    estimates: Array(2400).fill({}),
  });
}

it("shows a server that is set up differently", async () => {
  const settings = [0.2, 0.3, 0.05, 0.2, 1.8];
  const report = await otherServer(settings);
  expectWithin(0.03, valuesOf(report), settings);
  expect(Object.values(report.fits).every(({ differs }) => differs)).toBe(true);
  expect(formatReport(report)).toContain("set up differently");
  expect(report.recordings[0]!.cameraOffset).toEqual(
    [0.004, -0.003, 0.002].map((metres) => expect.closeTo(metres, 2.7)),
  );
});

it("is not misled by the stale pose that the monitor gives a robot at rest", async () => {
  const standard = [0.0965, 0.148, 0.1225, 0.386, 1.063];
  expectWithin(0.05, valuesOf(await otherServer(standard, 0.28)), standard);
});
