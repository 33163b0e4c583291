import { identifyAgent, Parser } from "pitchsight";
import { expect, test } from "vitest";
import { emptyHistory, loadRecording } from "../../src/apps/inspector/load-recording.js";
import { frameOf, timelineOf } from "../../src/apps/inspector/views.js";
import {
  historyOf,
  HOSTILE_SHOWN,
  hostileRecording,
  MESSAGES,
  mujocoRecording,
  serve,
  writeRecording,
} from "../inspector/recordings.js";
import { runVitest } from "../inspector/run-vitest.js";
import { BUNDLED_MATCH, BUNDLED_TRUTH } from "../support/files.js";
import { startScript } from "../support/run-script.js";
import { useInspectorPages } from "./inspector-page.js";

const open = useInspectorPages();
const serveMatch = async () => serve(await historyOf(BUNDLED_MATCH, BUNDLED_TRUTH));

test.each(["dist/apps/cli/main.js", "src/apps/cli/main.ts"])(
  "%s opens the bundled match at its first pose",
  async (main) => {
    const [url] = await startScript(main, ["inspect"]).printed(/http:\S+/);
    const { page, shows, text, count } = await open(url);
    await shows(1);
    await page.locator("#errors canvas").waitFor();
    expect(await text("#subject")).toBe("Alpha 6 · left side · type 3 · match.msgs.gz");
    expect((await page.locator("#raw span").allTextContents()).join("")).toBe(MESSAGES[1]);
    const data = new Parser().parse(MESSAGES[1]!);
    const parsed = JSON.parse(await text("#parsed"));
    expect(parsed).toMatchObject({ time: 181.02, ball: { r: 6.81 }, joints: data.joints });
    expect(parsed.lines).toHaveLength(data.lines.length);
    expect(await count("#camera .seen-line")).toBe(data.lines.length);
    expect(await count("#pitch .seen-line")).toBe(data.lines.length);
    expect(await count("#camera .landmark")).toBe(4);
    expect(await count("#pitch .truth")).toBeGreaterThanOrEqual(22);
  },
);

test("the camera view puts each kind of line end at its bound, with left on the left", async () => {
  const see = "(L (pol 3 60 10) (pol 3 20 -10)) (L (pol 1 0 -60) (pol 2 20 -10)) (B (pol 2 -30 30))";
  const { page, shows, centre, count } = await open(
    await serve(await historyOf(writeRecording([`(time (now 1))(See ${see})`]))),
  );
  await shows(0);
  const kinds = [".real-end", ".cut-end", ".disputed-end"];
  expect(await Promise.all(kinds.map((kind) => count(`#camera ${kind}`)))).toEqual([2, 1, 1]);
  const shapes = await Promise.all(kinds.map((kind) => page.locator(`#camera ${kind}`).first().getAttribute("d")));
  expect(new Set(shapes).size).toBe(3);
  const image = await centre("#camera .cone");
  const anglesOf = async (kind: string) => {
    const { x, y } = await centre(`#camera ${kind}`);
    return [((image.x - x) * 120) / image.width, ((image.y - y) * 120) / image.height].map((a) => Math.round(a) + 0);
  };
  expect(await anglesOf(".cut-end")).toEqual([60, 10]);
  expect(await anglesOf(".disputed-end")).toEqual([0, -60]);
  expect(await anglesOf(".ball")).toEqual([-30, 30]);
  expect(await anglesOf(".flag-bound")).toEqual([58, 0]);
  expect(await count("#camera .image-edge")).toBe(2);
});

