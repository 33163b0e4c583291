import { copyFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { evaluate } from "pitchsight/analysis";
import { expect, test } from "vitest";
import { historyOf, HOSTILE, MESSAGES, writeLines, writeRecording } from "../inspector/recordings.js";
import { BUNDLED_MATCH, BUNDLED_TRUTH, fixture, linesOf } from "../support/files.js";
import { startCli } from "../support/run-script.js";

const changedTruth = (change: (line: { time: number; ball: number[]; players: object }) => object) =>
  writeLines(
    "truth.jsonl",
    linesOf(BUNDLED_TRUTH).map((text) => JSON.stringify({ ...JSON.parse(text), ...change(JSON.parse(text)) })),
  );

test("serves the bundled match with its truth, and prints the address", async () => {
  const cli = startCli("inspect");
  const [url] = await cli.printed(/http:\/\/127\.0\.0\.1:\d+\/\w+\//);
  await cli.printed(/Read 800 messages, 800 with truth/);
  expect(await (await fetch(`${url}api/subject`)).json()).toMatchObject({ file: "match.msgs.gz", unum: 6 });
});

test("opens a plain log that is cut off, warns of that, and can leave the truth beside it alone", async () => {
  const file = writeLines("plain.msgs", [...MESSAGES.slice(0, 10), HOSTILE, MESSAGES[10]!.slice(0, 50)]);
  copyFileSync(BUNDLED_TRUTH, join(dirname(file), "truth.jsonl.gz"));
  const cli = startCli("inspect", file, "--team", "Alpha", "--type", "3", "--side", "left", "--no-truth");
  await cli.printed(/Read 10 messages, 0 with truth/);
  cli.child.kill();
  const { stdout, stderr } = await cli.done;
  expect(stderr).toMatch(/Skipped 1 line[^]*cut off in .*line 12/);
  expect(stdout + stderr).not.toMatch(/[\u009b\u202e]/);
});

test("opens the plain logs that evaluate does, and says what it inferred", async () => {
  const cli = startCli("inspect", writeLines("left-6-type3.msgs", MESSAGES.slice(0, 200)), "--truth", BUNDLED_TRUTH);
  await cli.printed(/Inferred .*type from the file's name and the team from what it sees[^]*200 with truth/);
  const [url] = await cli.printed(/http:\S+/);
  expect(await (await fetch(`${url}api/subject`)).json()).toMatchObject({ teamName: "Alpha", robotType: 3, unum: 6 });
});

test.for([
  ["a team that the agent is not in", () => [BUNDLED_MATCH, "--team", "Beta"], /plays for "Alpha"/],
  ["a missing file", () => ["gone\u001b[2J.msgs"], /gone\\u001b\[2J.msgs: there is no such file/],
  [
    "a monitor log among recordings",
    () => [BUNDLED_MATCH, fixture("monitor-roster.msgs.gz")],
    /is a monitor log.*WRONG_LOG_KIND/,
  ],
  [
    "truth from another match at the same times",
    () => [BUNDLED_MATCH, "--truth", changedTruth(({ ball: [x, y, z] }) => ({ ball: [x + 2, y, z] }))],
    /is not the truth of.*another match.*--no-truth.*TRUTH_MISMATCH/,
  ],
] as const)("names %s and exits with 1", async ([, args, cause]) => {
  expect(await startCli("inspect", ...args()).done).toMatchObject({ status: 1, stderr: expect.stringMatching(cause) });
});

test.for([
  ["truth of other times", () => changedTruth(({ time }) => ({ time: time + 100 })), /share no cycle/],
  ["truth without the agent", () => changedTruth(() => ({ players: {} })), /has no player left-6/],
  ["missing truth", () => "gone.jsonl", /gone.jsonl: there is no such file/],
  ["a recording given as truth", () => BUNDLED_MATCH, /Invalid truth/],
] as const)("refuses %s", async ([, truth, cause]) => {
  await expect(historyOf(writeRecording(MESSAGES.slice(0, 10)), truth())).rejects.toThrow(cause);
});

const withHeads = (change: (head: number[], key: string) => number[]) =>
  changedTruth(({ players }) => ({
    players: Object.fromEntries(Object.entries(players).map(([key, { head }]) => [key, { head: change(head, key) }])),
  }));

test.for([
  ["the ball elsewhere for a while", () => changedTruth(({ time, ball }) => ({ ball: time < 182 ? [9, 9, 0] : ball }))],
  ["the others elsewhere", () => withHeads((head, key) => (key === "left-6" ? head : [9, 9, 0.5]))],
  ["the agent looking elsewhere", () => withHeads((head) => [...head.slice(0, 3), 0, 0, 0, 1])],
  ["two runs in one file", () => changedTruth(({ time }) => ({ time: time < 190 ? time : time - 8 }))],
] as const)("refuses truth with %s, in the words of evaluate", async ([, makeTruth]) => {
  const [recording, truth] = [writeRecording(MESSAGES.slice(0, 200)), makeTruth()];
  const { code, message } = await evaluate({ recording, truth }).catch((error) => error);
  await expect(historyOf(recording, truth)).rejects.toMatchObject({ code, message: expect.stringContaining(message) });
});

test("refuses truth while the agent's number is unknown, and a recording without messages", async () => {
  const unnumbered = writeRecording(MESSAGES.slice(0, 10), { unum: undefined });
  await expect(historyOf(unnumbered, BUNDLED_TRUTH)).rejects.toThrow("--unum");
  await expect(historyOf(writeRecording([]))).rejects.toThrow("holds no whole message");
});
