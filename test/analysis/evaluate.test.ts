import { Parser, WorldModel } from "pitchsight";
import { toEstimateLine } from "../../src/world/estimate-line.js";
import { type Estimate, evaluate, formatReport, type MetricName, type RecordingToScore } from "pitchsight/analysis";
import { describe, expect, it } from "vitest";
import { BUNDLED_MATCH, BUNDLED_TRUTH, fixture } from "../support/files.js";
import { coded } from "../support/thrown.js";
import { header, messages, offEstimates, save, truth } from "./match.js";

const score = (more: Partial<RecordingToScore>) =>
  evaluate({ recording: BUNDLED_MATCH, truth: BUNDLED_TRUTH, estimates: offEstimates(), ...more });

const KNOWN_ERRORS: Record<MetricName, number> = {
  headPosition: 0.01,
  headOrientation: 1,
  headPositionBetweenSees: 0.01,
  headOrientationBetweenSees: 1,
  ballPosition: 0.02,
  ballHeight: 0,
  ballJustLost: 0.02,
  ballVelocityMoving: 0.05,
  ballVelocityResting: 0.05,
  ballInOneSecond: 0.04,
  playerPosition: 0.03,
};

describe("scores", () => {
  it("are the errors that the estimates were given", async () => {
    const { metrics, ghostPlayers, byDistance, consistency, notes } = await score({});
    for (const [name, error] of Object.entries(KNOWN_ERRORS)) {
      const near = expect.closeTo(error, 5);
      expect(metrics[name as MetricName], name).toMatchObject({ missing: 0, mean: near, median: near, max: near });
    }
    expect(Object.values(metrics).map(({ n }) => n)).toEqual([250, 250, 500, 500, 200, 200, 32, 52, 5, 33, 1958]);
    expect(byDistance.ballPosition.map(({ from, n }) => [from, n])).toEqual([
      [0, 47],
      [1, 33],
      [2, 113],
      [4, 7],
    ]);
    expect([ghostPlayers, consistency, notes]).toEqual([0, {}, []]);
  });

  it("are in the team frame for the right team", async () => {
    const turned = ([x, y, z]: readonly number[]) => [-x!, -y!, z!] as const;
    const estimates = offEstimates().map(({ self: { head }, ball, players }) => {
      const [w, x, y, z] = head.orientation;
      return {
        self: { head: { position: turned(head.position), orientation: [z, y, -x, -w] as const } },
        ball: {
          position: turned(ball.position),
          velocity: turned(ball.velocity),
          inOneSecond: turned(ball.inOneSecond),
        },
        players: players.map((player) => ({ ...player, head: turned(player.head) })),
      };
    });
    const swapped = truth.map((line) =>
      JSON.stringify(line).replace(/left|right/g, (side) => (side === "left" ? "right" : "left")),
    );
    const { metrics } = await score({ estimates, truth: save("truth.jsonl", swapped), agent: { side: "right" } });
    for (const [name, error] of Object.entries(KNOWN_ERRORS))
      expect(metrics[name as MetricName].max, name).toBeCloseTo(error, 5);
  });

  it("charge for what is absent, null or NaN, and count ghosts", async () => {
    const players = [6, 1, 1, 12].map((unum) => ({ teammate: true, unum }));
    const estimate = { self: { head: { position: [NaN, 0, 0], orientation: null } }, ball: null, players };
    const { metrics, ghostPlayers } = await score({ estimates: messages.map(() => estimate as unknown as Estimate) });
    expect(metrics.headPosition).toMatchObject({ n: 250, missing: 250, mean: 10 });
    expect(metrics.headOrientation).toMatchObject({ missing: 250, median: 180 });
    expect(metrics.playerPosition).toMatchObject({ missing: 1958, max: 10 });
    expect(ghostPlayers).toBe(3 * 250);
  });

  it("list the worst moments, a second apart", async () => {
    const estimates = offEstimates();
    const images = messages.flatMap((message, n) => (message.includes("(See ") ? [n] : []));
    for (const [image, metres] of [
      [100, 3],
      [101, 2],
      [200, 1],
    ] as const)
      estimates[images[image]!]!.self.head.position[0] += metres;
    const { worst } = (await score({ estimates })).metrics.headPosition;
    expect(worst.slice(0, 2)).toMatchObject([
      { error: expect.closeTo(3.01), time: estimates[images[100]!]!.time, recording: BUNDLED_MATCH },
      { error: expect.closeTo(1.01), time: estimates[images[200]!]!.time },
    ]);
  });

  it("skip the cycles from a teleport to the next image that fixes the pose", async () => {
    const image = messages.findIndex((message, n) => n > 100 && message.includes("(See "));
    const time = offEstimates()[image + 1]!.time;
    const moved = structuredClone(truth);
    moved.find((line) => line.time === time)!.players["left-6"]!.head[0]! += 0.5;
    const { metrics } = await score({ truth: save("truth.jsonl", moved) });
    expect(metrics.headPositionBetweenSees).toMatchObject({ n: 498, max: expect.closeTo(0.01) });
  });

  it("are the same from the built-in model, an estimator function and a file", async () => {
    const world = new WorldModel({ teamName: "Alpha", robotType: 3, side: "left", unum: 6 });
    const lines = messages.map((message) => toEstimateLine(world.update(new Parser().parse(message))));
    const shares: number[] = [];
    const builtIn = await evaluate(BUNDLED_MATCH, { onProgress: (share) => shares.push(share) });
    const own = await evaluate([BUNDLED_MATCH], {
      estimator(agent) {
        const model = new WorldModel(agent);
        return async (data) => toEstimateLine(model.update(data));
      },
    });
    const file = await score({ estimates: save("estimates.jsonl", lines) });
    expect(own.metrics).toEqual(builtIn.metrics);
    expect(file.metrics).toEqual(builtIn.metrics);
    expect(file.consistency.headX).toEqual(builtIn.consistency.headX);
    expect(shares).toEqual(shares.toSorted((a, b) => a - b));
    expect(shares.at(-1)).toBe(1);
  });

  it("are pooled over recordings, whose shared truth counts once", async () => {
    const input = { recording: BUNDLED_MATCH, estimates: offEstimates() };
    const [one, two] = [
      await evaluate(input),
      await evaluate([input, { ...input, estimates: messages.map(() => ({})) }]),
    ];
    expect(two.metrics.headPosition).toMatchObject({ n: 500, missing: 250, mean: expect.closeTo(5.005) });
    expect(two.fits.rollingDrag).toEqual(one.fits.rollingDrag);
  });
});

