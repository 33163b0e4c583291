// The team view of a whole match, in Chromium at 1280 x 720. PITCHSIGHT_GAME names the game's folder.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { launchBrowser } from "../browser/browser.js";
import { ROOT } from "../support/files.js";
import { report } from "./measure.js";

const SEEKS = 20;
/** Steps of this share of the game never come back to a place. */
const GOLDEN_SHARE = 0.618034;

/** Seconds from a move of the slider until the frame is painted. It runs in the page. */
const seekTo = (share: number) => `(async () => {
  const [slider, position] = ["scrub", "position"].map((id) => document.getElementById(id));
  const [index, start] = [Math.floor(${share} * slider.max), performance.now()];
  slider.value = index;
  slider.dispatchEvent(new Event("input"));
  do await new Promise(requestAnimationFrame);
  while (!position.textContent.startsWith("frame " + (index + 1) + " "));
  await new Promise(setTimeout);
  return (performance.now() - start) / 1000;
})()`;

async function measure(game: string) {
  const browser = await launchBrowser();
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
  page.setDefaultTimeout(600_000);
  const start = performance.now();
  const secondsSince = (time: number) => (performance.now() - time) / 1000;
  const cli = spawn(process.execPath, [`${ROOT}/dist/apps/cli/main.js`, "inspect", game], {
    stdio: ["ignore", "pipe", 2],
  });
  try {
    const lines = createInterface(cli.stdout!);
    const [announcement] = await once(lines, "line");
    const read = once(lines, "line").then(
      ([summary]) => `${summary.split(".")[0]} in ${secondsSince(start).toFixed(0)} s`,
    );
    await page.goto(/http:\S+/.exec(announcement)![0]);
    await page.locator("#pitch .robot").first().waitFor({ state: "attached" });
    report("first frame, s from the command's start", secondsSince(start), 3);

    let share = 0;
    async function seek(when: string) {
      const times: number[] = [];
      while (times.length < SEEKS) {
        // Reading rests after a seek, and each is to find it at work again.
        await sleep(400);
        times.push((await page.evaluate(seekTo((share = (share + GOLDEN_SHARE) % 1)))) as number);
      }
      times.sort((a, b) => a - b);
      report(`slowest of ${SEEKS} seeks ${when}, s`, times.at(-1)!, 0.3, `median ${times[SEEKS / 2]!.toFixed(3)}`);
    }
    await seek("at once");
    console.log(`  ${await read}`);
    await page.locator("#loading").waitFor({ state: "hidden" });
    await seek("when all is read");
    const heap = (await page.evaluate("performance.memory.totalJSHeapSize")) as number;

    const clicked = performance.now();
    await page.click("#roster [data-player]");
    await page.locator("#raw span").first().waitFor();
    console.log(`  A player's own view opens in ${secondsSince(clicked).toFixed(1)} s`);
    await page.locator("#loading").waitFor({ state: "hidden" });
    const peak = Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${cli.pid}/status`, "utf8"))![1]) * 1024;
    report("the command's peak and the page's heap, MB", (peak + heap) / 1e6, 500, `page ${(heap / 1e6).toFixed(0)}`);
  } finally {
    cli.kill();
    await browser.close();
  }
}

if (process.env.PITCHSIGHT_GAME) await measure(process.env.PITCHSIGHT_GAME);
else console.log("  Left out: set PITCHSIGHT_GAME to the folder of a whole game from `pitchsight match --out`.");
