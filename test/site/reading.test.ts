// The site in Chromium, in a laptop's window.
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Browser, Page } from "playwright-core";
import { afterAll, beforeAll, expect, test } from "vitest";
import { launchBrowser } from "../browser/browser.js";
import { contentOf, pagesIn, SITE, textOf } from "./pages.js";

const BASE = pathToFileURL(join(SITE, "/")).href;
const LAPTOP = { width: 1280, height: 720 };

let browser: Browser;
let page: Page;
beforeAll(async () => {
  browser = await launchBrowser();
  page = await browser.newPage({ viewport: LAPTOP });
  page.setDefaultTimeout(120_000);
});
afterAll(() => browser?.close());

/** Where the results lead, best first. */
async function search(query: string) {
  await page.goto(`${BASE}index.html`);
  await page.click("#tsd-search-trigger");
  await page.fill("#tsd-search-input", query);
  const results = page.locator("#tsd-search-results a");
  return (await results.evaluateAll((links) => links.map((link) => link.href))).map((url) => url.slice(BASE.length));
}

test.each([
  ["Agent.connect", "classes/pitchsight.Agent.html#connect"],
  ["ParsedLineWithFlags", "classes/pitchsight.ParsedLineWithFlags.html"],
  ["world.ball", "classes/pitchsight.WorldModel.html#ball"],
  ["getLine()", "classes/pitchsight.SeenPerceptor.html#getline"],
  ["agent.lookAt(point)", "classes/pitchsight.Agent.html#lookat"],
  ["58°", "documents/perception.html#line-ends"],
  ["unit test", "documents/testing.html"],
  ["real time", "documents/agents.html#real-time-and-sync-mode"],
])("a search for %s finds what was meant first", async (query, address) => {
  expect((await search(query))[0]).toBe(address);
});

test.each([
  ["INIT_REFUSED", /^documents\/agents.html#error-codes$/, /ErrorCode/],
  ["heavy tails", /^documents\/evaluation.html#./, /#verdict$/],
])("a search for %s finds the guide's section and the comment", async (query, section, comment) => {
  expect(await search(query)).toEqual(
    expect.arrayContaining([section, comment].map((it) => expect.stringMatching(it))),
  );
});

test("the keys open a result, and a search without one says so", async () => {
  expect(await search("see: nothing ~^")).toEqual([]);
  expect(await page.locator("#tsd-search-status").innerText()).toMatch(/^Nothing has/);
  const [first] = await search("world.ball");
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await page.waitForURL(BASE + first);
});

test("ParsedLineWithFlags shows its picture", async () => {
  await page.goto(`${BASE}classes/pitchsight.ParsedLineWithFlags.html`);
  expect(await page.locator(".col-content img").evaluate((image) => image.naturalWidth)).toBeGreaterThan(0);
});

test.each([
  ["classes/pitchsight.ParsedLineWithFlags.html", "endflag1", [/True if/, /±58°/, /±60°/, /2° allow for noise/]],
  ["classes/pitchsight.SeenPerceptor.html", "getline", [/metres/, /degrees/, /camera frame/]],
  ["classes/pitchsight.Agent.html", "getscenegraphplayer", [/index/, /-1/]],
  ["interfaces/pitchsight.AgentOptions.html", "teamname", [/backslash/]],
])("%s#%s explains itself", (address, anchor, facts) => {
  const member = contentOf(address)
    .split('<section class="tsd-panel tsd-member')
    .find((html) => html.includes(` id="${anchor}"`));
  for (const fact of facts) expect(textOf(member!).replace(/\s+/g, " ")).toMatch(fact);
});

test.each([LAPTOP.width, 390])("nothing sticks out of a guide's column in a window of %i px", async (width) => {
  // The layout needs no script, and without them a page loads several times faster.
  const page = await browser.newPage({ viewport: { ...LAPTOP, width }, javaScriptEnabled: false });
  const tooWide: string[] = [];
  for (const address of ["index.html", ...pagesIn("documents")]) {
    await page.goto(BASE + address);
    const overflow = await page.locator(".col-content").evaluate((column, tablesMayScroll) => {
      const boxes = [document.documentElement, ...(tablesMayScroll ? [] : column.querySelectorAll("table"))];
      const edges = [...column.querySelectorAll("table, pre, img")].map((item) => item.getBoundingClientRect().right);
      const pastColumn = Math.max(...edges) - column.getBoundingClientRect().right;
      return Math.max(pastColumn, ...boxes.map((box) => box.scrollWidth - box.clientWidth));
    }, width < LAPTOP.width);
    if (overflow > 1) tooWide.push(`${address}: ${overflow} px`);
  }
  expect(tooWide).toEqual([]);
});