test("both views say why an end's flags disagree", async () => {
  const message = MESSAGES[1]!.replace("(L (pol", "(L (pol 1 0 -60) (pol 2 20 -10)) (L (pol");
  const { page, scrub, tips, centre } = await open(
    await serve(await historyOf(writeRecording([...MESSAGES.slice(0, 4), message.replace("181.02", "181.08")]))),
  );
  await scrub(4);
  for (const view of ["#camera", "#pitch"]) {
    expect(await tips(`${view} .disputed-end`)).toEqual([
      expect.stringMatching(/tests only the sides.*image's bottom edge/s),
    ]);
    const { x, y } = await centre(`${view} .disputed-end`);
    expect(await page.evaluate(`document.elementFromPoint(${x}, ${y}).getAttribute("class")`)).toBe("disputed-end");
  }
});

test("the worst ball error shows the true ball, by name, linked to its estimate and in numbers", async () => {
  const history = await historyOf(BUNDLED_MATCH, BUNDLED_TRUTH);
  const { page, shows, text, centre } = await open(await serve(history));
  await shows(1);
  const { headErrors, ballErrors } = timelineOf(history, 0);
  const worstOf = (errors: (number | null)[]) => errors.indexOf(Math.max(...errors.map(Number)));
  await page.click("#worst-head");
  await shows(worstOf(headErrors));
  await page.click("#worst-ball");
  await shows(worstOf(ballErrors));
  const [x, y] = frameOf(history, worstOf(ballErrors)).truth!.ball;
  expect(await text("#estimates")).toContain(`true\n(${x.toFixed(2)}, ${y.toFixed(2)}, `);
  await page.click("#pitch-panel .enlarge");
  await page.keyboard.press("3");
  await page.locator("#pitch text", { hasText: "true ball" }).waitFor();
  const [real, estimate, link] = [
    await centre("#pitch .true-ball"),
    await centre("#pitch .ball"),
    await centre("#pitch .truth-link"),
  ];
  expect(Math.hypot(real.x - estimate.x, real.y - estimate.y)).toBeGreaterThan(8);
  expect(link.x).toBeCloseTo((real.x + estimate.x) / 2, 0);
});

test("shows the MuJoCo server's pitch, landmarks and speech bytes", async () => {
  const { scrub, text, count } = await open(await serve(await historyOf(mujocoRecording("exact"))));
  await scrub(20);
  const data = new Parser({ server: "mujoco" }).parse(await text("#raw"));
  expect(await text("#subject")).toBe("Alpha 1 · left side · T1 · run.msgs");
  expect([await count("#pitch .field-mark"), await count("#camera .landmark")]).toEqual([30, data.fixedObjects.size]);
  expect(await count("#camera :is(.flag-bound, .image-edge, .seen-line)")).toBe(0);
  expect(await text("#camera-legend")).not.toContain("end");
  expect(await text("#estimates")).toContain(
    `bytes ${Buffer.from(data.heard[0]!.bytes!).toString("hex").match(/../g)!.join(" ")}`,
  );
});

test("shows noisy vision's unnamed landmarks and all of its balls", async () => {
  const { scrub, text, count, tips } = await open(await serve(await historyOf(mujocoRecording("noisy"))));
  await scrub(20);
  const { anonymousLandmarks, ballCandidates } = new Parser({ server: "mujoco" }).parse(await text("#raw"));
  expect(ballCandidates.length).toBeGreaterThan(1);
  expect(await tips("#camera .ball")).toEqual(ballCandidates.map(() => expect.stringContaining("may be false")));
  expect(await count("#pitch .ball-sighting")).toBe(ballCandidates.length);
  for (const view of ["#camera", "#pitch"])
    expect(await count(`${view} .anonymous-landmark`)).toBe(anonymousLandmarks.length);
});

test("the pitch view puts the ball where it is, follows it and zooms", async () => {
  const { page, shows, centre, count } = await open(await serveMatch());
  await shows(1);
  const [field, ball] = [await centre("#pitch .grass"), await centre("#pitch .ball")];
  expect(((ball.x - field.x) * 30) / field.width).toBeCloseTo(4.14, 0);
  expect(((field.y - ball.y) * 20) / field.height).toBeCloseTo(-2.34, 0);
  for (const part of [".self", ".view-cone", ".ball-path"]) expect(await count(`#pitch ${part}`)).toBe(1);
  await page.keyboard.press("3");
  const view = await centre("#pitch");
  expect((await centre("#pitch .ball")).x).toBeCloseTo(view.x, 0);
  await page.mouse.dblclick(view.x, view.y);
  expect(await centre("#pitch .grass")).toEqual(field);
  await page.mouse.wheel(0, -300);
  await expect.poll(async () => (await centre("#pitch .grass")).width).toBeGreaterThan(2 * field.width);
});

test("hostile text stays text in the page, and the clipboard holds a test that passes", async () => {
  const { page, scrub, text, count } = await open(await serve(await historyOf(hostileRecording())));
  await scrub(4);
  for (const part of ["#subject", "#game", "#raw", "#camera"]) {
    expect(await page.locator(part).textContent(), part).toContain(HOSTILE_SHOWN);
  }
  await page.click("#copy");
  await page.locator("#test-status", { hasText: "Copied" }).waitFor();
  const copied = await page.evaluate("navigator.clipboard.readText()");
  expect(copied).toBe(await text("#test-source"));
  expect(await page.locator("body").textContent()).not.toMatch(/[\u009b\u202e\u2028]/);
  expect([await count("img"), await count("script"), await page.evaluate("window.hacked")]).toEqual([0, 1, undefined]);
  expect(await runVitest({ copied: String(copied) })).toEqual({ copied: "passed" });
});

test("shows the progress of reading, and then the frames", async () => {
  const source = { file: BUNDLED_MATCH, agent: await identifyAgent(BUNDLED_MATCH) };
  const history = emptyHistory(source);
  history.progress = 0.4;
  const { page, scrub } = await open(await serve(history));
  await page.locator("#loading", { hasText: "40 %" }).waitFor();
  await loadRecording(history, source);
  await page.locator("#loading").waitFor({ state: "hidden" });
  await scrub(799);
});
