import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Page } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { MatchLogWriter, openMatchLog } from "../../src/arena/match/log.js";
import { HOSTILE_SHOWN } from "../inspector/recordings.js";
import { BUNDLED_MATCH, fixture, ROOT, scratchFolder } from "../support/files.js";
import { startScript } from "../support/run-script.js";
import { GOAL_TEAMS, goalGame } from "./goal-teams.js";
import { useInspectorPages } from "./inspector-page.js";

const CLI = "dist/apps/cli/main.js";
const PATIENT = { timeout: 30_000 };
const open = useInspectorPages();
const folder = mkdtempSync(join(tmpdir(), "pitchsight-test-"));
const out = join(folder, "out");

beforeAll(() => {
  for (const [name, text] of Object.entries(GOAL_TEAMS)) writeFileSync(join(folder, name), text);
  execFileSync(process.execPath, [CLI, ...goalGame(folder), "--out", out], { cwd: ROOT, stdio: "pipe" });
});
afterAll(() => rmSync(folder, { recursive: true }));

async function inspect(...args: string[]) {
  const cli = startScript(CLI, ["inspect", ...args]);
  await cli.printed(/Stop with/);
  return open((await cli.printed(/http:\S+/))[0]);
}

/** A row of the table, by its columns. */
const rowOf = (page: Page, row: string): Promise<Record<string, string>> =>
  page
    .locator(`#roster ${row === "truth" ? ".truth" : `[data-player="${row}"]`} td`)
    .evaluateAll((cells) => Object.fromEntries(cells.map((cell) => [cell.classList[0], cell.textContent])));
const numbersIn = (text: string | undefined) => text!.match(/-?[\d.]+/g)!.map(Number);

/** How many of the 3D view's pixels are of a team's colour. */
async function pixelsOf(page: Page, hue: "blue" | "red") {
  const png = (await page.locator("#space-canvas").screenshot()).toString("base64");
  return page.evaluate(`(async () => {
    const image = await createImageBitmap(new Blob([Uint8Array.from(atob("${png}"), (c) => c.charCodeAt(0))]));
    const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
    context.drawImage(image, 0, 0);
    const { data } = context.getImageData(0, 0, image.width, image.height);
    const [strong, weak] = ${hue === "blue" ? "[2, 0]" : "[0, 2]"};
    return data.filter((_, k) => k % 4 === 0 && data[k + strong] > 60 + data[k + weak] && data[k + 2] > 40).length;
  })()`) as Promise<number>;
}

test("goes to a goal, and reads the keeper's decision and its belief about the ball at the shot", async () => {
  const { page, text, centre, count } = await inspect(out);
  await page.click("#goals button:text('Goal by Red 1')");
  await page.locator("#story", { hasText: /^Red 1 shot now\. Red scores in [01]\.\d\d s\.$/ }).waitFor();
  const [truth, keeper] = [await rowOf(page, "truth"), await rowOf(page, "0-1")];
  expect(numbersIn(truth.ball)).toEqual([expect.closeTo(-20.6, 0), expect.closeTo(-1, 1)]);
  expect(Number(truth.speed)).toBeGreaterThan(5);
  // Whether it has seen the ball move depends on its camera's phase. The decision must be that of this very belief.
  expect(keeper).toMatchObject({ role: "keeper", value: Number(keeper.speed) > 2 ? "save" : "guard" });
  expect(keeper.source).toMatch(/^seen/);
  expect(numbersIn(keeper.ball)).toEqual([expect.closeTo(-20.6, 0), expect.closeTo(-1, 1)]);
  for (const part of ["#story", "#roster [data-player='0-1'] .source", "#bands [data-band='0-2']", "#band-key"]) {
    const { x, y, width, height } = await centre(part);
    expect([x + width / 2 <= 1280, y + height / 2 <= 720], part).toEqual([true, true]);
  }
  await expect.poll(() => page.locator("#bands [data-band='0-1'] text").allTextContents()).toContain("save");
  expect(await text("#band-key")).toMatch(/guard\s+save/);
  expect(await page.locator("#pitch .role").allTextContents()).toContain("keeper");
  expect([await count("#pitch .drawn"), await count("#bands .goal-mark"), await count("#bands .shot-mark")]).toEqual([
    2, 1, 1,
  ]);

  for (let k = 0; k < 10; k++) await page.keyboard.press("ArrowRight");
  await page.locator("#story", { hasText: "0.20 s ago" }).waitFor();
  const later = await rowOf(page, "0-1");
  expect([later.value, Number(later.speed) > 3]).toEqual(["save", true]);

  const [x, y] = numbersIn(later.ball);
  await page.click("#pitch [data-player='0-1'] .robot");
  await page.locator("#debug", { hasText: /intent\s*save/ }).waitFor();
  expect(await text("#subject")).toContain("Blue 1");
  const [, believed, real] = /Ball\n(.*)\ntrue\n(.*)/.exec(await text("#estimates"))!;
  expect(numbersIn(believed).slice(0, 2)).toEqual([expect.closeTo(x!, 1), expect.closeTo(y!, 1)]);
  expect(numbersIn(real)[0]).toBeCloseTo(x!, 0);
  await page.click("#back");
  await page.locator("#story", { hasText: "0.20 s ago" }).waitFor();
  await page.keyboard.press("Shift+ArrowRight");
  await page.locator("#game", { hasText: "Goal_Right (Red)" }).waitFor();
});

