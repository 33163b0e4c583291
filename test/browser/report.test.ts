import { pathToFileURL } from "node:url";
import { evaluate, renderHtmlReport, type Report } from "pitchsight/analysis";
import type { Browser } from "playwright-core";
import { afterAll, beforeAll, expect, it } from "vitest";
import { header, messages, offEstimates, save, saveHostileMatch, truth } from "../analysis/match.js";
import { BUNDLED_MATCH, BUNDLED_TRUTH } from "../support/files.js";
import { launchBrowser } from "./browser.js";

let browser: Browser;
beforeAll(async () => void (browser = await launchBrowser()));
afterAll(() => browser.close());

async function open(report: Report, width = 1200) {
  const page = await browser.newPage({ offline: true, viewport: { width, height: 900 } });
  const problems: string[] = [];
  const url = pathToFileURL(save("report.html", [renderHtmlReport(report)])).href;
  page.on("pageerror", (error) => problems.push(error.message));
  page.on("console", (message) => problems.push(message.text()));
  page.on("request", (request) => request.url() !== url && problems.push(request.url()));
  await page.goto(url);
  /** For each plot, whether it has pixels of a series' colour. Axes and grid are grey. */
  const painted = () =>
    page.$$eval("figure canvas", (canvases) =>
      (canvases as HTMLCanvasElement[]).map((canvas) => {
        const { data } = canvas.getContext("2d")!.getImageData(0, 0, canvas.width, canvas.height);
        return data.some((red, k) => k % 4 === 0 && data[k + 3]! > 100 && Math.abs(red - data[k + 1]!) > 60);
      }),
    );
  return { page, problems, painted };
}

it("draws every plot offline, and shows values under the pointer", async () => {
  const report = await evaluate(BUNDLED_MATCH);
  const { page, problems, painted } = await open(report);
  await expect.poll(painted).toEqual(Array(11).fill(true));
  expect(await page.locator(".card").first().innerText()).toContain(
    (1000 * report.metrics.headPosition.median!).toPrecision(3),
  );
  await page.locator(".time .u-over").hover();
  await expect.poll(() => page.locator(".time .u-value").first().innerText()).toMatch(/^1[89]\d/);
  expect(problems).toEqual([]);
});

it("keeps foreign names as text, and fits a phone", async () => {
  const { page, problems } = await open(await evaluate({ recording: saveHostileMatch(), truth: BUNDLED_TRUTH }), 390);
  expect(await page.locator("main").innerText()).toContain("</script><img/src=x/onerror=window.hacked=1>\\u001b[31m");
  expect(await page.locator("img, b").count()).toBe(0);
  expect(await page.evaluate("[window.hacked, document.documentElement.scrollWidth]")).toEqual([undefined, 390]);
  expect(problems).toEqual([]);
});

it("shows an estimator that knows nothing, against sparse truth", async () => {
  const sparse = save(
    "truth.jsonl",
    truth.filter((_, k) => k % 10 === 0),
  );
  const report = await evaluate({ recording: BUNDLED_MATCH, truth: sparse, estimates: messages.map(() => ({})) });
  const { page, problems, painted } = await open(report);
  await expect.poll(painted).toEqual(report.plots.map(() => true));
  expect(await page.locator("main").innerText()).toMatch(/truth is too sparse[^]*no uncertainty[^]*too little data/);
  expect(problems).toEqual([]);
});

it("shows the worst cycle, explains its words, and draws timelines on the same axes", async () => {
  const estimates = offEstimates();
  estimates[300]!.self.head.position[0] += 9.69;
  const report = await evaluate([{ recording: BUNDLED_MATCH, estimates }, BUNDLED_MATCH]);
  const { page, problems } = await open(report);
  expect(await page.locator(".card").first().innerText()).toMatch(
    /On each image[^]*median[^]*in any cycle, seen or not: 9,700 mm/,
  );
  expect(await page.locator("dt").allInnerTexts()).toEqual(
    expect.arrayContaining(["within", "false", "honest", "heavy tails", "differs", "Server time", "Game time"]),
  );
  const axes = await page.$$eval(".time canvas", (canvases) =>
    (canvases as HTMLCanvasElement[]).map((canvas) => {
      const { data, width } = canvas.getContext("2d")!.getImageData(0, 0, canvas.width, canvas.height);
      return data.filter((_, k) => (k >> 2) % width < 70 || k >> 2 >= 190 * width).join();
    }),
  );
  expect([axes.length, new Set(axes).size]).toEqual([2, 1]);
  expect(problems).toEqual([]);
});

