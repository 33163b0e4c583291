// What the user's own code shows: debug values, shapes, commands, an estimator and observations.
import { join } from "node:path";
import { Agent } from "pitchsight";
import { expect, onTestFinished, test } from "vitest";
import { goalkeeper, shoot } from "../../examples/goalkeeper.js";
import { answeredRecording, historyOf, HOSTILE, HOSTILE_SHOWN, serve } from "../inspector/recordings.js";
import { BUNDLED_TRUTH, scratchFolder } from "../support/files.js";
import { practice } from "../testing/practice-fixture.js";
import { useInspectorPages } from "./inspector-page.js";

const open = useInspectorPages();

test("the goalkeeper shows its state and its predicted crossing point, live and from its recording", async () => {
  const { server } = await practice();
  const record = join(scratchFolder(onTestFinished), "keeper.msgs");
  const ports = { port: server.port, monitor: { port: server.monitorPort } };
  const agent = await Agent.connect({ teamName: "Blue", unum: 1, inspect: true, record, ...ports });
  onTestFinished(() => agent.close());
  const keepGoal = goalkeeper(agent);
  for (let cycle = 0; cycle < 110; cycle++) {
    keepGoal(await agent.step());
    if (cycle === 50) shoot(agent, 0.7);
  }

  const live = await open(agent.inspectorUrl!);

  async function expectSave({ page, text, centre }: typeof live) {
    await page.locator("#debug", { hasText: /state\s*save left/ }).waitFor();
    await page.locator("#traces .states text", { hasText: "save left" }).waitFor();
    expect(await page.locator("#traces .trace-name").allTextContents()).toEqual(["state", "ball speed", "crossing y"]);
    expect(Number(/crossing y\s*(\S+)/.exec(await text("#debug"))![1])).toBeCloseTo(0.7, 1);
    expect(await text("#commands")).toMatch(/user\s*laj2: \(lae2 /);
    const [field, point] = [await centre("#pitch .grass"), await centre("#pitch .drawn-area")];
    expect(((point.x - field.x) * 30) / field.width).toBeCloseTo(-15, 0);
    expect(((field.y - point.y) * 20) / field.height).toBeCloseTo(0.7, 0);
  }
  await expectSave(live);
  const message = (await live.index()) + 1;
  await agent.close();
  await expectSave(await open(`${await serve(await historyOf(record))}#message=${message}`));
});

test("plots the chosen values, goes to a change of state, and keeps the choice in the address", async () => {
  const file = answeredRecording(100, (k) => ({
    debug: { state: k < 37 ? "wait" : k < 71 ? "run" : "kick", rising: k, isNear: k > 80, fourth: 1, list: [1, 2] },
  }));
  const { page, shows, press, centre, count } = await open(await serve(await historyOf(file)));
  const plotted = () => page.locator("#traces .trace-name").allTextContents();
  await expect
    .poll(() => page.locator("#traces text").allTextContents())
    .toEqual(["wait", "run", "kick", "false", "true"]);
  const heightsOfCurve = `[0.25, 0.9].map((share) => {
    const canvas = document.querySelector("#traces canvas");
    const { data } = canvas.getContext("2d").getImageData(canvas.width * share, 0, 1, canvas.height);
    return data.findIndex((value, k) => k % 4 === 2 && value > 200) >> 2;
  })`;
  await expect
    .poll(async () => ((await page.evaluate(heightsOfCurve)) as number[]).reduce((left, right) => left - right))
    .toBeGreaterThan(8);

  await press(".", 37);
  await press(".", 71);
  await press(",", 37);
  const { x, y } = await centre("#traces .target >> nth=2");
  await page.mouse.click(x - 2, y);
  await shows(71);

  expect(await count("#debug button:disabled")).toBe(1);
  await page.click("#debug button:text('rising')");
  await page.click("#debug button:text('fourth')");
  await expect.poll(() => page.url()).toContain("plot=fourth");
  await page.reload();
  await expect.poll(plotted).toEqual(["state", "isNear", "fourth"]);
});

test("shows owners, overridden commands, failed debug functions, the user's estimator and what was heard", async () => {
  const heard = { kind: "player", teammate: true, unum: 1, source: "radio", position: [-10, 5], positionSigma: 0.1 };
  const file = answeredRecording(5, () => ({
    sent: "(he1 0.5)(say hello)",
    owners: { hj1: "gaze" },
    overridden: [{ slot: "speech", owner: "radio", text: "(say abc)" }],
    issues: [{ kind: "invalid", item: "debug/plan", message: 'The debug function "plan" failed: no plan' }],
    debug: {
      estimator: { self: { head: { position: [-2, 1, 0.5], orientation: [1, 0, 0, 0] } }, ball: { position: [9, -5] } },
    },
    inputs: [{ kind: "observation", observation: heard }],
  }));
  const { scrub, text, count, centre, tips } = await open(await serve(await historyOf(file, BUNDLED_TRUTH)));
  await scrub(4);
  expect((await text("#commands")).split("\n")).toEqual([
    ...["radio", "speech: (say abc), overridden"],
    ...["user", "speech: (say hello)"],
    ...["gaze", "hj1: (he1 0.5)"],
  ]);
  expect([await text("#debug-issues"), await count("#lanes .issue")]).toEqual([expect.stringContaining("no plan"), 1]);

  const estimates = await text("#estimates");
  expect(estimates).toMatch(/Ball\n.*\nyours\n\(9.00, -5.00\) m, error 5.\d\d m\ntrue\n/);
  const [field, ball] = [await centre("#pitch .grass"), await centre("#pitch .your-ball")];
  expect(((ball.x - field.x) * 30) / field.width).toBeCloseTo(9, 0);
  expect(await count("#pitch .your-head")).toBe(1);

  expect(estimates).toMatch(/source\nseen now.*mate 1\n\(-10.00, 5.00\) m, heard \(radio\) now/s);
  expect((await centre("#pitch .radio-waves")).x).toBeCloseTo(field.x - field.width / 3, 0);
  expect((await tips("#pitch .teammate"))[0]).toContain("heard (radio) now, never seen");
});

test("names, values, shapes' texts, owners and sources stay text", async () => {
  const [name, shown] = ["<img src=x onerror=hacked=1>\u202e", "<img src=x onerror=hacked=1>\\u202e"];
  const observation = { kind: "player", teammate: true, unum: 1, source: HOSTILE, position: [0, 5], positionSigma: 1 };
  const file = answeredRecording(5, () => ({
    sent: `(say ${HOSTILE})`,
    owners: { speech: name },
    debug: { [name]: name, nested: { [HOSTILE]: [HOSTILE] }, constructor: "a", text: HOSTILE },
    shapes: [{ kind: "text", points: [[0, 0, 0]], color: [1, 2, 3], text: HOSTILE }],
    issues: [{ kind: "invalid", item: name, message: HOSTILE }],
    inputs: [{ kind: "observation", observation }],
  }));
  const { page, scrub, count } = await open(await serve(await historyOf(file)));
  await scrub(4);
  for (const part of ["#debug", "#debug-issues", "#commands", "#pitch .drawn", "#estimates"]) {
    expect(await page.locator(part).textContent(), part).toContain(HOSTILE_SHOWN);
  }
  await page.locator("#traces text", { hasText: shown }).waitFor();
  expect(await page.locator("#traces .trace-name").first().textContent()).toBe(shown);
  expect(await page.locator("body").textContent()).not.toMatch(/[\u009b\u202e\u2028]/);
  expect([await count("img"), await count("script"), await page.evaluate("window.hacked")]).toEqual([0, 1, undefined]);
});