describe("sparse truth", () => {
  const every = (step: number) =>
    save(
      "truth.jsonl",
      truth.filter((_, k) => k % step === 0).map((line) => ({ ...line, source: "monitor" })),
    );

  it("gives every metric at the monitor's rate, and states its limit", async () => {
    const { metrics, notes, fits } = await score({ truth: every(2) });
    for (const [name, error] of Object.entries(KNOWN_ERRORS))
      expect(metrics[name as MetricName].median, name).toBeCloseTo(error, 2);
    expect(metrics.headPosition.n).toBe(125);
    expect(fits.rollingDrag.value).toBeCloseTo(1.063, 2);
    expect(notes).toEqual([expect.stringContaining("5 mm")]);
  });

  it("scores ball and players a cycle later, and is still checked, if it always falls between images", async () => {
    const isImage = (k: number) =>
      messages.find((message) => message.includes(`(now ${truth[k]?.time.toFixed(2)})`))?.includes("(See ");
    const between = truth.filter((_, k) => isImage(k - 1));
    const { metrics, notes } = await score({ truth: save("t.jsonl", between) });
    expect([metrics.headPosition.n, metrics.headPositionBetweenSees.n]).toEqual([0, 250]);
    expect(metrics.ballPosition).toMatchObject({ n: 200, max: expect.closeTo(0.02, 5) });
    expect(metrics.playerPosition).toMatchObject({ n: expect.closeTo(1958, -2), max: expect.closeTo(0.03, 5) });
    expect(notes).toContainEqual(expect.stringContaining("falls between its images"));
    const other = between.map(({ time }, k) => ({ ...between[(k + 100) % between.length], time }));
    await expect(score({ truth: save("t.jsonl", other) })).rejects.toEqual(coded("TRUTH_MISMATCH", "another match"));
  });

  it("says what it cannot give at the rate of the server's log", async () => {
    const report = await score({ truth: every(10) });
    expect(report.metrics.ballPosition.median).toBeCloseTo(0.02);
    expect(report.metrics.ballInOneSecond).toMatchObject({ n: 0, reason: "the truth is too sparse" });
    expect(report.fits.rollingDrag.reason).toContain("too little data");
    expect(formatReport(report)).toMatch(/Ball velocity, moving +not scored: the truth is too sparse[^]*every 0.20 s/);
  });

  it("scores positions without the agent's orientation", async () => {
    const lines = truth.map((line) => ({
      ...line,
      players: { "left-6": { head: line.players["left-6"]!.head.slice(0, 3) } },
    }));
    const { metrics, fits } = await score({ truth: save("truth.jsonl", lines) });
    expect([metrics.headPosition.n, metrics.headOrientation.reason]).toEqual([250, "the truth has no orientation"]);
    expect(fits.horizontalNoise).toMatchObject({ n: 0, reason: expect.stringContaining("too little data") });
  });
});