test("turns the pitch for the other team, marks a wrong belief and a fall, and keeps text as text", async () => {
  const { page, text, centre, count, tips } = await inspect(join(out, "game-0"));
  await page.locator("#roster .truth").waitFor();
  await page.keyboard.press("End");
  await page.locator("#subject", { hasText: "Blue 0 : 1 Red" }).waitFor();
  // The last cycle gets no answer.
  await page.keyboard.press("ArrowLeft");
  await expect.poll(async () => (await rowOf(page, "0-2")).role).toBe(HOSTILE_SHOWN);
  expect([await count("img"), await page.evaluate("window.hacked")]).toEqual([0, undefined]);
  const xOf = async (part: string) => {
    const [field, { x }] = [await centre("#pitch .grass"), await centre(part)];
    return (55 * (x - field.x)) / field.width;
  };
  expect(await xOf("#pitch .drawn-area")).toBeCloseTo(-25.5, 0);

  await page.click("#bands .target:has(title:text('Fall by Blue 2'))");
  await page.locator("#detail-name", { hasText: "Blue 2" }).waitFor();
  await expect.poll(() => count("#pitch .down")).toBe(0);
  await page.keyboard.press("Shift+ArrowRight");
  await page.locator("#pitch .down[data-player='0-2']").waitFor();
  expect(await count("#roster [data-player='0-2'] .wrong")).toBe(1);
  expect(await tips("#pitch .believed-ball")).toContainEqual(
    expect.stringMatching(/^Blue 2 believes the ball.* m off/),
  );

  await page.click("#teams button:text('Red')");
  await expect.poll(() => xOf("#pitch [data-player='0-1'] .robot")).toBeCloseTo(26.5, 0);
  expect((await rowOf(page, "1-1")).value).toBe("shoot");
  await page.click("#teams button:text('Both')");
  await page.selectOption("#value", "ball speed");
  await expect.poll(() => text("#band-key")).toMatch(/^0\s+\d/);
  await expect.poll(() => page.url()).toContain("team=both&value=ball+speed");
  await page.reload();
  await expect.poll(() => count("#bands [data-band]")).toBe(3);
});

test("loads three.js only when the 3D view opens, and draws the robot that is followed", async () => {
  const { page } = await inspect(join(out, "game-0", "match.pslog"));
  await page.click("#goals button");
  const largestScript = () =>
    page.evaluate(
      `Math.max(...performance.getEntriesByType("resource").filter(({ name }) => name.endsWith(".js")).map((each) => each.decodedBodySize))`,
    );
  expect(await largestScript()).toBeLessThan(100_000);
  await page.click("#space");
  await page.locator("#space-note", { hasText: "True poses" }).waitFor();
  expect(await largestScript()).toBeGreaterThan(300_000);
  const built = join(ROOT, "dist/apps/inspector/page");
  const chunk = readdirSync(built).find((name) => name.startsWith("space-view"))!;
  expect(readFileSync(join(built, chunk), "utf8")).toMatch(/Copyright .* Three.js Authors\s+\* SPDX.*: MIT/);
  await expect.poll(() => page.inputValue("#follow")).toBe("Red 1");
  await expect.poll(() => pixelsOf(page, "red"), PATIENT).toBeGreaterThan(500);
  await page.selectOption("#follow", "Blue 1");
  await expect.poll(() => pixelsOf(page, "red"), PATIENT).toBeLessThan(500);
  expect(await pixelsOf(page, "blue")).toBeGreaterThan(500);
});

test("one agent's page has the 3D view too", async () => {
  const { page, shows } = await inspect(BUNDLED_MATCH);
  await shows(1);
  await page.keyboard.press("v");
  await page.locator("#space-note", { hasText: "Estimated pose" }).waitFor();
  await expect.poll(() => pixelsOf(page, "blue"), PATIENT).toBeGreaterThan(500);
});

