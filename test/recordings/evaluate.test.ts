import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { evaluate, type Report } from "pitchsight/analysis";
import { beforeAll, describe, expect, it } from "vitest";
import { RECORDINGS, ROOT } from "../support/files.js";

function evaluateFolder(name: string) {
  const folder = join(RECORDINGS, name);
  const files = readdirSync(folder).filter((file) => /^(left|right)-/.test(file));
  return evaluate(files.map((file) => join(folder, file)));
}

/** A figure as a page's table states it, in metres for one that is given in millimetres. */
function stated(page: string, row: string, column: string) {
  const rows = readFileSync(join(ROOT, page), "utf8")
    .split("\n")
    .map((line) => line.split("|").map((cell) => cell.trim()));
  const index = rows.findIndex((cells) => cells[1] === row);
  const header = rows.slice(0, index).findLast((cells) => cells.includes(column))!;
  const cell = rows[index]![header.indexOf(column)]!;
  return parseFloat(cell) / (cell.includes(" mm") ? 1000 : 1);
}

const README_ROWS = {
  headPosition: "Own head's position",
  headOrientation: "Own head's orientation",
  ballPosition: "Ball position",
  ballInOneSecond: "Ball one second ahead",
  playerPosition: "Other players",
};
const GUIDE_ROWS = {
  headPosition: "Head position, on an image",
  headPositionBetweenSees: "Head position, between images",
  headOrientation: "Head orientation, on an image",
  headOrientationBetweenSees: "Head orientation, between images",
  ballPosition: "Ball position",
  ballHeight: "Ball height",
  ballJustLost: "Ball in its first second out of view",
  ballVelocityMoving: "Ball velocity, moving",
  ballInOneSecond: "Ball one second ahead",
  playerPosition: "Player position",
};

describe.each([
  ["match", "Match"],
  ["drill", "Drill"],
])("evaluate on the whole %s", (name, column) => {
  let report: Report;
  beforeAll(async () => void (report = await evaluateFolder(name)));

  function expectStated(page: string, rows: Record<string, string>, column: string) {
    for (const [metric, row] of Object.entries(rows)) {
      const { mean } = report.metrics[metric as keyof Report["metrics"]];
      expect.soft(mean! / stated(page, row, column), `${page}: ${row} is ${mean}`).toBeLessThan(1.1);
    }
  }

  it("gives errors no more than a tenth above those that the docs state", () => {
    expectStated("docs/world-model.md", GUIDE_ROWS, column);
    if (name === "match") expectStated("README.md", README_ROWS, "pitchsight");
    expect(report.ghostPlayers).toBe(0);
  });

  it("scores the frames of the reference score", () => {
    // Another estimator's score from an independent scorer. Which frames count does not depend on the estimator.
    const reference = JSON.parse(readFileSync(join(RECORDINGS, name, "fcportugal.json"), "utf8"));
    for (const [metric, { n }] of Object.entries(report.metrics)) expect(n, metric).toBe(reference[metric].n);
  });

  it("recovers the server's noise and drag", () => {
    const measured = {
      distanceNoise: 0.0986,
      horizontalNoise: 0.149,
      verticalNoise: 0.124,
      flightDrag: 0.386,
      rollingDrag: 1.063,
    };
    for (const [fit, { value, differs }] of Object.entries(report.fits)) {
      expect(Math.abs(value! / measured[fit as keyof typeof measured] - 1), fit).toBeLessThan(0.05);
      expect(differs, fit).toBe(false);
    }
  });
});

it("a whole team's beliefs keep the guide's bounds, through goals and restarts", async () => {
  const { shares } = (await evaluateFolder("team")).everyCycle;
  expect(Object.keys(shares)).toHaveLength(8);
  for (const [name, { percent }] of Object.entries(shares)) {
    const bound = stated("docs/world-model.md", `\`${name}\``, "Bound");
    if (name.endsWith("False")) expect.soft(percent, name).toBeLessThanOrEqual(bound);
    else expect.soft(percent, name).toBeGreaterThanOrEqual(bound);
  }
});
