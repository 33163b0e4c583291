// Getting to a moment: keys, marks, the time box and the address.
import { expect, test } from "vitest";
import { timelineOf } from "../../src/apps/inspector/views.js";
import { historyOf, MESSAGES, serve, troubledRecording, writeRecording } from "../inspector/recordings.js";
import { BUNDLED_MATCH, BUNDLED_TRUTH } from "../support/files.js";
import { useInspectorPages } from "./inspector-page.js";

const open = useInspectorPages();
const serveStart = async (count: number) => serve(await historyOf(writeRecording(MESSAGES.slice(0, count))));

test("steps, scrubs, plays and pauses, by keyboard and by mouse", async () => {
  const history = await historyOf(BUNDLED_MATCH, BUNDLED_TRUTH);
  const { page, shows, press, index, text, centre } = await open(await serve(history));
  await shows(1);
  await press("ArrowRight", 2);
  await press("Shift+ArrowRight", 52);
  await press("ArrowLeft", 51);
  await page.click("#next");
  await shows(52);
  await press("End", 799);
  await press("Home", 0);
  const errors = timelineOf(history, 0).ballErrors.map((error) => error ?? 0);
  await press("b", errors.indexOf(Math.max(...errors)));
  await page.keyboard.type("t185");
  await press("Enter", 200);

  const lanes = await centre("#lanes");
  await page.mouse.click(lanes.x - lanes.width / 4 - 20, lanes.y);
  await expect.poll(index).toBeLessThan(200);
  expect(Math.abs((await centre("#playhead")).x - (lanes.x - lanes.width / 4 - 20))).toBeLessThan(2);

  await page.keyboard.press("Space");
  await expect.poll(index, { timeout: 30_000 }).toBeGreaterThan(210);
  await page.keyboard.press("Space");
  expect(await text("#play")).toBe("Play");
  await page.selectOption("#speed", "4");
  await page.click("#play");
  await shows(799);
  await page.locator("#play", { hasText: "Play" }).waitFor();

  await page.keyboard.press("?");
  expect(await text("#help-dialog")).toContain("Play or pause");
});

test("marks a parse issue, a fall and a lost pose, jumps to them and says what happened", async () => {
  const { page, shows, press, text, count } = await open(await serve(await historyOf(troubledRecording())));
  await shows(1);
  expect([await count("#lanes .issue"), await count("#lanes .fall"), await count("#lanes .lost")]).toEqual([1, 1, 2]);
  expect(await page.locator("#errors").isVisible()).toBe(false);
  await press("n", 40);
  expect(await text("#issues")).toContain("nan");
  await press("n", 200);
  expect(await text("#alerts")).toMatch(/No pose \(drifted\).*fallen on its left side/s);
  expect(await count("#pitch .self")).toBe(0);
  await press("p", 40);
});

test("a click on or near an issue's mark goes to that very message, and shows the bad item", async () => {
  // Far more messages than pixels.
  const messages = Array.from({ length: 6000 }, (_, k) => `(time (now ${k / 50}))`);
  const joints = "(HJ (n hj1) (ax 0))".repeat(30);
  const bad = {
    1001: "(L (pol nan 1 2) (pol 3 4 5))",
    2503: `(L (pol 1 2 3) (pol ${"4".repeat(70)}x 5 6))`,
    4999: "(B (pol 1))",
  };
  for (const [at, item] of Object.entries(bad))
    messages[+at] += `${joints}(See (F1L (pol 1 2 3)) ${item} (L (pol 1 2 3) (pol 4 5 6)))`;
  const { page, shows, centre } = await open(await serve(await historyOf(writeRecording(messages))));
  await shows(0);
  for (const [k, [at, item]] of Object.entries(bad).entries()) {
    const { x, y } = await centre(`#lanes .issue >> nth=${k}`);
    await page.mouse.click(x + 3 * (k - 1), y);
    await shows(+at);
    expect((await page.locator("#raw mark").allTextContents()).join("")).toBe(item);
    const [mark, panel] = [await centre("#raw mark"), await centre("#raw")];
    expect(Math.abs(mark.y - panel.y)).toBeLessThan(panel.height / 2);
  }
  await page.keyboard.press("ArrowRight");
  await page.locator("#raw mark").waitFor({ state: "detached" });
});

test("the time box shows the true time, and Escape cancels", async () => {
  const { page, shows, press, says, index, text } = await open(await serveStart(400));
  const isTrue = async () => (await page.inputValue("#time")) === (181 + (await index()) / 50).toFixed(2);
  await shows(1);
  await page.selectOption("#speed", "0.25");
  await page.keyboard.press("Space");
  await expect.poll(index, { timeout: 30_000 }).toBeGreaterThan(3);
  await page.click("#time");
  expect(await text("#play")).toBe("Play");
  await expect.poll(isTrue).toBe(true);

  await page.keyboard.type("99999");
  await press("Enter", 399);
  await says("run from 181.00 s to 188.98 s");
  expect(await page.inputValue("#time")).toBe("188.98");
  await page.keyboard.type("t99999");
  await page.keyboard.press("Enter");
  expect(await page.inputValue("#time")).toBe("188.98");

  await page.keyboard.type("t183");
  await page.keyboard.press("Escape");
  expect(await page.inputValue("#time")).toBe("188.98");
  await press("ArrowLeft", 398);
});

test("the address holds the moment", async () => {
  const url = await serveStart(100);
  const { page, shows, press, scrub, says } = await open(url);
  await scrub(60);
  await press("ArrowRight", 61);
  await expect.poll(() => page.url()).toBe(`${url}#message=62`);
  await page.reload();
  await shows(61);
  await page.goto(`${url}#message=5000`);
  await shows(99);
  await says("no message 5000");
});

test("says so when a key has nothing to go to, and Space does not reopen the help", async () => {
  const { page, shows, press, says, text } = await open(await serveStart(200));
  await shows(1);
  const words = { n: "no later issue", h: "error of the head", b: "error of the ball", ".": "no later change" };
  for (const [key, said] of Object.entries(words)) {
    await page.keyboard.press(key);
    await says(said);
  }
  await press("Home", 0);
  await page.keyboard.press("ArrowLeft");
  await says("first message");

  await page.selectOption("#speed", "0.1");
  await page.click("#help");
  await page.click("#help-dialog button");
  await page.keyboard.press("Space");
  expect([await page.isVisible("#help-dialog"), await text("#play")]).toEqual([false, "Pause"]);
});
