import { copyFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { type Estimate, evaluate, formatReport } from "pitchsight/analysis";
import { describe, expect, it } from "vitest";
import { percentile } from "../../src/apps/analysis/scoring/statistics.js";
import type { Circumstances } from "../../src/apps/analysis/scoring/circumstances.js";
import { WorstMoments } from "../../src/apps/analysis/scoring/worst-moments.js";
import { BUNDLED_MATCH, BUNDLED_TRUTH } from "../support/files.js";
import { coded } from "../support/thrown.js";
import { header, messages, offEstimates, save, truth } from "./match.js";

const score = (estimates: Estimate[], truthFile = BUNDLED_TRUTH) =>
  evaluate({ recording: BUNDLED_MATCH, truth: truthFile, estimates });
const betweenImages = (from: number) => messages.findIndex((message, n) => n > from && !message.includes("(See "));

describe("the shares", () => {
  it("count every cycle after the first 50, with unknown as a miss and false only beyond 4 sigma", async () => {
    const estimates = offEstimates().map(({ self: { head }, ball, players }, n): Estimate => {
      const off = (at: number[], metres: number) => [at[0]! + metres, at[1]!, at[2]!] as const;
      const third = n % 3;
      // The ball's 1.02 m is just within four sigmas of the first, and just beyond those of the second.
      const sigma = third === 1 ? 0.181 : 0.17;
      return {
        self: n % 10 === 0 ? undefined : { head: { position: head.position, positionSigma: [1e-4, 1e-4, 1e-4] } },
        ball: { position: off(ball.position, third === 0 ? 0.2 : 1), positionSigma: [sigma, sigma, 9] },
        players: players.map((one) => ({ ...one, head: off(one.head, one.teammate ? 0 : 1), positionSigma: 0.1 })),
      };
    });
    expect((await score(estimates)).everyCycle.shares).toMatchObject({
      selfWithin2cm: { count: 675, n: 750, percent: 90 },
      selfFalse: { count: 0, n: 675 },
      ballWithin10cm: { count: 0, n: 750 },
      ballWithin50cm: { count: 250, n: 750 },
      ballFalse: { count: 250, n: 750 },
      teammatesWithin25cm: { count: 7500, n: 7500 },
      opponentsWithin25cm: { count: 0, n: 8250 },
      playerFalse: { count: 8250, n: 15_750 },
    });
  });

  it("do not judge a position without a sigma as false", async () => {
    const report = await score(offEstimates());
    expect(report.everyCycle.shares.ballFalse).toEqual({ count: 0, n: 0 });
    expect(formatReport(report)).toMatch(
      /Own head +within 2 cm +100.000 %[^]*over 30 cm +not scored: none has a sigma/,
    );
  });
});

it.each([
  ["in the first second", 10, 0],
  ["between images", 200, 0],
  ["after a teleport", 200, 9.7],
])("an error %s is plotted and listed", async (_, from, teleport) => {
  const n = betweenImages(from);
  const [estimates, moved] = [offEstimates(), structuredClone(truth)];
  const { time, self } = estimates[n]!;
  self.head.position[0] += 9.69 - teleport;
  moved.find((line) => line.time === time)!.players["left-6"]!.head[0]! -= teleport;
  const report = await score(estimates, save("truth.jsonl", moved));
  const [worst] = report.everyCycle[from < 50 ? "worstAtStart" : "worst"].headPosition;
  expect(worst).toMatchObject({ time, error: expect.closeTo(9.7, 4) });
  expect(worst!.cause.includes("teleported")).toBe(teleport > 0);
  const { x, series } = report.plots[0]!;
  expect(x[series[0]!.y.indexOf(9700)]).toBeCloseTo(time - 0.05, 0.8);
  expect(formatReport(report)).toMatch(
    from < 50 ? /head\s+position\s+9,700\s+mm/ : /Head position in any cycle +9,700 mm/,
  );
  expect(formatReport(report)).toMatch(teleport ? /leaves out 5[12] cycles/ : /leaves out 50 cycles/);
});

it("timelines have the same axes and titles of their own", async () => {
  const short = save("match.msgs", [header, ...messages.slice(400)]);
  const whole = save("match.msgs", [header, ...messages]);
  const inputs = [short, whole, whole].map((recording, k) => ({
    recording,
    truth: BUNDLED_TRUTH,
    estimates: k === 2 ? messages.map(() => ({ ball: { position: [90, 0] } })) : offEstimates().slice(k ? 0 : 400),
  }));
  const plots = (await evaluate(inputs)).plots.filter(({ section }) => section === "time");
  expect(plots.map(({ title }) => title)).toEqual([short, `${whole} (1)`, `${whole} (2)`]);
  for (const plot of plots) expect(plot).toMatchObject({ x: plots[1]!.x, yRange: [10, expect.closeTo(9e4, -5)] });
});

it("a percentile never lies below its share of the errors", () => {
  expect([0.5, 0.95, 1].map((share) => percentile([9.4, 16.4], share))).toEqual([9.4, 16.4, 16.4]);
  const hundred = Array.from({ length: 100 }, (_, k) => k + 1);
  expect(hundred.map((rank) => percentile(hundred, rank / 100))).toEqual(hundred);
});

it("the worst moments of a long stream are the peaks of its highest humps", () => {
  const worst = new WorstMoments();
  const circumstances = { match: "m", explain: () => "" } as unknown as Circumstances;
  // Humps of 4 s, of which every 1,000th is high. Two agents err alike.
  for (const recording of ["a", "b"]) {
    for (let time = 0; time < 24_000; time += 0.5) {
      const error =
        Math.abs(Math.sin((Math.PI * time) / 4)) ** 4 * (time % 4000 < 4 ? 30 - Math.floor(time / 4000) : 1);
      worst.add(error, { recording, time, error, subject: "ball" }, circumstances);
    }
  }
  expect(worst.list().map(({ time }) => time)).toEqual([2, 4002, 8002, 12_002, 16_002]);
});

it("scores follow a swap of sides", async () => {
  const swapsAt = truth[400]!.time;
  const swapped = truth.map((line) => {
    const renamed = JSON.stringify(line).replace(/left|right/g, (side) => (side === "left" ? "right" : "left"));
    return line.time < swapsAt ? line : { ...JSON.parse(renamed), sidesSwapped: true };
  });
  const estimates = offEstimates().map(({ time, self, ball, players }): Estimate => {
    const turned = ([x, y, z]: number[]) => (time < swapsAt ? ([x!, y!, z!] as const) : ([-x!, -y!, z!] as const));
    return {
      self: { head: { position: turned(self.head.position) } },
      ball: { position: turned(ball.position) },
      players: players.map((player) => ({ ...player, head: turned(player.head) })),
    };
  });
  const { metrics, everyCycle } = await score(estimates, save("truth.jsonl", swapped));
  const largest = Object.values(everyCycle.worst).map(([worst]) => worst!.error);
  expect(largest).toEqual([0.01, 0.02, 0.03].map((error) => expect.closeTo(error, 5)));
  expect(metrics.playerPosition).toMatchObject({ n: 1958, max: expect.closeTo(0.03, 5) });
});

it("a folder stands for its recordings, and skipped lines are a note", async () => {
  const folder = dirname(save("a.msgs", [header, ...messages.slice(0, 80), "planner done"]));
  copyFileSync(BUNDLED_MATCH, join(folder, "b.msgs.gz"));
  copyFileSync(BUNDLED_TRUTH, join(folder, "truth.jsonl.gz"));
  const { recordings, notes } = await evaluate(folder, { estimator: () => () => undefined });
  expect(recordings.map(({ messages }) => messages)).toEqual([80, 800]);
  expect(notes).toEqual([expect.stringContaining("planner done")]);
  await expect(evaluate({ recording: folder, estimates: [] })).rejects.toEqual(coded("INVALID_OPTIONS", "Name each"));
});
