import { expect, test } from "vitest";
import { answeredRecording, historyOf, mujocoRecording, serve } from "../inspector/recordings.js";
import { BUNDLED_MATCH, BUNDLED_TRUTH } from "../support/files.js";
import { useInspectorPages } from "./inspector-page.js";

const open = useInspectorPages();
const serveMatch = async () => serve(await historyOf(BUNDLED_MATCH, BUNDLED_TRUTH));
const boxesOf = (page, selector: string) =>
  page.locator(selector).evaluateAll((all) => all.map((one) => one.getBoundingClientRect().toJSON()));
/** A text's box reaches past its letters by a pixel or so. */
const overlap = (a, b) => Math.min(a.right - b.left, b.right - a.left, a.bottom - b.top, b.bottom - a.top) > 2;

test("fits 1280 x 720 with the truth and three plots, and panels fold and enlarge", async () => {
  const file = answeredRecording(100, (k) => ({ debug: { a: k, b: -k, c: k % 7 } }));
  const { page, shows, centre } = await open(await serve(await historyOf(file, BUNDLED_TRUTH)));
  await shows(1);
  await expect.poll(() => page.locator("#traces canvas").count()).toBe(3);
  const panels = await boxesOf(page, "section");
  expect(panels).toHaveLength(8);
  for (const { right, bottom, height } of panels)
    expect([right <= 1280, bottom <= 720, height > 100]).toEqual([true, true, true]);
  expect(overlap((await boxesOf(page, "#error-legend"))[0], (await boxesOf(page, "#errors .plot"))[0])).toBe(false);

  const before = await centre("#raw");
  await page.getByLabel("Enlarge Raw message").click();
  expect((await centre("#raw")).width).toBeGreaterThan(1200);
  expect((await centre("#raw")).height).toBeGreaterThan(2 * before.height);
  await page.keyboard.press("Escape");
  expect(await centre("#raw")).toEqual(before);

  const pitch = await centre("#pitch");
  for (const name of ["Debug values", "Commands", "ParsedData"]) await page.getByLabel(`Fold ${name}`).click();
  expect((await centre("#raw")).width).toBeGreaterThan(1000);
  await page.getByLabel("Fold Raw message").click();
  expect((await centre("#pitch")).height).toBeGreaterThan(pitch.height + 80);
  await page.getByLabel("Unfold Raw message").click();
  expect(await page.isVisible("#raw")).toBe(true);
});

test("panels keep their scroll over messages without a See", async () => {
  const { page, shows, press } = await open(await serveMatch());
  await shows(1);
  const scrolls = (script = "") =>
    page.evaluate(`["raw", "parsed", "estimates"].map((id) => document.getElementById(id).scrollTop ${script})`);
  await scrolls("= 100000");
  const ends = (await scrolls()) as number[];
  expect(ends[0]).toBeGreaterThan(600);
  for (const index of [2, 3, 4]) {
    await press("ArrowRight", index);
    expect(await scrolls()).toEqual(ends);
  }
});

test.for([
  ["a match", () => historyOf(BUNDLED_MATCH), 52],
  ["30 landmarks", () => historyOf(mujocoRecording("exact")), 20],
] as const)("labels cover neither each other nor a robot or the ball, with %s", async ([, history, index]) => {
  const { page, scrub } = await open(await serve(await history()));
  await scrub(index);
  for (const view of ["#camera", "#pitch"]) {
    const labels = await boxesOf(page, `${view} :is(.name, .unum)`);
    const symbols = await boxesOf(page, `${view} :is(.ball, .teammate, .opponent, .landmark)`);
    expect(labels.length).toBeGreaterThan(5);
    expect(
      labels.filter((one) => [...labels, ...symbols].some((other) => other !== one && overlap(one, other))),
    ).toEqual([]);
  }
});

test("fits a narrow window, with the timeline in reach", async () => {
  const { page, shows, centre } = await open(await serveMatch(), { width: 380, height: 800 });
  await shows(1);
  expect(await page.evaluate("document.documentElement.scrollWidth")).toBeLessThanOrEqual(380);
  expect((await centre("#pitch .grass")).width).toBeGreaterThan(280);
  expect((await centre("#scrub")).y).toBeLessThan(800);
});
