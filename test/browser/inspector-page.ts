import type { Browser } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished, vi } from "vitest";
import { launchBrowser } from "./browser.js";

/** Starts a browser for this test file, and gives a function that opens an inspector in it. */
export function useInspectorPages() {
  let browser: Browser;
  beforeAll(async () => void (browser = await launchBrowser()));
  afterAll(() => browser.close());

  return async (url: string, viewport = { width: 1280, height: 720 }) => {
    const context = await browser.newContext({ viewport, permissions: ["clipboard-read", "clipboard-write"] });
    const page = await context.newPage();
    // Every test also checks that the page throws nothing, keeps its own policy and asks no one else.
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (note) => /Content Security|> attribute/i.test(note.text()) && faults.push(note.text()));
    page.on("request", (request) => request.url().startsWith(new URL(url).origin) || faults.push(request.url()));
    onTestFinished(async () => {
      await context.close();
      expect(faults).toEqual([]);
    });
    await page.goto(url);

    const text = (selector: string) => page.locator(selector).innerText();
    const shows = (index: number) => page.locator("#position", { hasText: `message ${index + 1} of` }).waitFor();
    return {
      page,
      text,
      shows,
      /** Waits until the page says this in passing. */
      says: (words: string) => page.locator("#status", { hasText: words }).waitFor(),
      /** The texts that show under the pointer. */
      tips: (selector: string) => page.locator(`${selector} > title`).allTextContents(),
      count: (selector: string) => page.locator(selector).count(),
      /** The frame on show. */
      index: async () => Number(/\d+/.exec(await text("#position"))?.[0]) - 1,
      async press(key: string, index: number) {
        await page.keyboard.press(key);
        await shows(index);
      },
      async scrub(index: number) {
        await page.locator("#raw span").first().waitFor();
        await page.locator("#scrub").fill(String(index));
        await shows(index);
      },
      /** Of a drawn thing, in pixels. */
      async centre(selector: string) {
        // A drawing may be replaced between being found and being measured.
        const { x, y, width, height } = await vi.waitUntil(() => page.locator(selector).first().boundingBox(), 10_000);
        return { x: x + width / 2, y: y + height / 2, width, height };
      },
    };
  };
}
