import { Parser, printable } from "pitchsight";
import { expect, test } from "vitest";
import { testCaseOf } from "../../src/apps/inspector/test-case.js";
import { BUNDLED_TRUTH } from "../support/files.js";
import {
  historyOf,
  HOSTILE,
  hostileRecording,
  MESSAGES,
  mujocoRecording,
  troubledRecording,
  writeRecording,
} from "./recordings.js";
import { runVitest } from "./run-vitest.js";

test("copied frames pass under vitest, and fail once their message or pose is another", async () => {
  const troubled = await historyOf(troubledRecording(), BUNDLED_TRUTH);
  const small = await historyOf(writeRecording(["(GS (t 0))(See )"], { field: { length: 21, width: 14 } }));
  const passing = {
    first: testCaseOf(troubled, 0),
    seeing: testCaseOf(troubled, 1),
    betweenSees: testCaseOf(troubled, 99),
    withIssue: testCaseOf(troubled, 40),
    lost: testCaseOf(troubled, 205),
    fallen: testCaseOf(troubled, 230),
    untimed: testCaseOf(small, 0),
    hostile: testCaseOf(await historyOf(hostileRecording()), 4),
    mujoco: testCaseOf(await historyOf(mujocoRecording("exact")), 20),
    noisy: testCaseOf(await historyOf(mujocoRecording("noisy")), 20),
  };
  const outcomes = await runVitest({
    ...passing,
    otherBall: passing.seeing.replace("(B (pol 6.81", "(B (pol 6.91"),
    otherSpeech: passing.mujoco.replaceAll(/(MIC hear \(\S+ )\w{4}/g, "$1AAAA"),
    otherSide: passing.seeing.replace('"side": "left"', '"side": "right"'),
  });
  expect(outcomes).toEqual({
    ...Object.fromEntries(Object.keys(passing).map((name) => [name, "passed"])),
    otherBall: expect.stringContaining("Saw ball. Expected the position"),
    otherSpeech: expect.stringContaining("to deeply equal"),
    otherSide: expect.stringContaining("Expected the position to be within 0.05 m"),
  });
});

test("checks the pose against the truth where there is one", async () => {
  const file = writeRecording(MESSAGES.slice(0, 5));
  expect(testCaseOf(await historyOf(file, BUNDLED_TRUTH), 1)).toMatch(/world.self\?.head\).*, 0.05\); \/\/ the truth/);
  expect(testCaseOf(await historyOf(file), 1)).not.toContain("the truth");
});

test("keeps hostile text inside string literals, with nothing that a terminal or a page would obey", async () => {
  const history = await historyOf(hostileRecording());
  expect(new Parser().parse(history.at(4)!.content.message.toString()).heard[0]).toMatchObject({ message: HOSTILE });
  const source = testCaseOf(history, 4);
  expect(source).toContain("hacked");
  expect(source.replace(/"(?:[^"\\]|\\.)*"/g, "")).not.toContain("hacked");
  expect(source).not.toContain("<");
  expect(source.split("\n").map(printable)).toEqual(source.split("\n"));
});
