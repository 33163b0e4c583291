// What the page shows is there, and can be read.
import { Field, Pipeline } from "pitchsight";
import { expect, test } from "vitest";
import { History } from "../../src/apps/inspector/history.js";
import { captureFrame } from "../../src/apps/inspector/kept-frame.js";
import { MARK } from "../../src/apps/inspector/protocol.js";
import { timelineOf } from "../../src/apps/inspector/views.js";
import { answeredRecording, historyOf, MESSAGES, serve, writeRecording } from "../inspector/recordings.js";
import { BUNDLED_MATCH } from "../support/files.js";
import { useInspectorPages } from "./inspector-page.js";

const open = useInspectorPages();
const openFile = async (file: string) => open(await serve(await historyOf(file)));

test("a number that is undefined while the agent skips percepts leaves a gap", async () => {
  const lines = MESSAGES.slice(0, 700).flatMap((message, k) => {
    const debug = { height: k < 100 ? k % 10 : k < 600 ? null : 100 + (k % 10) };
    return k % 3 === 0 ? [message, JSON.stringify({ sent: "", debug })] : [message];
  });
  const { page } = await openFile(writeRecording(lines, { version: 2 }));
  await page.locator("#traces canvas").waitFor();
  const hasCurve = `[0.12, 0.3, 0.5, 0.7, 0.95].map((share) => {
    const canvas = document.querySelector("#traces canvas");
    const { data } = canvas.getContext("2d").getImageData(canvas.width * share, 0, 1, canvas.height);
    return data.some((value, k) => k % 4 === 2 && value > 200);
  })`;
  await expect.poll(() => page.evaluate(hasCurve)).toEqual([true, false, false, false, true]);
});

test("a step after a parse issue shows the new message from its start", async () => {
  const messages = MESSAGES.slice(0, 60).with(40, MESSAGES[40]!.replace(/\(L \(pol \S+/, "(L (pol nan"));
  const { page, shows, press } = await openFile(writeRecording(messages));
  await shows(1);
  const scroll = () => page.evaluate("document.getElementById('raw').scrollTop");
  await page.click("#lanes .target >> nth=0");
  await shows(40);
  expect(await scroll()).toBeGreaterThan(300);
  await press("ArrowRight", 41);
  expect(await scroll()).toBe(0);
});

test("a line end's tip has line breaks, and its diamond is in the legend and leaves the ball in sight", async () => {
  const both = "(L (pol 1 0 -60) (pol 2 20 -10)) (L (pol";
  const { page, scrub, tips, count } = await openFile(
    writeRecording(MESSAGES.slice(0, 5).with(4, MESSAGES[4]!.replace("(L (pol", both))),
  );
  await scrub(4);
  const all = await tips(":is(#camera, #pitch) :is(.real-end, .cut-end, .disputed-end)");
  expect(all.length).toBeGreaterThan(10);
  for (const tip of all) expect(tip).toMatch(/^Line end: [^\\]*\n[^\\]*$/);
  for (const view of ["#camera", "#pitch"]) expect(await count(`${view}-legend .disputed-end`), view).toBe(1);
  const diamond = `((end) => [getComputedStyle(end).fill, !!end.parentNode.querySelector(".disputed-end ~ .ball")])`;
  expect(await page.evaluate(`${diamond}(document.querySelector("#pitch .disputed-end"))`)).toEqual([
    "rgba(0, 0, 0, 0)",
    true,
  ]);
});

test("a long name leaves its value in sight, and a late change of a long text shows on the timeline", async () => {
  const name = "distance_from_the_ball_to_the_nearest_post";
  const [plan, essay] = [`${"walk to the ball, ".repeat(3)}then`, "word ".repeat(60)];
  const file = answeredRecording(90, (k) => ({
    debug: { [name]: 12.5, plan: `${plan} ${k < 30 ? "pass" : "shoot"}`, essay: essay + (k < 60) },
  }));
  const { page, shows, press, centre, text } = await openFile(file);
  await shows(1);
  const [panel, value] = [await centre("#debug"), await centre("#debug dd:text('12.5')")];
  expect(value.width).toBeGreaterThan(80);
  expect(value.x + value.width / 2).toBeLessThan(panel.x + panel.width / 2);
  const button = await centre("#debug button");
  expect(button.x + button.width / 2).toBeLessThan(value.x - value.width / 2);
  await expect.poll(() => text("#traces")).toContain(`${plan} shoot`);
  await press(".", 30);
  await press(".", 60);
  expect(await page.locator("#traces .trace-name").first().getAttribute("title")).toBe(name);
});

test("state bands have a colour key, and a flat curve's ticks differ", async () => {
  const file = answeredRecording(600, (k) => ({
    debug: { state: k === 300 ? "kick" : "walk", x: k < 9 ? 100.06 : 100.2 },
  }));
  const { page } = await openFile(file);
  const colours = (selector: string, property: string) =>
    page.evaluate(`[...document.querySelectorAll("${selector}")].map((each) => getComputedStyle(each).${property})`);
  await expect.poll(() => page.locator("#traces .key li").allTextContents()).toEqual(["walk", "kick"]);
  const [walk, kick] = (await colours("#traces .swatch", "backgroundColor")) as string[];
  expect(await colours("#traces .states rect:not(.target)", "fill")).toEqual([walk, kick, walk]);

  await page.addInitScript(`{
    const { fillText } = CanvasRenderingContext2D.prototype;
    window.ticks = [];
    CanvasRenderingContext2D.prototype.fillText = function (...given) {
      ticks.push(given[0]);
      fillText.apply(this, given);
    };
  }`);
  await page.reload();
  await expect.poll(() => page.evaluate("ticks.slice(-2)")).toEqual(["100.06", "100.2"]);
});

test("a click anywhere on a fall's mark goes to its start", async () => {
  const history = await historyOf(BUNDLED_MATCH);
  const { page, shows, centre } = await open(await serve(history));
  await shows(1);
  const { x, y, width } = await centre("#lanes .fall");
  expect(width).toBeGreaterThan(50);
  await page.mouse.click(x + width / 3, y);
  await shows(timelineOf(history, 0).marks.findIndex((mark) => mark & MARK.fall));
});

test("copies the test of a paused live message that has since been dropped", async () => {
  const agent = { teamName: "Alpha", robotType: 3, side: "left" } as const;
  const history = new History({ ...agent, field: Field.from() }, { mostFrames: 100 });
  const pipeline = new Pipeline(agent);
  const feed = (from: number, to: number) => {
    for (const message of MESSAGES.slice(from, to).map((text) => Buffer.from(text)))
      history.add(captureFrame(message, pipeline.take(message), pipeline.world), pipeline.world);
  };
  feed(0, 100);
  const url = await serve(history);
  const { page, shows, press, text } = await open(url);
  await shows(99);
  await press("ArrowLeft", 98);
  const expected = await (await fetch(`${url}api/test/98`)).text();
  feed(100, 300);
  await page.locator("#forgotten").waitFor();
  await page.click("#copy");
  await page.locator("#test-status", { hasText: "Copied" }).waitFor();
  expect(await text("#test-source")).toBe(expected);
});
