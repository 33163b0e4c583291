import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it, onTestFinished, vi } from "vitest";
import { readResults, writeResult } from "../../src/arena/match/result.js";
import { playSeries } from "../../src/arena/match/series.js";
import { folderWith } from "./teams.js";

const fixtureOf = (path: string, seconds = 1) => {
  const team = { path, kind: "module" as const, fingerprint: "", size: 1 };
  return { teams: [team, team], server: "simspark", engine: "embedded", halves: 1, seconds };
};
const listener = () => ({ onProgress() {}, onResult() {}, onFailure: vi.fn() });

it("gives up after three failures with no result, and clears an earlier try's log", { timeout: 300_000 }, async () => {
  const out = folderWith({ "none.mjs": "", "game-0/match.pslog": "old" });
  const options = { seeds: [0, 1, 2, 3], jobs: 1, out, log: false, signal: new AbortController().signal };
  const heard = listener();
  expect(await playSeries(fixtureOf(join(out, "none.mjs")), options, heard)).toEqual([]);
  expect(heard.onFailure.mock.calls.map(([, seed]) => seed)).toEqual([0, 1, 2]);
  expect(existsSync(join(out, "game-0"))).toBe(false);
});

it("starts more than ten jobs without a warning", async () => {
  const warn = vi.spyOn(process, "emitWarning");
  onTestFinished(() => warn.mockRestore());
  const stop = new AbortController();
  const options = { seeds: [...Array(11).keys()], jobs: 11, log: false, signal: stop.signal };
  const playing = playSeries(fixtureOf("a.mjs"), options, listener());
  stop.abort();
  expect(await playing).toEqual([]);
  expect(warn).not.toHaveBeenCalled();
});

it("skips a result that is still being written, and names one that is cut off or of other settings", async () => {
  const folder = folderWith({ "game-2.json.part": "{" });
  const figures = { goals: [1, 0], territory: [1, 0], shots: [1, 0], falls: [0, 0], fouls: [{}, {}], problems: [] };
  await writeResult(folder, fixtureOf("a.mjs"), { seed: 0, ...figures });
  expect((await readResults(folder)).results).toEqual([{ seed: 0, ...figures }]);

  await writeResult(folder, fixtureOf("a.mjs", 2), { seed: 1, ...figures });
  await expect(readResults(folder)).rejects.toThrow(/game-1.json is a game of another series: --seconds differs/);
  const path = join(folder, "game-1.json");
  writeFileSync(path, readFileSync(path).subarray(0, 50));
  await expect(readResults(folder)).rejects.toThrow(/Cannot read .*game-1.json/);
});