it("says what each card covers, and shows a missing estimate as no distance", async () => {
  const estimates = offEstimates().map((estimate, k) => (k < 400 ? estimate : { ...estimate, ball: {}, players: [] }));
  const { page } = await open(await evaluate({ recording: BUNDLED_MATCH, estimates }));
  expect(await page.locator(".card").nth(2).innerText()).toMatch(
    /^Ball position\s+While in view\s+20.0 mm median\s+95 % of those stated within 20.0 mm\s+No estimate in \d+ of \d+\s+Worst in any cycle, seen or not: 20.0 mm$/,
  );
  expect(await page.locator("main").innerText()).not.toContain("10,000");
});

it("lists each episode once, with its cause, and keeps start-up apart", async () => {
  const [estimates, moved] = [offEstimates(), structuredClone(truth)];
  estimates[3]!.self.head.position[0] += 9.69;
  // For 4 s the agent misses that right 1 was put elsewhere. Later it misplaces a teammate that nothing happened to.
  const from = moved.findIndex(({ time }) => time === estimates[100]!.time);
  for (const [k, line] of moved.slice(from, from + 200).entries()) line.players["right-1"]!.head[1]! += 5 - k / 100;
  estimates[600]!.players[0]!.head[0] += 0.97;
  const input = { recording: BUNDLED_MATCH, truth: save("truth.jsonl", moved), estimates };
  const { page } = await open(await evaluate([input, input]));
  const section = page.locator("section", { hasText: "Worst moments" }).last();
  const rowsOf = (name: string) => section.locator("tbody", { hasText: `${name} in any cycle` }).locator("tr");
  const [first, second] = await rowsOf("Player position").allInnerTexts();
  expect(first).toMatch(/5,000 mm.*right-1\s+teleported 0.0 s before/);
  expect(second).toMatch(/1,000 mm.*left-1\s+(in view at \d+ m|head out of view)/);
  expect(await section.locator(".scroll").evaluate((box) => box.scrollWidth - box.clientWidth)).toBe(0);
  expect(await rowsOf("Head position").first().innerText()).toContain("10.0 mm");
  expect(await section.innerText()).toMatch(/first 50 cycles.*head position 9,700 mm/);
});

it("prints each group of worst moments on one page", async () => {
  const { page } = await open(await evaluate(BUNDLED_MATCH));
  await page.emulateMedia({ media: "print" });
  // Columns break as pages do, and a script can see where.
  const groups = await page.evaluate(() => {
    const section = document.querySelector<HTMLElement>("section:last-of-type")!;
    section.style.cssText = "height: 205px; columns: 680px; column-fill: auto";
    const pages = [...section.querySelectorAll("tr")].slice(1).map((row) => {
      return { starts: row.cells[0]!.textContent !== "", x: row.getBoundingClientRect().x };
    });
    return {
      pages: new Set(pages.map(({ x }) => x)).size,
      split: pages.filter((row, k) => !row.starts && row.x !== pages[k - 1]!.x).length,
    };
  });
  expect(groups.pages).toBeGreaterThan(3);
  expect(groups.split).toBe(0);
});

it.each([390, 900, 1400])("prints every column and plot from a window of %i px", async (width) => {
  const recording = save(`${"a-long-name".repeat(9)}.msgs`, [header, ...messages]);
  const { page } = await open(await evaluate({ recording, truth: BUNDLED_TRUTH, estimates: offEstimates() }), width);
  await page.emulateMedia({ media: "print" });
  // Printing lays the page out at the paper's width, here A4 less its margins, and fires no resize event.
  const cutOff = await page.evaluate(() => {
    document.body.style.width = "680px";
    const parts = [...document.querySelectorAll("th, td, canvas")];
    return parts.filter((part) => part.getBoundingClientRect().right > 681).map((part) => part.outerHTML);
  });
  expect(cutOff).toEqual([]);
});
