import { Agent, Field, Pipeline } from "pitchsight";
import { expect, onTestFinished, test } from "vitest";
import { History } from "../../src/apps/inspector/history.js";
import { captureFrame } from "../../src/apps/inspector/kept-frame.js";
import { serveInspector } from "../../src/apps/inspector/agent-site.js";
import { practice } from "../testing/practice-fixture.js";
import { useInspectorPages } from "./inspector-page.js";

const open = useInspectorPages();
const PATIENT = { timeout: 30_000 };

async function play(agent: Agent, cycles: number) {
  for (let cycle = 0; cycle < cycles; cycle++) await agent.step();
}

test("follows a live agent, holds a frame while it plays on, and takes up its next run", async () => {
  const { server } = await practice();
  const agent = await Agent.connect({ teamName: "Blue", unum: 7, port: server.port, inspect: true });
  onTestFinished(() => agent.close());
  const { page, index, press, shows, text, count } = await open(agent.inspectorUrl!);
  agent.beam(-3, 1);
  await play(agent, 50);
  await expect.poll(() => page.inputValue("#time"), PATIENT).toBe(agent.world.time!.toFixed(2));
  expect(await text("#subject")).toBe("Blue 7 · left side · type 0 · live");
  expect(await count("#pitch .self")).toBe(1);
  expect(await text("#estimates")).toContain("connect with monitor: true");

  const newest = await index();
  await press("ArrowLeft", newest - 1);
  await play(agent, 100);
  await page.locator("#position", { hasText: `message ${newest} of ${newest + 101}` }).waitFor();
  await press("End", newest + 100);
  await play(agent, 5);
  await shows(newest + 105);
  await press("ArrowLeft", newest + 104);

  await agent.close();
  await page.locator("#warning", { hasText: "has ended" }).waitFor();
  const inspect = { port: Number(new URL(agent.inspectorUrl!).port) };
  const next = await Agent.connect({ teamName: "Red", unum: 2, port: server.port, inspect });
  onTestFinished(() => next.close());
  await next.step();
  await page.locator("#subject", { hasText: "Red 2 · right side" }).waitFor();
  await page.locator("#live[aria-pressed=true]").waitFor();
});

test("says why there is no truth before kick-off, and shows it afterwards", async () => {
  const { server } = await practice();
  const ports = { port: server.port, monitor: { port: server.monitorPort } };
  const agent = await Agent.connect({ teamName: "Blue", inspect: true, ...ports });
  onTestFinished(() => agent.close());
  const { page, text } = await open(agent.inspectorUrl!);
  await play(agent, 30);
  await page.locator("#estimates", { hasText: "the game clock stands still, as before kick-off" }).waitFor();
  agent.monitor.trainer.dropBall();
  await play(agent, 150);
  await page.locator("#pitch .true-ball").waitFor();
  expect(await text("#estimates")).not.toContain("No truth");
});

test("panels and playhead agree when messages are forgotten, or the page says why not", async () => {
  const history = new History({ teamName: "Blue", robotType: 0, field: Field.from() }, { mostFrames: 200 });
  const pipeline = new Pipeline({ teamName: "Blue" });
  function feed(count: number) {
    for (let k = 0; k < count; k++) {
      const message = Buffer.from(`(time (now ${history.end / 50}))`);
      history.add(captureFrame(message, pipeline.take(message), pipeline.world), pipeline.world);
    }
  }
  feed(300);
  const server = await serveInspector(history, 0);
  onTestFinished(() => server.close());
  const { page, shows, press, says, text } = await open(server.url);
  const playhead = async () => Number(await page.inputValue("#scrub"));
  await shows(299);

  // The agent plays on between the page's look at the timeline and its request for a frame. A hidden page does not look.
  const setHidden = (value: boolean) =>
    page.evaluate(`void Object.defineProperty(document, "hidden", { value: ${value}, configurable: true })`);
  await setHidden(true);
  feed(30);
  await press("Home", 130);
  await setHidden(false);
  expect([await playhead(), await text("#raw")]).toEqual([130, "(time (now 2.6))"]);

  feed(500);
  await page.locator("#forgotten").waitFor();
  expect([await page.isVisible("#playhead"), await text("#raw")]).toEqual([false, "(time (now 2.6))"]);
  await press("ArrowRight", 630);
  await says("no longer kept");
  expect([await playhead(), await page.isVisible("#playhead"), await page.isVisible("#forgotten")]).toEqual([
    630,
    true,
    false,
  ]);

  feed(50);
  await press("Space", 879);
  await press("ArrowLeft", 878);
  await server.close();
  await page.keyboard.press("ArrowLeft");
  await says("does not answer");
  expect(await playhead()).toBe(878);
});
