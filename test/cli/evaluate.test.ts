import { existsSync, readFileSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { evaluate } from "pitchsight/analysis";
import { describe, expect, it } from "vitest";
import { reserveReportFile } from "../../src/apps/analysis/output/report-file.js";
import { messages, offEstimates, save, saveHostileMatch, truth } from "../analysis/match.js";
import { BUNDLED_MATCH, BUNDLED_TRUTH } from "../support/files.js";
import { startCli } from "../support/run-script.js";
import { coded } from "../support/thrown.js";

describe("pitchsight evaluate", () => {
  it("prints tables and writes a page, in which foreign names stay text", async () => {
    const recording = saveHostileMatch();
    const page = join(dirname(recording), "report.html");
    const { status, stdout } = await startCli("evaluate", recording, "--truth", BUNDLED_TRUTH, "--html", page).done;
    expect(status).toBe(0);
    expect(stdout).toMatch(/^ {2}Head position +mm( +[\d.]+){5} +250 +0$/m);
    expect(stdout).toContain("hacked=1>\\u001b[31m");
    expect(stdout).not.toContain("\u001b");
    const html = readFileSync(page, "utf8");
    expect(html).toContain("&#60;img/src=x");
    expect(html).not.toMatch(/<img|<b id/);
  });

  it("pools files with their own estimates as JSON", async () => {
    const files = [BUNDLED_MATCH, save("left-6.msgs", messages), "--truth", BUNDLED_TRUTH];
    const estimates = [offEstimates(), messages.map(() => ({}))].flatMap((lines) => [
      "--estimates",
      save("e.jsonl", lines),
    ]);
    const { stdout } = await startCli("evaluate", ...files, ...estimates, "--json").done;
    expect(JSON.parse(stdout).metrics.ballPosition).toMatchObject({ n: 400, missing: 200, mean: expect.closeTo(5.01) });
  });

  it("names the cause, fails and leaves no page when the truth is another match's", async () => {
    const other = save(
      "truth.jsonl",
      truth.map((line) => ({ ...line, time: line.time + 100 })),
    );
    const { status, stdout, stderr } = await startCli(
      "evaluate",
      BUNDLED_MATCH,
      "--truth",
      other,
      "--html",
      `${other}.html`,
    ).done;
    expect([status, stdout, existsSync(`${other}.html`)]).toEqual([1, "", false]);
    expect(stderr).toMatch(/another match.*TRUTH_MISMATCH/);
  });

  it("wants estimates for each recording", async () => {
    const { status, stderr } = await startCli("evaluate", BUNDLED_MATCH, BUNDLED_MATCH, "--estimates", "e.jsonl").done;
    expect([status, stderr]).toEqual([1, expect.stringContaining("2 recordings and 1 of --estimates")]);
  });
});

it("a page replaces an earlier report, and no other file under any name", async () => {
  const input = save("truth.jsonl", truth.slice(0, 1));
  const [link, page] = [`${input}.link.html`, `${input}.html`];
  symlinkSync(input, link);
  for (const path of [input, link]) await expect(reserveReportFile(path)).rejects.toEqual(coded("FILE_EXISTS"));
  await expect(reserveReportFile(join(page, "a.html"))).rejects.toEqual(coded("FILE_UNWRITABLE"));

  const report = await evaluate({ recording: BUNDLED_MATCH, estimates: offEstimates() });
  for (const note of ["first", "second"]) await (await reserveReportFile(page))({ ...report, notes: [note] });
  expect(readFileSync(page, "utf8")).toContain(">second<");
});