describe("a plain log", () => {
  const swapped = messages.map((message) => message.replaceAll("Alpha", "Red").replaceAll("Beta", "Alpha"));

  it("gets its agent from its name and its own limbs, and the report says so", async () => {
    const { recordings, metrics, notes } = await score({ recording: save("left-6-type3.msgs", swapped) });
    expect(recordings).toMatchObject([{ teamName: "Red", side: "left", unum: 6, robotType: 3 }]);
    expect(metrics.playerPosition).toMatchObject({ n: 1958, max: expect.closeTo(0.03) });
    expect(notes).toEqual([expect.stringMatching(/type from the file's name and the team from what it sees/)]);
  });

  it("is not guessed at", async () => {
    const run = evaluate({ recording: save("run.msgs", swapped), truth: BUNDLED_TRUTH, agent: { unum: 6 } });
    await expect(run).rejects.toEqual(coded("INVALID_OPTIONS", "Give --type and --side"));
  });

  it("shows a team or type that was given against its own evidence", async () => {
    const recording = save("left-6-type3.msgs", swapped);
    await expect(score({ recording, agent: { teamName: "Alpha" } })).rejects.toEqual(coded("INVALID_OPTIONS", '"Red"'));
    expect((await score({ recording, agent: { robotType: 0 } })).notes[0]).toContain("says robot type 3");
  });
});

describe("bad input", () => {
  const withTruth = (change: (line: (typeof truth)[number], k: number) => unknown) => () => ({
    truth: save("t.jsonl", truth.map(change)),
  });
  const later = (k: number) => truth[(k + 300) % truth.length]!;

  it.each<[string, () => Partial<RecordingToScore>, string, string]>([
    ["a missing recording", () => ({ recording: "none.msgs" }), "FILE_UNREADABLE", "no such file"],
    ["a missing truth", () => ({ truth: "none.jsonl" }), "FILE_UNREADABLE", "no such file"],
    ["missing estimates", () => ({ estimates: "none.jsonl" }), "FILE_UNREADABLE", "no such file"],
    [
      "no truth nearby",
      () => ({ recording: save("a.msgs", [header, ...messages]), truth: undefined }),
      "FILE_UNREADABLE",
      "has no truth",
    ],
    ["a monitor log", () => ({ recording: fixture("monitor-match.msgs.gz") }), "WRONG_LOG_KIND", "is a monitor log"],
    ["truth as the recording", () => ({ recording: BUNDLED_TRUTH }), "WRONG_LOG_KIND", "such as truth"],
    ["a monitor log as truth", () => ({ truth: fixture("monitor-match.msgs.gz") }), "LOG_INVALID", "is not JSON"],
    ["empty truth", () => ({ truth: save("t.jsonl", []) }), "LOG_INVALID", "game clock"],
    [
      "two runs in one truth",
      withTruth((line, k) => ({ ...line, time: truth[k % 400]!.time })),
      "LOG_INVALID",
      "two different lines",
    ],
    [
      "truth of another time",
      withTruth((line) => ({ ...line, time: line.time + 100 })),
      "TRUTH_MISMATCH",
      "share no cycle",
    ],
    ["truth without the agent", withTruth((line) => ({ ...line, players: {} })), "TRUTH_MISMATCH", "no player left-6"],
    [
      "other play at the same times",
      withTruth(({ time }, k) => ({ ...later(k), time })),
      "TRUTH_MISMATCH",
      "another match",
    ],
    ["another ball only", withTruth((line, k) => ({ ...line, ball: later(k).ball })), "TRUTH_MISMATCH", "of the ball"],
    ["the wrong field", () => ({ agent: { field: { length: 21, width: 14 } } }), "TRUTH_MISMATCH", "field size"],
    ["too few estimates", () => ({ estimates: offEstimates().slice(0, 9) }), "LOG_INVALID", "ends after 9"],
    ["too many estimates", () => ({ estimates: [...offEstimates(), {}] }), "LOG_INVALID", "more estimates"],
    ["shifted estimates", () => ({ estimates: offEstimates().slice(1) }), "LOG_INVALID", "estimate 1 has time 181.02"],
    [
      "a misshapen estimate",
      () => ({ estimates: save("e.jsonl", [{ ball: { position: [1] } }]) }),
      "LOG_INVALID",
      "line 1. ball.position",
    ],
    [
      "under a second",
      () => ({ recording: save("a.msgs", [header, ...messages.slice(0, 50)]), estimates: undefined }),
      "LOG_INVALID",
      "Record for longer",
    ],
    ["an unknown option", () => ({ truht: "x" }) as object, "INVALID_OPTIONS", "truht"],
  ])("%s is refused with its cause", async (_, input, code, cause) => {
    await expect(score(input())).rejects.toEqual(coded(code, cause));
  });

  it("an estimator that skips its outer function is told so", async () => {
    await expect(evaluate(BUNDLED_MATCH, { estimator: () => ({}) as never })).rejects.toEqual(
      coded("INVALID_OPTIONS", "(agent) => (data)"),
    );
  });

  it("a file that a crash cut off is scored as far as it goes, with a note", async () => {
    const { recordings, notes } = await score({ truth: save("t.jsonl", [...truth.slice(0, 200), '{"time":18']) });
    expect([recordings[0]!.scored, notes]).toEqual([150, [expect.stringContaining("cut off")]]);
  });
});
