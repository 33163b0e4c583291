// The bundled match, as a server with more noise, another field or a longer uptime would have sent it.
import { Parser, WorldModel } from "pitchsight";
import { buildSequence, type SceneFrame } from "pitchsight/testing";
import { describe, expect, test } from "vitest";
import { cyclesBetween } from "../../src/core/soccer/physics.js";
import { SeededRandom } from "../../src/simulation/vision/seeded-random.js";
import { mean, playReal, playScene, REAL_MESSAGES } from "./support.js";

const withoutLines = (message: string) => message.replace(/ ?\(L \(pol[^)]*\) \(pol[^)]*\)\)/g, "");

/** Adds Gaussian noise to the three numbers of each list with this tag. */
function withNoise(messages: string[], tag: string, sigmasOf: (first: number) => number[]) {
  const random = new SeededRandom(tag.length, 0);
  return messages.map((message) =>
    message.replace(new RegExp(`\\(${tag} ([^)]*)\\)`, "g"), (_, text: string) => {
      const values = text.split(" ").map(Number);
      const noisy = sigmasOf(values[0]!).map((sigma, k) => (values[k]! + random.gaussian(sigma)).toFixed(2));
      return `(${tag} ${noisy.join(" ")})`;
    }),
  );
}
const withCamera = (scale: number) =>
  withNoise(REAL_MESSAGES, "pol", (r) =>
    [0.000965 * r, 0.148, 0.1225].map((sigma) => sigma * Math.sqrt(scale ** 2 - 1)),
  );
const withInertial = (messages: string[]) =>
  withNoise(
    withNoise(messages, "rt", () => [0.5, 0.5, 0.5]),
    "a",
    () => [0.1, 0.1, 0.1],
  );

test.each<[string, () => string[], number]>([
  ["1.5 times the camera's noise", () => withCamera(1.5), 0.004],
  ["3 times the camera's noise", () => withCamera(3), 0.008],
  ["noisy inertial sensors", () => withInertial(REAL_MESSAGES), 0.008],
  ["both", () => withInertial(withCamera(3)), 0.015],
  ["no lines after the start", () => REAL_MESSAGES.map((text, k) => (k < 10 ? text : withoutLines(text))), 0.02],
])("with %s the pose stays, and is honest", (_, messages, meanError) => {
  const cycles = playReal(messages()).slice(50);
  expect(cycles.flatMap(({ lostReason, data }) => (lostReason ? `${data.time} ${lostReason}` : []))).toEqual([]);
  expect(mean(cycles.map(({ error }) => error!))).toBeLessThan(meanError);
  const sigmas = cycles.flatMap(({ self, head }) =>
    (["x", "y", "z"] as const).map((k) => Math.abs(self!.head.position[k] - head.position[k]) / self!.positionSigma[k]),
  );
  // These 16 s include the first few, in which the noise is still being learnt.
  expect(mean(sigmas.map((value) => +(value > 5)))).toBeLessThan(0.01);
  expect(mean(sigmas.map((value) => +(value < 2)))).toBeGreaterThan(0.85);
});

describe("field-mismatch", () => {
  const stretched = (message: string) =>
    message.replace(/\(pol (\S+)/g, (_, r: string) => `(pol ${(1.3 * +r).toFixed(2)}`);

  test("ends within half a second of good views, however long it lasted", () => {
    const cycles = playScene({ duration: 7, self: { at: [-5, 2] } }, ({ message, data }) =>
      data.time! > 0.5 && data.time! < 6 ? stretched(message) : message,
    );
    expect(cycles[299]!.lostReason).toBe("field-mismatch");
    expect(cycles[324]!.error).toBeLessThan(0.02);
  });

  test("lasts longer if it comes straight back, as when only some views of a wrong field fit", () => {
    const cycles = playScene({ duration: 4, self: { at: [-5, 2] } }, ({ message, data }) =>
      data.time! % 1 < 0.3 ? stretched(message) : message,
    );
    expect(cycles[45]!.lostReason).toBeUndefined();
    expect(new Set(cycles.slice(65).map(({ lostReason }) => lostReason))).toEqual(new Set(["field-mismatch"]));
  });

  test("is told from four landmarks of a smaller pitch with no lines", () => {
    const [{ message, truth }] = buildSequence({
      duration: 0,
      field: { length: 18, width: 12 },
      self: { at: [-3, 0] },
    }) as [SceneFrame];
    const data = new Parser().parse(withoutLines(message));
    expect(data.fixedObjects.size).toBe(4);
    expect(new WorldModel({ teamName: truth.team.self.team }).update(data).lostReason).toBe("field-mismatch");
  });
});

describe.each([0, 100, 3000, 40_000, 70_000, 140_000, 262_140, 300_000, 524_280, 524_288])(
  "a float32 clock from %d s",
  (start) => {
    let now = Math.fround(start);
    const times = Array.from({ length: 400 }, () => (now = Math.fround(now + Math.fround(0.02))).toFixed(2));

    test("steps by one cycle", () => {
      expect(new Set(times.slice(1).map((time, k) => cyclesBetween(+times[k]!, +time)))).toEqual(new Set([1]));
    });

    test("gives the same poses", () => {
      const poses = (edit: (message: string, k: number) => string) =>
        playReal(REAL_MESSAGES.slice(0, 30).map(edit)).map(({ self }) => self?.head);
      expect(poses((message, k) => message.replace(/now [\d.]+/, `now ${times[370 + k]}`))).toEqual(poses(String));
    });
  },
);

test("missed cycles are counted by the clock's own step", () => {
  expect([cyclesBetween(100, 100.06), cyclesBetween(300_000, 300_000.09), cyclesBetween(100, 99.96)]).toEqual([
    3, 3, -2,
  ]);
});
