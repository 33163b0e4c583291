import { identifyAgent, Parser, WorldModel } from "pitchsight";
import { beforeAll, describe, expect, test } from "vitest";
import type { History } from "../../src/apps/inspector/history.js";
import { emptyHistory, loadRecording } from "../../src/apps/inspector/load-recording.js";
import { distanceBetween, MARK } from "../../src/apps/inspector/protocol.js";
import { frameOf, subjectOf, timelineOf } from "../../src/apps/inspector/views.js";
import { BUNDLED_MATCH, BUNDLED_TRUTH, fixture, linesOf } from "../support/files.js";
import { historyOf, MESSAGES, mujocoRecording, troubledRecording, writeLines, writeRecording } from "./recordings.js";

const TRUTH = linesOf(BUNDLED_TRUTH);
const near = (values: readonly number[], digits = 4) => values.map((value) => expect.closeTo(value, digits));
const framesWith = (history: History, bit: number) =>
  timelineOf(history, 0).marks.flatMap((mark, index) => (mark & bit ? [index] : []));

describe("the bundled match", () => {
  let history: History;
  beforeAll(async () => void (history = await historyOf(BUNDLED_MATCH, BUNDLED_TRUTH)));

  test("gives every message back unchanged, in any order", () => {
    const order = MESSAGES.map((_, k) => (k * 37) % MESSAGES.length);
    expect(order.map((index) => history.at(index)!.content.message.toString())).toEqual(
      order.map((index) => MESSAGES[index]),
    );
  });

  test("shows the world model's own estimates", async () => {
    const parser = new Parser();
    const world = new WorldModel(await identifyAgent(BUNDLED_MATCH));
    for (const message of MESSAGES.slice(0, 30)) world.update(parser.parse(message));
    const [self, ball] = [world.self!, world.ball!];
    expect(frameOf(history, 29)).toMatchObject({
      time: world.time,
      self: {
        position: near(self.head.position.toArray()),
        camera: { orientation: near(self.head.orientation) },
        heading: expect.closeTo(self.head.heading),
        torsoHeading: expect.closeTo(self.torso.heading),
        spread: near([self.covariance[0][0], self.covariance[0][1], self.covariance[1][1]], 10),
      },
      ball: {
        position: near(ball.position.toArray()),
        speed: expect.closeTo(ball.velocity.r),
        path: [ball.predict(1), ball.predict(2), ball.stopPosition].map(({ x, y }) => near([x, y])),
      },
      players: world.players.map(({ teammate, unum, position: { x, y } }) => ({ teammate, unum, place: near([x, y]) })),
    });
  });

  test("measures errors against the truth of the same cycle", () => {
    const { self, ball, headError, ballError, time } = frameOf(history, 300);
    const real = TRUTH.map((line) => JSON.parse(line)).find((line) => line.time === time);
    const gap = (a: readonly number[], b: number[]) => Math.hypot(...a.map((value, axis) => value - b[axis]));
    expect(headError).toBeCloseTo(gap(self!.position, real.players["left-6"].head), 5);
    expect(ballError).toBeCloseTo(gap(ball!.position.slice(0, 2), real.ball), 5);
  });

  test("keeps the last See on show, laid on the pitch by the pose of its own cycle", () => {
    expect(frameOf(history, 0).sight).toBeUndefined();
    expect(frameOf(history, 3).sight).toEqual({ ...frameOf(history, 1).sight, age: 0.04 });
  });
});

test("turns the field, the truth and the sight of a right-side agent into its own frame", async () => {
  const file = fixture("conformance/right-9-type4.msgs.gz");
  const agent = await identifyAgent(file, { teamName: "Beta", robotType: 4, side: "right", unum: 9 });
  const source = { file, agent, truth: fixture("conformance/truth.jsonl.gz") };
  const history = emptyHistory(source);
  await loadRecording(history, source);
  const frames = framesWith(history, MARK.truth).map((index) => frameOf(history, index));
  const { self, truth, headError, sight } = frames.findLast((frame) => frame.self && frame.sight?.landmarks.length)!;
  const { landmarks } = subjectOf(history);
  expect(landmarks.F1L).toEqual([15, -10]);
  expect(headError).toBeLessThan(0.1);
  expect(truth!.heading).toBeCloseTo(self!.heading, 0);
  for (const { name, place } of sight!.landmarks) expect(place).toEqual(near(landmarks[name]!, 0));
});

test("lays the MuJoCo server's landmarks on its own pitch", async () => {
  const history = await historyOf(mujocoRecording("exact"));
  const { landmarks, seesLines, markings } = subjectOf(history);
  expect([Object.keys(landmarks).length, seesLines, markings.length > 20]).toEqual([30, false, true]);
  const { sight } = frameOf(history, 20);
  expect(sight!.landmarks.length).toBeGreaterThan(10);
  for (const { name, place } of sight!.landmarks)
    expect(distanceBetween(place!, landmarks[name]!, 2)).toBeLessThan(0.03);
});

test("tells teammates from opponents where noisy vision calls the teams 0 and 1", async () => {
  const { sight } = frameOf(await historyOf(mujocoRecording("noisy")), 20);
  expect(new Set(sight!.players.map(({ team, role }) => `${team} ${role}`))).toEqual(
    new Set(["0 opponent", "1 teammate"]),
  );
});

test("marks a parse issue, a fall and a lost pose, and shows no See from before a gap", async () => {
  const history = await historyOf(troubledRecording());
  expect(framesWith(history, MARK.issue)).toEqual([40]);
  expect(framesWith(history, MARK.fall)[0]).toBe(200);
  expect(framesWith(history, MARK.lost)).toEqual(expect.arrayContaining([0, 200, 219]));
  expect(framesWith(history, MARK.lost)).not.toContain(100);
  expect(frameOf(history, 200)).toMatchObject({ lost: "drifted", self: undefined, sight: undefined });
});

test("leaves the frames that sparse truth skips without truth", async () => {
  const truth = writeLines("truth.jsonl", [TRUTH[2]!, TRUTH[4]!, TRUTH[6]!]);
  const history = await historyOf(writeRecording(MESSAGES.slice(0, 10)), truth);
  expect(framesWith(history, MARK.truth)).toEqual([2, 4, 6]);
  expect(timelineOf(history, 3).headErrors.slice(0, 2)).toEqual([null, expect.any(Number)]);
  expect([3, 4, 9].map((index) => frameOf(history, index).whyNoTruth)).toEqual([
    expect.stringContaining("every second cycle"),
    undefined,
    expect.stringContaining("the truth file has no frame"),
  ]);
});

test("opens a recording whose truth is empty, and says why it may be", async () => {
  const history = await historyOf(writeRecording(MESSAGES.slice(0, 10)), writeLines("truth.jsonl", []));
  expect(timelineOf(history, 0)).toMatchObject({ end: 10, warnings: [expect.stringContaining("game clock")] });
});

test("reports its progress while it reads", async () => {
  const source = { file: BUNDLED_MATCH, agent: await identifyAgent(BUNDLED_MATCH), truth: BUNDLED_TRUTH };
  const history = emptyHistory(source);
  const loaded = loadRecording(history, source);
  const shares = new Set<number>();
  for (; history.progress !== undefined; await new Promise(setImmediate)) shares.add(history.progress);
  await loaded;
  expect(shares.size).toBeGreaterThan(5);
  expect([...shares]).toEqual([...shares].sort((a, b) => a - b));
  expect(Math.max(...shares)).toBeGreaterThan(0.9);
});