test("opens several recordings with no truth, and a monitor log", async () => {
  const loose = await inspect(
    "--no-truth",
    ...["Blue-1", "Red-1"].map((name) => join(out, `game-0/half-1/${name}.msgs.gz`)),
  );
  await loose.page.click("#goals button:text('Goal by Red')");
  await loose.page.locator("#story", { hasText: "Red scores" }).waitFor();
  expect(await loose.text("#pitch-note")).toContain("no truth");
  expect(await rowOf(loose.page, "0-1")).toMatchObject({ role: "keeper" });

  const monitor = await inspect(fixture("monitor-match.msgs.gz"));
  await expect.poll(() => monitor.count("#pitch .robot")).toBe(22);
  const isPostOnLeft = async () =>
    (await monitor.centre("#pitch text:text('G1L')")).x < (await monitor.centre("#pitch .grass")).x;
  expect(await isPostOnLeft()).toBe(true);
  await monitor.page.click("#teams button >> nth=1");
  await expect.poll(isPostOnLeft).toBe(false);
  await monitor.page.click("#teams button >> nth=0");
  await monitor.page.click("#roster [data-player='0-1']");
  await monitor.says("no recording of this player");
});

test("a log without beliefs, as of version 1, gets them from the recordings, which must be its own", async () => {
  const old = scratchFolder(onTestFinished);
  cpSync(join(out, "game-0/half-1"), join(old, "half-1"), { recursive: true });
  const log = await openMatchLog(join(out, "game-0/match.pslog"));
  onTestFinished(() => log.close());
  const writer = await MatchLogWriter.open(join(old, "match.pslog"));
  for (let index = 0; index < log.frameCount; index++) await writer.add(await log.frame(index));
  const recordings = log.recordings.map((each) => ({ ...each, bytes: undefined }));
  await writer.close({ server: log.server, seed: log.seed, teams: log.teams, recordings });

  const { page } = await inspect(old);
  await page.click("#goals button");
  await page.locator("#story", { hasText: "shot now" }).waitFor();
  const [held] = await log.minds(Number(await page.inputValue("#scrub")));
  const keeper = await rowOf(page, "0-1");
  expect(keeper.value).toBe(held!.values.intent);
  expect(numbersIn(keeper.ball)[0]).toBeCloseTo(held!.ball!.position[0], 1);

  cpSync(join(old, "half-1/Blue-2.msgs.gz"), join(old, "half-1/Blue-1.msgs.gz"));
  expect(await startScript(CLI, ["inspect", old]).done).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/Blue-1.msgs.gz and .*match.pslog are not of one match/),
  });
});

test("shows the robots that a player has misplaced, and a goal by its scorer if the keeper has no recording", async () => {
  const changed = join(scratchFolder(onTestFinished), "match.pslog");
  const [log, writer] = [await openMatchLog(join(out, "game-0/match.pslog")), await MatchLogWriter.open(changed)];
  onTestFinished(() => log.close());
  for (let index = 0; index < log.frameCount; index++) {
    const red = (await log.minds(index)).filter(({ team }) => team === 1);
    await writer.add(await log.frame(index), [{ ...red[0]!, robots: [[0, 1, 22, 0]] }]);
  }
  await writer.close({ ...log, recordings: log.recordings.filter(({ team }) => team === 1) });

  const { page, text, tips } = await inspect(changed);
  await page.click("#goals button");
  await page.locator("#story", { hasText: "shot now" }).waitFor();
  expect(await text("#detail-name")).toContain("Red 1");
  expect((await rowOf(page, "1-1")).robots).toBe("1 off");
  expect(await tips("#pitch .believed-robot")).toEqual([
    expect.stringMatching(/^Red 1 believes Blue 1 at .* 4\.\d+ m off/),
  ]);
});

test("match --watch ends when its folder is refused", async () => {
  const { status, stderr } = await startScript(CLI, [...goalGame(folder), "--noise", "--watch", "--out", out]).done;
  expect([status, stderr]).toEqual([1, expect.stringContaining("another series")]);
});

test("match --watch shows the game as it is played, keeps it on show, and leaves no file", async () => {
  const temporary = scratchFolder(onTestFinished);
  const cli = startScript(CLI, [...goalGame(folder), "--watch"], { TMPDIR: temporary });
  const [announcement] = await once(cli.child.stderr, "data");
  const { page, text } = await open(/http:\S+/.exec(announcement)![0]);
  await page.locator("#live[aria-pressed=true]").waitFor();
  await page.locator("#roster [data-player='0-1']", { hasText: "guard" }).waitFor({ timeout: 120_000 });
  expect(await text("#subject")).toBe("Blue 0 : 0 Red");
  await page.locator("#subject", { hasText: "Blue 0 : 1 Red" }).waitFor({ timeout: 120_000 });
  await cli.printed(/A wins 0, B wins 1/);
  await page.click("#goals button");
  await page.locator("#story", { hasText: "shot now" }).waitFor();
  await page.click("#roster [data-player='0-1']");
  await page.locator("#debug", { hasText: /role\s*keeper/ }).waitFor();
  const [kept] = readdirSync(temporary).filter((name) => name.startsWith("pitchsight-"));
  cli.child.kill("SIGINT");
  await cli.done;
  expect(existsSync(join(temporary, kept!))).toBe(false);
});
